#include "app/view/number_text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace lander {

std::string clock_text(double time_s) {
    const auto tenths = static_cast<long>(std::round(time_s * 10));
    if (tenths < 36000) return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
    return fmt::format("{}:{:02}:{:02}", tenths / 36000, tenths / 600 % 60, tenths / 10 % 60);
}

std::string distance_text(double distance_m) {
    if (std::abs(distance_m) < 2000) return fmt::format("{:.0f} m", distance_m + 0.0);
    return std::abs(distance_m) < 1e9 ? fmt::format("{:.{}f} km", distance_m / 1000, std::abs(distance_m) < 1e6 ? 1 : 0)
                                      : "far";
}

std::string signed_text(double value, int decimals) {
    std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
    if (digits.find_first_not_of("0.") == std::string::npos) return digits;
    return (value < 0 ? "-" : "+") + digits;
}

}  // namespace lander
