// What the other seat calls out in the last minutes of a landing.
#pragma once

#include "app/view/flight_view.hpp"

namespace lander {

struct Callout {
    int number = 0;  ///< 0 for none. A tone sounds when it changes to another.
    std::string text;
};

/// It depends only on the moment, so that a replay has the same ones.
Callout callout_of(const FlightView& view);

/// A probe under a foot has touched.
bool is_contact_lit(const Scenario& scenario, const State& state);

}  // namespace lander
