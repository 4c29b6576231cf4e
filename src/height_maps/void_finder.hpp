// Many maps mark their voids with a number such as -32768, and do not say so. This finds the values that cannot be
// ground.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace lander {

class VoidFinder {
public:
    /// One of the values that programs use for a void, such as the least of its type, or -9999.
    static bool is_usual_marker(double sample);

    void add(double sample);

    /// The usual markers that lie far from all the other samples. Among them, one is a height like any other.
    std::vector<double> markers() const;
    /// The lowest or highest of the other samples, if it lies very far from the rest. It may be a void or a cliff.
    std::optional<double> outlier() const;

private:
    static constexpr double kNone = std::numeric_limits<double>::infinity();

    std::set<double> markers_;
    std::array<double, 2> lowest_{kNone, kNone};  ///< The lowest value, and the next that differs from it.
    std::array<double, 2> highest_negated_{kNone, kNone};
};

/// Says that a marker was taken for a void.
std::string void_warning(const std::string& source, double marker);

}  // namespace lander
