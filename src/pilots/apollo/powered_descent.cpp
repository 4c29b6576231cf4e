#include "pilots/apollo/powered_descent.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

// Luminary had a formula for the place to ignite, which suits only the planned engine. This one tries the descent ahead
// instead, and throttles up when to wait would leave too little time under throttle. So a weak engine gets a shorter
// trim.
constexpr double kPlannedTrim_s = 26;
constexpr double kLeastThrottled_s = 110;  // the plan had 122

constexpr double kClick_rad = radians(0.5);
constexpr double kLastClick_s = 34;

/// Too far for a trial to mean anything.
bool is_far_from_site(const Scenario& model, const State& state, const SiteFrame& frame) {
    constexpr double kStoppingDistances = 1.2;
    return frame.range_m(state) >
           kStoppingDistances * square(state.velocity_mps.x) / (2 * Handling(model, state).thrust_mps2);
}

}  // namespace

std::optional<PoweredDescent> PoweredDescent::begin(const Scenario& model, const State& state, std::optional<int> pad) {
    constexpr std::size_t kMostPadsTried = 8;
    const Terrain& terrain = *model.terrain;
    const double side = state.velocity_mps.x < 0 ? -1 : 1;
    std::vector<std::pair<double, int>> ranges;
    for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
        if (pad.value_or(number) != number) continue;
        ranges.emplace_back(
            wrap_positive(side * (terrain.pad(number).center_m() - state.position_m.x), terrain.width_m()), number);
    }
    std::ranges::sort(ranges);
    ranges.resize(std::min(ranges.size(), kMostPadsTried));
    const bool is_in_orbit = is_near_orbital_speed(model, state) && state.actuation.throttle == 0;
    for (const auto& [range_m, number] : ranges) {
        const SiteFrame frame(model, state, range_m, side);
        if (is_in_orbit && is_far_from_site(model, state, frame))
            return PoweredDescent(frame, DescentProgram::Braking, Engine::Off, state, number);
        for (const DescentProgram program : {DescentProgram::Braking, DescentProgram::Approach}) {
            if (try_descent(model, state, frame, DescentGuidance(program), 0).lands)
                return PoweredDescent(frame, program, is_in_orbit ? Engine::Off : Engine::Guided, state, number);
        }
    }
    return std::nullopt;
}

std::optional<Command> PoweredDescent::command(const Scenario& model, const State& state, PilotStatus& status) {
    constexpr std::array kNames{"P63", "P64", "P65"};
    status.target_pad = pad_;
    status.site_x_m = frame_.site_x_m();
    status.ignition_s.reset();
    status.phase = engine_ == Engine::Off ? Phase::Coast : Phase::Burn;
    status.phase_name = kNames[0];
    if (engine_ == Engine::Off && is_far_from_site(model, state, frame_)) {
        guided_s_ = state.time_s;
        const double stopping_m = square(state.velocity_mps.x) / (2 * Handling(model, state).thrust_mps2);
        status.ignition_s = state.time_s + (frame_.range_m(state) - stopping_m) / std::abs(state.velocity_mps.x);
        return Command{0, {frame_.side() * kPi / 2}, false, {}};
    }
    const SiteFrame::Point point = frame_.point_of(state);
    const EngineDemand demand =
        guidance_.demand(frame_, point, Handling(model, state).thrust_mps2, state.time_s - guided_s_);
    guided_s_ = state.time_s;
    if (engine_ != Engine::Guided) {
        const DescentTrial trial =
            try_descent(model, state, frame_, guidance_, engine_ == Engine::Off ? kPlannedTrim_s : 0);
        if (trial.throttled_s <= kLeastThrottled_s) {
            if (engine_ == Engine::Off && !try_descent(model, state, frame_, guidance_, 0).lands) return std::nullopt;
            engine_ = engine_ == Engine::Off ? Engine::Trimming : Engine::Guided;
        }
    }
    constexpr double kLeastThrottle = 0.02;  // so that the engine is lit, and can be measured
    const double least = std::max(model.vehicle.min_throttle, kLeastThrottle);
    const double throttle =
        engine_ == Engine::Guided ? std::max(demand.throttle, least) : (engine_ == Engine::Trimming ? least : 0);

    const DescentProgram program = guidance_.program();
    constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
    status.phase_name = kNames[static_cast<std::size_t>(program)];
    status.signals["t_go_s"] = program == DescentProgram::Vertical ? kNone : guidance_.time_to_go_s();
    return Command{throttle, {frame_.angle_rad(state, demand.way)}, false, {}};
}

bool PoweredDescent::redesignate(const Scenario& model, const State& state, int clicks) {
    if (guidance_.program() != DescentProgram::Approach || guidance_.time_to_go_s() < kLastClick_s) return false;
    const glm::dvec2 from_site_m = frame_.point_of(state).position_m;
    const SinCos down = sin_cos(arctan2(from_site_m.y, -from_site_m.x) - clicks * kClick_rad);
    if (down.sin <= 0) return false;
    const SiteFrame moved(model, state, from_site_m.y * down.cos / down.sin, frame_.side());
    if (!try_descent(model, state, moved, guidance_, 0).lands) return false;
    frame_ = moved;
    const double half_span_m = model.vehicle.foot_span_m / 2;
    pad_ = model.terrain->pad_under(moved.site_x_m() - half_span_m, moved.site_x_m() + half_span_m);
    return true;
}

}  // namespace lander
