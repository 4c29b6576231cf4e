#include "render/land/craters.hpp"

#include "render/land/lattice.hpp"

namespace lander {
namespace {

// The craters' numbers and looks are chosen by eye, unless a reason is given.
constexpr double kEjectaReach_radii = 2;

struct Crater {
    glm::dvec2 place_m;
    double radius_m;
    double freshness;  ///< 0 is old: shallow, with a soft rim and no bright ejecta.
    double strength;
};

/// The samples that a crater may reach. The square of a sample's distance from its middle, in radii, is
/// along[i] · narrowing[j] + across[j]; on a sphere that is the haversine formula, which holds over the poles too.
struct CraterFootprint {
    int first_i = 0;
    int end_i = 0;
    int first_j = 0;
    int end_j = 0;
    GridLine<float> along;
    GridLine<float> across;
    GridLine<float> narrowing;

    CraterFootprint(const TileKey& key, const Crater& crater, double world_radius_m) {
        const auto radius = static_cast<float>(crater.radius_m / key.texel_m());
        const auto center_i = static_cast<float>(key.i_at(crater.place_m.x));
        const auto center_j = static_cast<float>(key.j_at(crater.place_m.y));
        const auto span = [](float center, float reach) {
            const auto bound = [](float at) {
                return static_cast<int>(std::clamp(std::ceil(at), 0.0F, 1.0F * kGridSize));
            };
            return std::pair(bound(center - reach), bound(center + reach));
        };
        const float reach = radius * static_cast<float>(kEjectaReach_radii);
        std::tie(first_j, end_j) = span(center_j, reach);
        const double reach_m = kEjectaReach_radii * crater.radius_m;
        const double along_m = reach_along_m(world_radius_m, reach_m, std::abs(crater.place_m.y) + reach_m);
        std::tie(first_i, end_i) = span(center_i, reach * static_cast<float>(along_m / reach_m));

        const double texel_rad = world_radius_m > 0 ? key.texel_m() / world_radius_m : 0;
        const auto squared_radii = [&](float texels) {
            if (texel_rad > 0) texels = static_cast<float>(2 * std::sin(texels * texel_rad / 2) / texel_rad);
            return (texels / radius) * (texels / radius);
        };
        const auto width = [&](double z_m) { return texel_rad > 0 ? std::cos(z_m / world_radius_m) : 1; };
        const double middle_width = width(crater.place_m.y);
        for (int i = first_i; i < end_i; ++i) {
            along[i] = squared_radii(static_cast<float>(i) - center_i);
        }
        for (int j = first_j; j < end_j; ++j) {
            across[j] = squared_radii(static_cast<float>(j) - center_j);
            narrowing[j] = static_cast<float>(middle_width * width(key.sample_z_m(j)));
        }
    }
};

/// The bowl is a parabola. The apron falls from the rim to nothing where the ejecta end. The height is the lower of the
/// two, with the corner between them rounded by `softness`.
LANDER_WIDE_LOOPS void stamp(Relief& relief, const TileKey& key, const Crater& crater, double world_radius_m) {
    // A small fresh bowl is a fifth as deep as it is wide. A great one, of this radius, is half as deep as that.
    constexpr double kGreatCrater_m = 9000;
    const double great_m = world_radius_m > 0 ? std::min(kGreatCrater_m, 0.3 * world_radius_m) : kGreatCrater_m;
    const auto depth_m = static_cast<float>(crater.strength * crater.radius_m * (0.06 + 0.36 * crater.freshness) /
                                            (1 + crater.radius_m / great_m));
    const auto softness = static_cast<float>(0.62 - 0.56 * crater.freshness);
    const auto glow = static_cast<float>(0.45 * crater.strength * crater.freshness * crater.freshness);
    constexpr float kRim = 0.22F;  // of the depth
    const CraterFootprint footprint(key, crater, world_radius_m);
    for (int j = footprint.first_j; j < footprint.end_j; ++j) {
        const float across = footprint.across[j];
        const float narrowing = footprint.narrowing[j];
        for (int i = footprint.first_i; i < footprint.end_i; ++i) {
            const float squared_radii = footprint.along[i] * narrowing + across;
            const float left =
                std::max(0.0F, (4 - squared_radii) * (1.0F / 3));  // 1 at the rim, 0 where the ejecta end
            const float apron = left * left * left * left;
            const float bowl = squared_radii - 1 + kRim;
            const float overlap = std::max(0.0F, softness - std::abs(bowl - kRim * apron));
            relief.height_m(i, j) += depth_m * (std::min(bowl, kRim * apron) - overlap * overlap / (4 * softness));
            relief.brightness(i, j) += glow * std::min(left * left, 1.0F);
        }
    }
}

/// Whether a map reaches the place, and is fine enough to show a real crater of this size.
bool is_mapped(const Landform& landform, const glm::dvec2& place_m, double radius_m) {
    const MappedLand* map = landform.map();
    return map != nullptr && radius_m > map->spacing_m() &&
           std::max(map->past_end_m(place_m.x), map->past_side_m(place_m.y)) < kEjectaReach_radii * radius_m;
}

/// At most one crater of a size lies in each square of this side. On a globe the large ones crowd, as in the highlands.
double crater_cell_m(double least_m, double world_radius_m) {
    constexpr double kCell_radii = 5;
    const bool is_crowded = world_radius_m > 0 && least_m > 0.004 * world_radius_m;
    return (is_crowded ? 0.75 : 1) * kCell_radii * least_m;
}

/// That a square has one.
double crater_chance(double least_m, bool is_round) {
    if (least_m < 0.2) return 0.2;
    if (least_m < 500) return 0.7;
    return is_round ? 0.75 : 0.45;
}

/// Whether it would dent the flight line, where the ground must be the physics' own.
bool is_on_line(const glm::dvec2& place_m, double radius_m) {
    constexpr double kHarmless_m = 0.9;    // shallow enough to lie there, as shading only
    constexpr double kSlightEjecta_m = 8;  // up to this radius only the rim need keep clear
    const double berth_radii = radius_m > kSlightEjecta_m ? kEjectaReach_radii : 1.2;
    return radius_m > kHarmless_m && std::abs(place_m.y) < berth_radii * radius_m;
}

/// `youth` is even from 0 to 1, and its powers make most craters old. Those that show from orbit wear more slowly.
double freshness_of(double youth, double radius_m, double world_radius_m) {
    const bool shows_from_orbit = world_radius_m > 0 && radius_m > std::min(300.0, 0.015 * world_radius_m);
    return shows_from_orbit ? youth * youth * 0.85 : youth * youth * youth;
}

}  // namespace

void stamp_craters(Relief& relief, const TileKey& key, const Landform& landform, double least_m, CraterSet set,
                   double strength) {
    const double world_radius_m = landform.radius_m();
    const double chance = crater_chance(least_m, landform.is_round());
    const double middle_m = key.sample_x_m(kGridSize / 2);
    // Of its copies round the world, it stamps the one nearest to the tile.
    const auto add = [&](const glm::dvec2& place_m, double radius_m, double freshness) {
        if (is_on_line(place_m, radius_m) != (set == CraterSet::OnLine)) return;
        if (is_mapped(landform, place_m, radius_m)) return;
        const double x_m =
            landform.is_round() ? middle_m + landform.terrain().offset_m(middle_m, place_m.x) : place_m.x;
        stamp(relief, key, {{x_m, place_m.y}, radius_m, freshness, strength}, world_radius_m);
    };
    // The seas' lava is younger than the great craters, and buried most of them.
    const Geography* geography = least_m > 0.002 * world_radius_m ? landform.geography() : nullptr;
    const auto is_buried = [&](const glm::dvec2& place_m, Random& random) {
        constexpr double kBuriedShare = 0.93;
        return geography != nullptr &&
               random.uniform(0, 1) <
                   kBuriedShare * geography->sea_share(geography->direction_at(place_m.x, place_m.y));
    };
    const auto visit = [&](LatticeCell cell) {
        if (cell.random.uniform(0, 1) > chance) return;
        const glm::dvec2 place_m = cell.random_place_m();
        const double radius_m = least_m / cell.random.uniform(0.5, 1);  // more small than large
        const double freshness = freshness_of(cell.random.uniform(0, 1), radius_m, world_radius_m);
        if (!is_buried(place_m, cell.random)) add(place_m, radius_m, freshness);
    };
    for_each_cell(key, world_radius_m, landform.seed_for(Pattern::Craters, std::ilogb(least_m)),
                  crater_cell_m(least_m, world_radius_m), 2 * least_m * kEjectaReach_radii, visit);
    if (geography == nullptr) return;
    for (const Geography::Feature& rayed : geography->rayed_craters()) {
        const double radius_m = rayed.radius_rad * world_radius_m;
        if (radius_m >= least_m && radius_m < 2 * least_m) add(rayed.place_m, radius_m, 1);
    }
}

}  // namespace lander
