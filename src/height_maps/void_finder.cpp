#include "height_maps/void_finder.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lander {
namespace {

void keep_two_least(std::array<double, 2>& least, double value) {
    if (value >= least[1] || value == least[0]) return;
    least = {std::min(value, least[0]), std::max(value, least[0])};
}

}  // namespace

bool VoidFinder::is_usual_marker(double sample) {
    // ISIS keeps the five lowest 16-bit integers for its special pixels.
    constexpr std::array kMarkers{-32768.0,  -32767.0,      -32766.0,      -32765.0,     -32764.0,
                                  32767.0,   65535.0,       -9999.0,       9999.0,       -99999.0,
                                  -999999.0, -2147483648.0, -2147483647.0, 2147483647.0, 4294967295.0};
    return std::abs(sample) >= 9999 && std::ranges::count(kMarkers, sample) > 0;
}

void VoidFinder::add(double sample) {
    if (is_usual_marker(sample)) {
        markers_.insert(sample);
        return;
    }
    keep_two_least(lowest_, sample);
    keep_two_least(highest_negated_, -sample);
}

std::vector<double> VoidFinder::markers() const {
    constexpr double kFar_spans = 0.5;  // on a map of the whole Moon, -32768 m is little more than one span away
    const double low = lowest_[0];
    const double high = -highest_negated_[0];
    std::vector<double> far;
    for (const double marker : markers_) {
        // A step of one is the next value up, however flat the map is.
        if (low <= high && std::max(low - marker, marker - high) > std::max(1.0, kFar_spans * (high - low))) {
            far.push_back(marker);
        }
    }
    return far;
}

std::optional<double> VoidFinder::outlier() const {
    constexpr double kVeryFar_spans = 5;
    const double low = lowest_[0];
    const double high = -highest_negated_[0];
    const double next_low = lowest_[1];
    const double next_high = -highest_negated_[1];
    if (!(next_low < high)) return std::nullopt;  // too few values to tell
    if (next_low - low > kVeryFar_spans * (high - next_low)) return low;
    if (high - next_high > kVeryFar_spans * (next_high - low)) return high;
    return std::nullopt;
}

std::string void_warning(const std::string& source, double marker) {
    return fmt::format("{}: took the stored value {:.0f} to mean no height; --no-data names another in its place",
                       source, marker);
}

}  // namespace lander
