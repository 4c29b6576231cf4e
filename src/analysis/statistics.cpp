#include "lander/analysis/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kSigmasFor95 = 1.959963984540054;  // the normal distribution has 2.5% beyond it on each side

/// The chance that Student's t lies within ±√ν·tan(angle), for ν degrees of freedom. It is a finite series in the
/// angle's cosine: Abramowitz and Stegun, 26.7.3 and 26.7.4.
double t_within(double angle_rad, std::size_t freedom) {
    const bool is_odd = freedom % 2 == 1;
    const double cosine = std::cos(angle_rad);
    double term = is_odd ? cosine : 1;
    double sum = 0;
    for (std::size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= square(cosine) * static_cast<double>(power + 1) / static_cast<double>(power + 2);
    }
    return is_odd ? (angle_rad + std::sin(angle_rad) * sum) / (kPi / 2) : std::sin(angle_rad) * sum;
}

/// Student's t has 2.5% beyond this on each side.
double t_for_95(std::size_t freedom) {
    constexpr std::size_t kNearlyNormal = 10'000;  // from here the two differ by a ten-thousandth
    constexpr int kHalvings = 50;
    if (freedom > kNearlyNormal) return kSigmasFor95;
    Interval angle_rad{0, kPi / 2};
    for (int i = 0; i < kHalvings; ++i) {
        const double middle_rad = (angle_rad.low + angle_rad.high) / 2;
        (t_within(middle_rad, freedom) < 0.95 ? angle_rad.low : angle_rad.high) = middle_rad;
    }
    return std::sqrt(static_cast<double>(freedom)) * std::tan(angle_rad.low);
}

/// Counts every way in which the hits could have fallen among the fifths. With the total fixed, Pearson's statistic
/// rises with the sum of hits² / trials, which is called the unevenness here.
class ExactTest {
public:
    ExactTest(const Fifths& fifths, const Tally& all) : fifths_(fifths), hits_(all.hits) {
        for (std::size_t i = 0; i < fifths.size(); ++i) {
            seen_ += unevenness(i, fifths[i].hits);
            // The ways to choose n of the trials. Each is scaled by shareⁿ, which cancels, to stay within a double.
            ways_[i] = {1};
            for (std::size_t n = 1; n <= std::min(all.hits, fifths[i].trials); ++n) {
                ways_[i].push_back(ways_[i].back() * all.share() * static_cast<double>(fifths[i].trials - n + 1) /
                                   static_cast<double>(n));
            }
        }
    }

    double chance() {
        share_out<0>(hits_, 0, 1);
        return as_uneven_ / every_way_;
    }

private:
    double unevenness(std::size_t fifth, std::size_t hits) const {
        return hits == 0 ? 0 : static_cast<double>(hits * hits) / static_cast<double>(fifths_[fifth].trials);
    }

    template <std::size_t Fifth>
    void share_out(std::size_t left, double so_far, double ways) {
        constexpr double kTie = 1 - 1e-12;  // the same terms in another order round differently
        const std::vector<double>& own_ways = ways_[Fifth];
        if constexpr (Fifth + 1 < std::tuple_size_v<Fifths>) {
            for (std::size_t hits = 0; hits <= left && hits < own_ways.size(); ++hits) {
                share_out<Fifth + 1>(left - hits, so_far + unevenness(Fifth, hits), ways * own_ways[hits]);
            }
        } else if (left < own_ways.size()) {
            every_way_ += ways * own_ways[left];
            if (so_far + unevenness(Fifth, left) >= kTie * seen_) as_uneven_ += ways * own_ways[left];
        }
    }

    Fifths fifths_;
    std::size_t hits_;
    std::array<std::vector<double>, std::tuple_size_v<Fifths>> ways_;
    double seen_ = 0;
    double every_way_ = 0;
    double as_uneven_ = 0;
};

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
    return t_for_95(values.size() - 1) * std::sqrt(squares / (count - 1) / count);
}

double chance_of_unevenness(const Fifths& fifths) {
    Tally all;
    for (const Tally& fifth : fifths) all = {all.hits + fifth.hits, all.trials + fifth.trials};
    if (all.hits == 0 || all.hits == all.trials) return 1;
    constexpr std::size_t kMostCountedExactly = 120;  // nine million ways; from here the approximation is close
    if (const std::size_t misses = all.trials - all.hits; std::min(all.hits, misses) <= kMostCountedExactly) {
        if (all.hits <= misses) return ExactTest(fifths, all).chance();
        Fifths missed = fifths;
        for (Tally& fifth : missed) fifth.hits = fifth.trials - fifth.hits;
        return ExactTest(missed, {misses, all.trials}).chance();
    }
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
