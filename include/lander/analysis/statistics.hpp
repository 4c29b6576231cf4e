// The statistics that a campaign is judged by.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "lander/analysis/chart.hpp"

namespace lander {

struct Tally {
    std::size_t hits = 0;
    std::size_t trials = 0;

    /// 0 with no trials.
    double share() const { return trials == 0 ? 0 : static_cast<double>(hits) / static_cast<double>(trials); }
};

/// Wilson's score interval at 95%. Unlike the usual one, it holds for shares near 0 and 1.
Interval confidence_interval(const Tally& tally);

/// Interpolated between the two nearest values, as spreadsheets and NumPy do it. `sorted` must not be empty.
double percentile(std::span<const double> sorted, double percent);

double mean_of(std::span<const double> values);

/// The half-width of the mean's 95% interval, by Student's t. It is 0 for fewer than two values.
double margin_of_mean(std::span<const double> values);

using Fifths = std::array<Tally, 5>;

/// The chance of shares as uneven as these if all five had the same odds, by Pearson's statistic. It is exact where
/// hits or misses are few, and otherwise from the chi-squared distribution.
double chance_of_unevenness(const Fifths& fifths);

struct Histogram {
    double low = 0;
    double bin_width = 1;
    std::vector<std::size_t> counts;
};

/// Bins of a round width, about `bins` of them over `range`, which must hold the values.
Histogram histogram_of(std::span<const double> values, const Interval& range, int bins);

}  // namespace lander
