#include "app/arcade/arcade_run.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "lander/io/scenario_loader.hpp"
#include "lander/sim/generated_terrain.hpp"
#include "lander/sim/random.hpp"

namespace lander {
namespace {

/// A figure that gets harder with each landing, quickly at first, and never reaches its hardest.
double graded(double first, double hardest, std::int64_t landings) {
    constexpr double kLandingsToHalfWay = 5;
    const auto done = static_cast<double>(landings);
    return first + (hardest - first) * done / (done + kLandingsToHalfWay);
}

TerrainRecipe ground_after(std::int64_t landings) {
    const auto pad = [&](int multiplier, double first_m, double narrowest_m) {
        return TerrainRecipe::PadKind{multiplier, std::round(graded(first_m, narrowest_m, landings))};
    };
    // The lander's feet are 8 m apart.
    return {graded(60, 400, landings),
            graded(0.5, 0.72, landings),
            {pad(1, 56, 12), pad(2, 34, 11), pad(3, 22, 10), pad(5, 15, 10)}};
}

const LandingGrade& grade_of(const Summary& summary) {
    const Limits limits;
    const double share =
        std::max(std::abs(summary.vy_mps) / limits.vertical_mps, std::abs(summary.vx_mps) / limits.horizontal_mps);
    for (const LandingGrade& grade : kLandingGrades) {
        if (summary.succeeded() && share <= grade.most_share_of_limits) return grade;
    }
    return kCrashGrade;
}

}  // namespace

Scenario ArcadeRun::scenario() const {
    // The arrival speed has no bound, so in the end no reward pays for the braking.
    constexpr double kFirstSpeed_mps = 4;
    constexpr double kSpeedPerLanding_mps = 4;
    constexpr double kStartOverPeak_m = 130;
    Random random(static_cast<std::uint64_t>(seed_), static_cast<std::uint64_t>(landings_));
    const auto terrain = std::make_shared<const Terrain>(random_terrain(random.bits(), ground_after(landings_)));
    const double x_m = std::round(random.uniform(0, terrain->width_m()));
    const double speed_mps = kFirstSpeed_mps + kSpeedPerLanding_mps * static_cast<double>(landings_);

    Scenario scenario = load_scenario({{"world.terrain", std::string("flat")},
                                       {"world.seed", seed_},
                                       {"pilot.name", std::string("manual")},
                                       {"vehicle.fuel_kg", kArcadeTank_kg},
                                       {"start.fuel_fraction", fuel_kg_ / kArcadeTank_kg},
                                       {"start.x_m", x_m},
                                       {"start.above_peak_m", kStartOverPeak_m},
                                       {"start.vx_mps", random.below(2) == 0 ? speed_mps : -speed_mps}});
    scenario.world.terrain = kArcadeTerrain;
    scenario.terrain = terrain;
    scenario.limits.time_s.reset();
    return scenario;
}

ArcadeAward ArcadeRun::finish(const Summary& summary) {
    const LandingGrade& grade = grade_of(summary);
    const double left_kg = summary.fuel_fraction * kArcadeTank_kg;
    fuel_kg_ = std::clamp(left_kg + grade.fuel_kg, 0.0, kArcadeTank_kg);
    const std::int64_t points = grade.points * summary.multiplier;
    score_ += points;
    if (summary.succeeded()) ++landings_;
    return {grade, points, fuel_kg_ - left_kg};
}

}  // namespace lander
