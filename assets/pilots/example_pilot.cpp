// example_pilot.py in C++: it stays above the peaks until it is over a pad, and then comes straight down.
//
//     build/lander run --pilot-cmd build/example_pilot
#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/flight/external_pilot.hpp"
#include "lander/sim/math.hpp"

namespace {

constexpr double kSideways_mps2 = 0.9;  // the braking that it plans on
constexpr double kUpward_mps2 = 1.5;
constexpr double kClearance_m = 20;

/// In proportion to a small gap, and never more than the braking can stop.
double closing_speed_mps(double gap_m, double gain_ps, double braking_mps2) {
    return std::copysign(std::min(gain_ps * std::abs(gap_m), std::sqrt(2 * braking_mps2 * std::abs(gap_m))), gap_m);
}

class ExamplePilot final : public lander::Pilot {
public:
    explicit ExamplePilot(lander::Scenario briefing) : scenario_(std::move(briefing)) {
        status_.phase = lander::Phase::External;
        status_.target_pad = scenario_.pilot.pad;
    }

    std::string_view name() const override { return "example"; }

    lander::Command command(const lander::State& seen) override {
        const lander::Vehicle& vehicle = scenario_.vehicle;
        const lander::Terrain& terrain = *scenario_.terrain;
        const double gravity_mps2 = scenario_.world.gravity_mps2;
        const double x_m = seen.position_m.x;
        const double vx_mps = seen.velocity_mps.x;
        if (terrain.pads().empty()) {
            status_.trouble = "there is no pad";
            return {};
        }
        if (!status_.target_pad)
            status_.target_pad = nearest_pad(x_m + vx_mps * (3 + std::abs(vx_mps) / (2 * kSideways_mps2)));
        const lander::Pad& pad = terrain.pad(*status_.target_pad);

        // Where to be, then how fast to get there...
        const double gap_m = gap_to_m(pad, x_m);
        const double feet_m = seen.position_m.y - vehicle.center_height_m;
        const double height_m = feet_m - pad.y_m;
        const double goal_vx_mps = closing_speed_mps(gap_m, 0.2, kSideways_mps2);
        const double goal_vy_mps = std::abs(gap_m) < vehicle.foot_span_m && std::abs(vx_mps) < 2
                                       ? -0.8 - closing_speed_mps(std::max(height_m - 2, 0.0), 0.3, kUpward_mps2)
                                       : closing_speed_mps(terrain.peak_m() + kClearance_m - feet_m, 0.3, kUpward_mps2);

        // ...then the push that gives that speed. Some lift is kept, since only thrust can steer.
        const double right_mps2 = 0.6 * (goal_vx_mps - vx_mps);
        const double up_mps2 = std::max(gravity_mps2 + 1.2 * (goal_vy_mps - seen.velocity_mps.y), 0.7 * gravity_mps2);
        const double most_lean_rad = std::clamp(0.03 * (height_m - 2), 0.05, 0.9);
        const double full_mps2 = vehicle.full_thrust_n() / vehicle.mass_kg(seen.fuel_kg);
        const double upright = lander::sin_cos(lander::roll_angle_rad(seen.attitude)).cos;
        lander::Command command;
        command.throttle = std::clamp(up_mps2 / (full_mps2 * std::max(upright, 0.3)), 0.0, 1.0);
        command.desired.angle_rad = std::clamp(lander::arctan2(-right_mps2, up_mps2), -most_lean_rad, most_lean_rad);
        return command;
    }

private:
    /// To the nearest place that is well inside the pad, the short way round the world.
    double gap_to_m(const lander::Pad& pad, double x_m) const {
        const double gap_m = scenario_.terrain->offset_m(x_m, pad.center_m());
        const double spare_m = std::max(0.0, pad.width_m() / 2 - scenario_.vehicle.foot_span_m);
        return gap_m - std::clamp(gap_m, -spare_m, spare_m);
    }

    int nearest_pad(double x_m) const {
        const std::vector<lander::Pad>& pads = scenario_.terrain->pads();
        const auto distance_m = [&](const lander::Pad& pad) { return std::abs(gap_to_m(pad, x_m)); };
        return static_cast<int>(std::ranges::min_element(pads, {}, distance_m) - pads.begin());
    }

    lander::Scenario scenario_;
};

}  // namespace

int main() {
    return lander::serve_pilot(
        [](const lander::Scenario& briefing) { return std::make_unique<ExamplePilot>(briefing); });
}
