#include "render/land/geography.hpp"

#include <glm/geometric.hpp>

#include <array>

#include "render/land/noise.hpp"

namespace lander {
namespace {

constexpr double kShoreWander = 0.45;  // of a sea's radius, at most

struct NamedFeature {
    double north_deg;
    double east_deg;
    double diameter_km;
    double ray_length_km = 0;
};

// Centres and diameters are the IAU's (Gazetteer of Planetary Nomenclature), rounded. A sea that is far from round is
// made of several patches, which are placed by eye, as are the lengths of the rays.
// clang-format off
constexpr std::array<NamedFeature, 35> kSeas{{
    {35, -15, 1146},  // Imbrium
    {27, 18, 674},    // Serenitatis
    {8, 31, 876},     // Tranquillitatis
    {16, 59, 556},    // Crisium
    {-8, 54, 840},    // Fecunditatis
    {-15, 35, 339},   // Nectaris
    {-21, -17, 715},  // Nubium
    {-24, -39, 420},  // Humorum
    {13, 4, 242},     // Vaporum
    {-11, -22, 350},  // Cognitum
    {8, -31, 512},    // Insularum
    {-2, 87, 374},    // Smythii
    {13, 87, 358},    // Marginis
    {57, 82, 231},    // Humboldtianum
    {27, 148, 276},   // Moscoviense
    {-20, -95, 294},  // Orientale
    {-33, 165, 282},  // Ingenii
    {45, -32, 249},   // Sinus Iridum
    {12, -8, 317},    // Sinus Aestuum
    {38, 31, 300},    // the middle of Lacus Somniorum
    {-20, 129, 130},  // the floor of Tsiolkovskiy
    {-5, -68, 173},   // Grimaldi
    {21, -57, 1150},  // Oceanus Procellarum, 2,592 km from end to end
    {42, -60, 750},   // its northern end
    {0, -46, 850},    // its southern end
    {-3, -26, 460},   // its south-eastern arm
    {58, 0, 230},     // Frigoris, 1,446 km from end to end
    {59, -9, 220},
    {60, -18, 230},
    {59, -28, 250},
    {56, -37, 280},
    {52, -46, 300},
    {57, 9, 250},
    {57, 18, 280},
    {55, 28, 280},
}};
// clang-format on

constexpr std::array<NamedFeature, 10> kRayedCraters{{
    {-43, -11, 85, 1500},  // Tycho
    {10, -20, 96, 700},    // Copernicus
    {8, -38, 29, 350},     // Kepler
    {24, -47, 40, 350},    // Aristarchus
    {16, 47, 27, 400},     // Proclus
    {73, -10, 52, 800},    // Anaxagoras
    {62, 50, 31, 500},     // Thales
    {36, 103, 22, 550},    // Giordano Bruno
    {22, -163, 71, 1000},  // Jackson
    {18, -114, 62, 650},   // Ohm
}};

constexpr double kTranquilityBaseEast_deg = 23.47;

}  // namespace

Geography::Geography(const Curvature& sky, std::uint64_t seed) : radius_m_(sky.radius_m), seed_(seed) {
    std::abs(radius_m_ / kMoonRadius_m - 1) < 0.01 ? copy_the_moon(sky.x_m) : make_up();
}

glm::dvec3 Geography::direction_at(double x_m, double z_m) const {
    return direction_of(sin_cos(x_m / radius_m_), sin_cos(z_m / radius_m_));
}

Geography::Feature Geography::feature_at(double x_m, double z_m, double radius_rad, double reach_rad) const {
    return {{x_m, z_m}, direction_at(x_m, z_m), radius_rad, reach_rad};
}

void Geography::add_sea(double x_m, double z_m, double radius_rad) {
    seas_.push_back(feature_at(x_m, z_m, radius_rad, (1.2 + kShoreWander) * radius_rad));
}

/// The flight line is the equator, and the site is Tranquility Base. Apollo flew west, so that is +x, and north is +z.
void Geography::copy_the_moon(double site_x_m) {
    seed_ = 0;  // the same shores in every flight
    const auto x_of = [&](const NamedFeature& named) {
        return site_x_m + radians(kTranquilityBaseEast_deg - named.east_deg) * radius_m_;
    };
    const auto angle_of = [](double length_km) { return 1000 * length_km / kMoonRadius_m; };
    for (const NamedFeature& sea : kSeas)
        add_sea(x_of(sea), radians(sea.north_deg) * radius_m_, angle_of(sea.diameter_km / 2));
    for (const NamedFeature& crater : kRayedCraters) {
        craters_.push_back(feature_at(x_of(crater), radians(crater.north_deg) * radius_m_,
                                      angle_of(crater.diameter_km / 2), angle_of(crater.ray_length_km)));
    }
}

void Geography::make_up() {
    constexpr int kMadeUpSeas = 18;
    constexpr int kMadeUpCraters = 9;
    Random random(seed_);
    for (int i = 0; i < kMadeUpSeas + kMadeUpCraters; ++i) {
        const double x_m = random.uniform(0, 2 * kPi) * radius_m_;
        const double z_m = std::asin(random.uniform(-1, 1)) * radius_m_;
        const double size = 1 / random.uniform(1, 4);
        if (i < kMadeUpSeas) {
            add_sea(x_m, z_m, 0.45 * size);
        } else {
            craters_.push_back(feature_at(x_m, z_m, 0.04 * size, 0.25 + 0.55 * size));
        }
    }
}

Geography Geography::near(const glm::dvec3& direction, double within_rad) const {
    Geography nearby = *this;
    const auto is_far = [&](const Feature& feature) {
        return glm::dot(feature.direction, direction) < std::cos(std::min(feature.reach_rad + within_rad, kPi));
    };
    std::erase_if(nearby.seas_, is_far);
    std::erase_if(nearby.craters_, is_far);
    return nearby;
}

double Geography::sea_share(const glm::dvec3& direction) const {
    // How far inside the nearest shore, in radii of its sea. Chords stand in for the angles.
    double inside = -1;
    for (const Feature& sea : seas_) {
        const glm::dvec3 chord = direction - sea.direction;
        if (const double squared = glm::dot(chord, chord); squared < square(sea.reach_rad))
            inside = std::max(inside, 1 - std::sqrt(squared) / sea.radius_rad);
    }
    constexpr double kShoreWidth = 0.12;
    if (std::abs(inside) > kShoreWander + kShoreWidth) return inside > 0 ? 1 : 0;
    const auto octave = [&](double waves) { return smooth_noise(seed_, direction * waves + waves); };
    const double wander = 0.5 * octave(7) + 0.32 * octave(19) + 0.18 * octave(53);
    return smooth_step(-kShoreWidth, kShoreWidth, inside + kShoreWander * wander);
}

double Geography::ray_share(const glm::dvec3& direction) const {
    double share = 0;
    for (const Feature& crater : craters_) {
        const glm::dvec3 chord = direction - crater.direction;
        const double squared = glm::dot(chord, chord);
        if (squared >= square(crater.reach_rad)) continue;
        const double out_rad = std::sqrt(squared) + 1e-9;
        // Noise on the bearing alone gives each ray its length. Noise on the place breaks it into patches.
        const glm::dvec3 bearing = (chord - crater.direction * glm::dot(chord, crater.direction)) / out_rad;
        const double spoke = smooth_noise(seed_ + 1, bearing * 11.0 + crater.direction * 40.0);
        const double length_rad = crater.reach_rad * (0.18 + 0.82 * smooth_step(0.0, 0.75, spoke));
        const double ray = 1 - smooth_step(0.0, length_rad, out_rad);
        if (ray > 0) share += ray * (0.6 + 0.3 * smooth_noise(seed_ + 2, direction * 70.0));
        share += 0.6 * (1 - smooth_step(crater.radius_rad, 3 * crater.radius_rad, out_rad));
    }
    return std::min(share, 1.0);
}

}  // namespace lander
