// A repeating outline at any degree of blur, all worked out beforehand. It is quicker to read than a LineBlur, but
// only a short outline fits in its samples.
#pragma once

#include <vector>

#include "lander/sim/terrain.hpp"

namespace lander {

class ShortBlur {
public:
    explicit ShortBlur(const Terrain& terrain);

    double height_m(double x_m, double blur_m) const;

    double mean_m() const { return mean_m_; }
    /// From the lowest sample to the peak.
    double relief_m() const { return relief_m_; }
    /// Between samples.
    double spacing_m() const { return spacing_m_; }

private:
    double mean_m_ = 0;
    double relief_m_ = 0;
    double spacing_m_ = 0;
    double samples_pm_ = 0;
    std::vector<std::vector<float>> blurs_;  ///< Heights over the mean. Each is √2 times as blurred as the last.
};

}  // namespace lander
