// Heights and widths here are chosen by eye.
#include "render/land/ridges.hpp"

#include <glm/common.hpp>

#include "render/land/freedom.hpp"

namespace lander {
namespace {

constexpr double kWavelength_texels = 12;

/// smooth_noise over a tile, for places that go evenly with i and j. It hashes each corner once.
class NoisePatch {
public:
    /// The place of sample (i, j) is first + i · along + j · across.
    NoisePatch(std::uint64_t seed, std::int64_t ring, const glm::dvec2& first, const glm::dvec2& along,
               const glm::dvec2& across)
        : along_(along), across_(across) {
        constexpr double kSpan = kGridSize;
        const glm::dvec2 low = glm::floor(first + (glm::min(along, 0.0) + glm::min(across, 0.0)) * kSpan) - 1.0;
        const glm::ivec2 size(glm::abs(along) * kSpan + glm::abs(across) * kSpan + 5.0);
        first_ = first - low;
        width_ = size.x;
        for (int row = 0; row < size.y; ++row) {
            for (int column = 0; column < size.x; ++column) {
                corners_.push_back(white_noise(seed, in_ring(static_cast<std::int64_t>(low.x) + column, ring),
                                               static_cast<std::int64_t>(low.y) + row));
            }
        }
    }

    GridLine<float> row(int j) const {
        const glm::vec2 start = first_ + across_ * static_cast<float>(j);
        GridLine<float> values;
        for (int i = 0; i < kGridSize; ++i) {
            const glm::vec2 at = start + along_ * static_cast<float>(i);
            const glm::ivec2 cell(at);
            const glm::vec2 within = at - glm::vec2(cell);
            const glm::vec2 eased = within * within * (3.0F - 2.0F * within);
            const float* corner = corners_.data() + (cell.y * width_ + cell.x);
            const float near = corner[0] + (corner[1] - corner[0]) * eased.x;
            values[i] = near + (corner[width_] + (corner[width_ + 1] - corner[width_]) * eased.x - near) * eased.y;
        }
        return values;
    }

private:
    glm::vec2 first_{0};
    glm::vec2 along_;
    glm::vec2 across_;
    int width_;
    std::vector<float> corners_;
};

/// On a round world its lattice is sheared by `turn_rad`, since a turned one would not meet itself.
NoisePatch patch_of(const TileKey& key, const Landform& landform, std::uint64_t seed, double wavelength_m,
                    double turn_rad) {
    const LapNoise lap = landform.noise(seed, wavelength_m);
    const glm::dvec2 axis(std::cos(turn_rad), std::sin(turn_rad));
    const glm::dvec2 per_x =
        landform.is_round() ? glm::dvec2(1 / lap.wavelength_m, 0) : glm::dvec2(axis.x, -axis.y) / wavelength_m;
    const glm::dvec2 per_z =
        (landform.is_round() ? glm::dvec2(0.6 * axis.y, 1) : glm::dvec2(axis.y, axis.x)) / wavelength_m;
    return {seed, lap.ring, per_x * key.sample_x_m(0) + per_z * key.sample_z_m(0) + turn_rad / 7, per_x * key.texel_m(),
            per_z * key.texel_m()};
}

/// Over their wavelength. Only those between a hill and a mountain range are raised everywhere.
double mountain_share(double wavelength_m) {
    if (wavelength_m < 300 || wavelength_m > 13000) return 0;
    if (wavelength_m > 7000) return 0.09;
    return wavelength_m > 1000 ? 0.15 : 0.08;
}

/// The outline blurs away to each side, the finest of it first. Crags of the same size take its place, so that the
/// land is as rugged as the line.
class Crags {
public:
    Crags(const TileKey& key, const Landform& landform, double wavelength_m)
        : wavelength_m_(wavelength_m), zone_m_(std::min(5 * (landform.highest_m() - landform.lowest_m()), 1500.0)) {
        constexpr double kShortest_m = 5;
        constexpr double kLongest_m = 1000;
        if (wavelength_m < kShortest_m || wavelength_m > kLongest_m || landform.map() != nullptr) return;
        if (distance_to_span(key.sample_z_m(0), key.sample_z_m(kGridSize)) >= kZoneEnd * zone_m_) return;
        const auto height_for = [&](double ruggedness_m) {
            constexpr double kGain = 6;
            // Dust smooths the small ones. Left as steep as the great ones, they would hide the lie of the land.
            const double tallest = 0.1 + 0.22 * smooth_step(20.0, 200.0, wavelength_m);
            return static_cast<float>(std::min(kGain * ruggedness_m, tallest * wavelength_m));
        };
        usual_m_ = height_for(landform.usual_ruggedness_m(wavelength_m));
        // Knots stand at the same places in every tile, so that neighbours agree.
        constexpr int kKnot_texels = 16;
        for (int knot = -1; knot * kKnot_texels < kGridSize; ++knot) {
            const auto at_m = [&](int number) {
                return height_for(
                    landform.ruggedness_m(key.x_m() + number * kKnot_texels * key.texel_m(), wavelength_m));
            };
            const float from_m = at_m(knot);
            const float to_m = at_m(knot + 1);
            for (int k = 0; k < kKnot_texels; ++k) {
                const int i = kTileApron + knot * kKnot_texels + k;
                if (i >= 0 && i < kGridSize)
                    local_m_[i] = std::lerp(from_m, to_m, (static_cast<float>(k) + 0.5F) / kKnot_texels);
            }
            are_any_ = are_any_ || std::max(from_m, usual_m_) > 0.002 * wavelength_m;
        }
    }

