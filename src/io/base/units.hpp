// The units that other people's files name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lander {

/// What a value in `unit` is multiplied by to give `si`, which is spelt as the end of a key is: m, mps, mps2, s, kg,
/// kgps, n, nm, rad or radps. The unit may be in capitals, plural or in brackets. Nothing if it is of another kind.
std::optional<double> factor_to(std::string_view si, std::string_view unit);

inline std::optional<double> metres_in(std::string_view unit) {
    return factor_to("m", unit);
}

/// A column's heading, such as "Height (km)", "height [km]", "height_km" or "HeightKm", in lower case.
struct Heading {
    std::string name;  ///< With _ between its words.
    std::string unit;  ///< What was in brackets, or else empty.

    explicit Heading(std::string_view text);
};

}  // namespace lander
