// The linear attitude loop under two sets of gains, as tables and as a page of plots.
#pragma once

#include <array>
#include <utility>

#include "lander/analysis/report_tables.hpp"
#include "lander/io/files.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

/// The body axes by name, in the order in which they are reported.
inline constexpr std::array<std::pair<const char*, int>, 3> kTunedAxes{{{"roll", 2}, {"pitch", 0}, {"yaw", 1}}};

/// A and B for each axis.
TextTable plant_table(const Scenario& scenario);

/// The poles and margins for each axis, with the scenario's gains and with the tuned ones.
TextTable loop_table(const Scenario& scenario, const PdGains& tuned);

/// Writes index.html and an SVG file for each plot, and returns the page's path. Throws InputError if the folder has
/// some other page.
Path write_tuning_report(const Scenario& scenario, const PdGains& tuned, const Path& folder);

}  // namespace lander