    bool are_any() const { return are_any_; }

    GridLine<float> heights_m(double z_m) const {
        const auto usual_share = static_cast<float>(smooth_step(wavelength_m_, 6 * wavelength_m_, std::abs(z_m)));
        const auto share = are_any_ ? static_cast<float>(1 - smooth_step(0.7, kZoneEnd, std::abs(z_m) / zone_m_)) : 0;
        GridLine<float> heights;
        for (int i = 0; i < kGridSize; ++i) heights[i] = share * (local_m_[i] + (usual_m_ - local_m_[i]) * usual_share);
        return heights;
    }

private:
    static constexpr double kZoneEnd = 2.5;

    double wavelength_m_;
    double zone_m_;  ///< About how far the rugged land reaches to each side.
    bool are_any_ = false;
    float usual_m_ = 0;
    GridLine<float> local_m_{};
};

}  // namespace

LANDER_WIDE_LOOPS void raise_ridges(Relief& relief, const TileKey& key, const Landform& landform) {
    constexpr double kHighlandWavelength_m = 19000;
    if (landform.map() != nullptr && landform.map()->covers_globe()) return;
    const double wavelength_m = kWavelength_texels * key.texel_m();
    const auto mountain_m = static_cast<float>(wavelength_m * mountain_share(wavelength_m));
    const Crags crags(key, landform, wavelength_m);
    if (mountain_m == 0 && !crags.are_any()) return;
    // Any angle will do, so long as the octaves' lattices do not line up.
    const NoisePatch ridges =
        patch_of(key, landform, landform.seed_for(Pattern::Ridges, key.level), wavelength_m, key.level);
    const NoisePatch highlands =
        patch_of(key, landform, landform.seed_for(Pattern::Highlands), kHighlandWavelength_m, 0);
    const Freedom freedom(key, landform.map(), (mountain_m > 0 ? 0.9 : 0.6) * wavelength_m);
    for (int j = 0; j < kGridSize; ++j) {
        const double z_m = key.sample_z_m(j);
        const auto share = static_cast<float>(1 - polar_share(landform, z_m));
        // A band of land behind the flight line is made high, to give the view a skyline.
        const auto behind = static_cast<float>(smooth_step(0.0, 3000.0, -z_m) - smooth_step(9000.0, 30000.0, -z_m));
        // In front of it the crags are cut down into the land, and not raised on it, so that they hide no pad.
        const float sunk = z_m > 0 ? 0.3F : 0.12F;
        const GridLine<float> noise = ridges.row(j);
        const GridLine<float> highness = mountain_m > 0 ? highlands.row(j) : GridLine<float>{};
        const GridLine<float> crag_m = crags.heights_m(z_m);
        const float shade = mountain_m > 0 ? 0.04F * share : 0;
        for (int i = 0; i < kGridSize; ++i) {
            const float highland = smooth_step(-0.3F, 0.6F, highness[i] + 0.7F * behind);
            // Folding the noise at zero makes a crest, and the root rounds it.
            const float crest = 0.62F - std::sqrt(noise[i] * noise[i] + 0.04F);
            relief.height_m(i, j) +=
                share * freedom(i, j) * (mountain_m * (0.15F + 0.85F * highland) * crest + crag_m[i] * (crest - sunk));
            relief.brightness(i, j) += shade * (highland - 0.5F);
        }
    }
}

}  // namespace lander
