#include "lander/analysis/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kSigmasFor95 = 1.959963984540054;  // the normal distribution has 2.5% beyond it on each side

}  // namespace

// The true shares p that lie within z standard errors of the one seen are those with (share - p)² ≤ z² p (1 - p) / n.
// The ends are the roots of that quadratic, and `pull` is z² / n.
Interval confidence_interval(const Tally& tally) {
    if (tally.trials == 0) return {0, 1};
    const double share = tally.share();
    const double pull = square(kSigmasFor95) / static_cast<double>(tally.trials);
    const double middle = (share + pull / 2) / (1 + pull);
    const double half = std::sqrt(pull * share * (1 - share) + square(pull) / 4) / (1 + pull);
    return {tally.hits == 0 ? 0 : middle - half, tally.hits == tally.trials ? 1 : middle + half};
}

double percentile(std::span<const double> sorted, double percent) {
    const double place = percent / 100 * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const double above = sorted[std::min(below + 1, sorted.size() - 1)];
    return sorted[below] + (above - sorted[below]) * (place - static_cast<double>(below));
}

double mean_of(std::span<const double> values) {
    return values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double margin_of_mean(std::span<const double> values) {
    if (values.size() < 2) return 0;
    const double mean = mean_of(values);
    double squares = 0;
    for (const double value : values) squares += square(value - mean);
    const auto count = static_cast<double>(values.size());
    return kSigmasFor95 * std::sqrt(squares / (count - 1) / count);
}

double chance_of_unevenness(const Fifths& fifths) {
    Tally all;
    for (const Tally& fifth : fifths) all = {all.hits + fifth.hits, all.trials + fifth.trials};
    if (all.hits == 0 || all.hits == all.trials) return 1;
    double chi_squared = 0;
    for (const Tally& fifth : fifths) {
        chi_squared +=
            static_cast<double>(fifth.trials) * square(fifth.share() - all.share()) / (all.share() * (1 - all.share()));
    }
    // Five shares have four degrees of freedom, for which the distribution's upper tail has this closed form.
    return std::exp(-chi_squared / 2) * (1 + chi_squared / 2);
}

Histogram histogram_of(std::span<const double> values, const Interval& range, int bins) {
    Histogram histogram;
    // Values that are all but equal still get bins of some width.
    const double span = std::max({range.size(), 1e-3 * std::abs(range.high), 1e-3});
    histogram.bin_width = round_step(span / bins);
    const double first = std::floor(range.low / histogram.bin_width);
    histogram.low = first * histogram.bin_width;
    const auto bin_of = [&](double value) {
        return static_cast<std::size_t>(std::floor(value / histogram.bin_width) - first);
    };
    histogram.counts.resize(bin_of(range.high) + 1);
    for (const double value : values) ++histogram.counts[bin_of(value)];
    return histogram;
}

}  // namespace lander
