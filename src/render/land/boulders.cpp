#include "render/land/boulders.hpp"

#include "render/land/lattice.hpp"
#include "render/land/relief.hpp"

namespace lander {
namespace {

/// That a square has a boulder. They lie in fields, and the large ones are rare. Chosen by eye.
double boulder_chance(const Landform& landform, const glm::dvec2& place_m, double least_m) {
    constexpr double kFieldWavelength_m = 90;
    const LapNoise fields = landform.noise(landform.seed_for(Pattern::BoulderFields), kFieldWavelength_m);
    const double in_field = smooth_step(-0.3, 0.7, fields(place_m.x, place_m.y / kFieldWavelength_m));
    return (0.15 + 0.85 * in_field) / (1 + 1.2 * least_m);
}

}  // namespace

std::vector<Boulder> boulders_near(const TileKey& key, const Landform& landform) {
    // Class n has radii from 2^n to twice that, in the tiles' unit of about a metre.
    constexpr int kLargestClass = 2;
    constexpr int kSpeckClasses = 2;    // those that are too small to show as more
    constexpr double kCell_radii = 28;  // at most one of a class lies in each square of this side
    constexpr double kKnobFieldCell_radii = 9;
    constexpr double kLongestShadow_radii = 10;
    constexpr double kBerth_radii = 3;  // from the edge of the pads' lane, which the lander's legs reach
    constexpr double kLargestScree_m = 1.5;
    std::vector<Boulder> boulders;
    for (int size_class = std::ilogb(key.texel_m() / key.unit_m) - kSpeckClasses; size_class <= kLargestClass;
         ++size_class) {
        const double least_m = std::ldexp(key.unit_m, size_class);
        // `add` is given each cell whose boulder would lie clear of the flight line, and decides whether it has one.
        const auto strew = [&](Pattern pattern, double cell_radii, const auto& add) {
            const auto visit = [&](LatticeCell cell) {
                const glm::dvec2 place_m = cell.random_place_m();
                if (polar_share(landform, place_m.y) > 0) return;
                const double radius_m = least_m / cell.random.uniform(0.5, 1);
                if (std::abs(place_m.y) > landform.pad_lane_m() + kBerth_radii * radius_m) add(cell, place_m, radius_m);
            };
            for_each_cell(key, landform.radius_m(), landform.seed_for(pattern, size_class), cell_radii * least_m,
                          kLongestShadow_radii * least_m, visit);
        };
        strew(Pattern::Boulders, kCell_radii, [&](LatticeCell& cell, const glm::dvec2& place_m, double radius_m) {
            const bool is_scree = cell.random.uniform(0, 1) > boulder_chance(landform, place_m, least_m);
            if (!is_scree || least_m < kLargestScree_m)
                boulders.push_back({place_m, radius_m, cell.random.bits(), is_scree});
        });
        // So that the line's own boulders lie in a field, and not in a row.
        if (size_class != 0 || landform.knobs().is_empty()) continue;
        strew(Pattern::KnobFields, kKnobFieldCell_radii,
              [&](LatticeCell& cell, const glm::dvec2& place_m, double radius_m) {
                  if (cell.random.uniform(0, 1) < landform.knobs().crowding(place_m.x, place_m.y))
                      boulders.push_back({place_m, radius_m, cell.random.bits(), false});
              });
    }
    return boulders;
}

}  // namespace lander
