#include "render/land/short_blur.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "render/math.hpp"

namespace lander {
namespace {

/// A moving average on a ring whose size is a power of two.
std::vector<float> box_blur(const std::vector<float>& heights, std::size_t reach) {
    const std::size_t mask = heights.size() - 1;
    std::vector<float> blurred(heights.size());
    double sum = 0;
    for (std::size_t i = 0; i <= 2 * reach; ++i) sum += heights[(i - reach) & mask];
    for (std::size_t i = 0; i < heights.size(); ++i) {
        blurred[i] = static_cast<float>(sum / static_cast<double>(2 * reach + 1));
        sum += heights[(i + reach + 1) & mask] - heights[(i - reach) & mask];
    }
    return blurred;
}

/// Right to 0.01, and smooth enough for shading. A float's bits are nearly its logarithm already.
float rough_log2(float value) {
    const auto bits = std::bit_cast<std::int32_t>(value);
    const float fraction = static_cast<float>(bits & 0x7FFFFF) * 0x1p-23F;
    return static_cast<float>((bits >> 23) - 127) + fraction + fraction * (1 - fraction) / 3;
}

}  // namespace

ShortBlur::ShortBlur(const Terrain& terrain) {
    constexpr double kSamplesPerMetre = 4;
    constexpr double kFewestSamples = 64;
    constexpr double kMostSamples = 65536;  // 8 MB, over all the blurs
    const std::size_t count = std::bit_ceil(
        static_cast<std::size_t>(std::clamp(kSamplesPerMetre * terrain.width_m(), kFewestSamples, kMostSamples)));
    spacing_m_ = terrain.width_m() / static_cast<double>(count);
    samples_pm_ = 1 / spacing_m_;
    std::vector<double> samples(count);
    for (std::size_t i = 0; i < count; ++i) samples[i] = terrain.height_m(static_cast<double>(i) * spacing_m_);
    mean_m_ = std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(count);
    relief_m_ = terrain.peak_m() - *std::min_element(samples.begin(), samples.end());

    std::vector<float> heights(count);
    std::transform(samples.begin(), samples.end(), heights.begin(),
                   [&](double y) { return static_cast<float>(y - mean_m_); });
    for (int level = 0; std::exp2(level / 2.0) < static_cast<double>(count); ++level) {
        const auto reach = static_cast<std::size_t>(std::round(std::exp2(level / 2.0) * 0.7));
        blurs_.push_back(box_blur(box_blur(heights, reach), reach));  // twice, since one pass leaves corners
    }
    blurs_.emplace_back(count, 0.0F);
}

double ShortBlur::height_m(double x_m, double blur_m) const {
    const auto last = static_cast<float>(blurs_.size() - 1);
    const float level = std::clamp(2 * rough_log2(static_cast<float>(blur_m * samples_pm_)), 0.0F, last);
    if (level >= last) return mean_m_;
    const double at = x_m * samples_pm_;
    const std::int64_t whole = floor_of(at);
    const std::size_t mask = blurs_[0].size() - 1;
    const auto index = static_cast<std::size_t>(whole);
    const auto sample = [&](const std::vector<float>& heights) {
        return heights[index & mask] +
               (heights[(index + 1) & mask] - heights[index & mask]) * (at - static_cast<double>(whole));
    };
    const auto finer = static_cast<std::size_t>(level);
    const double sharp_m = sample(blurs_[finer]);
    return mean_m_ + sharp_m + (sample(blurs_[finer + 1]) - sharp_m) * (level - static_cast<float>(finer));
}

}  // namespace lander
