#include "app/view/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/view/number_text.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostCauses = 2;  // more are not read

struct Cause {
    double times_limit = 0;
    std::string advice;
};

const char* side_words(double rightward) {
    return rightward > 0 ? "right" : "left";
}

/// The ground under the lander rises by more than the lander's own width.
bool is_against_wall(const Scenario& scenario, const State& state) {
    const double reach_m = outline_radius_m(scenario.vehicle);
    const Terrain& terrain = *scenario.terrain;
    const double x_m = state.position_m.x;
    const double lowest_m =
        std::min({terrain.height_m(x_m - reach_m), terrain.height_m(x_m), terrain.height_m(x_m + reach_m)});
    return terrain.highest_m(x_m - reach_m, x_m + reach_m) - lowest_m > 2 * reach_m;
}

std::string missed_pad_advice(const Scenario& scenario, const State& state) {
    const Terrain& terrain = *scenario.terrain;
    if (terrain.pads().empty()) return "This terrain has no pad to land on.";
    const auto past_m = [&](const Pad& pad) { return terrain.offset_m(pad.center_m(), state.position_m.x); };
    const auto beyond_edge_m = [&](const Pad& pad) { return std::abs(past_m(pad)) - pad.width_m() / 2; };
    const Pad& nearest = *std::ranges::min_element(terrain.pads(), {}, beyond_edge_m);
    const char* side = side_words(past_m(nearest));
    if (is_against_wall(scenario, state)) {
        return fmt::format("You hit a wall, to the {} of the pad. Stay above it until you have stopped over the pad.",
                           side);
    }
    if (beyond_edge_m(nearest) < 1) return fmt::format("A foot was off the pad's {} edge. Aim for its middle.", side);
    return fmt::format("You came down {} to the {} of the nearest pad. Stop over a lit pad first, and then descend.",
                       distance_text(beyond_edge_m(nearest)), side);
}

std::string descent_advice(const Flight& flight) {
    const std::vector<TelemetryRow>& rows = flight.rows();
    const TelemetryRow& last = rows[rows.size() - std::min<std::size_t>(rows.size(), 2)];  // before the cut-off
    const Handling handling(flight.scenario(), flight.state());
    const double hover = handling.gravity_mps2 / handling.thrust_mps2;
    if (hover >= 1) return "The engine cannot hold this weight up, even at full throttle.";
    if (last.vy_mps > 0) return "You were climbing when you hit. Watch the ground ahead, and climb sooner.";
    constexpr double kNearlyFull = 0.9;
    if (last.throttle > kNearlyFull) return "Full throttle came too late. Start to brake higher up.";
    constexpr double kSteady = 0.01;
    if (std::abs(last.throttle - hover) < kSteady)
        return "You came down at a steady speed, but too fast. Slow it in the last metres.";
    if (last.throttle > hover) return "You were slowing, but too gently. Open the throttle further, or sooner.";
    const auto lifted =
        std::find_if(rows.rbegin(), rows.rend(), [&](const TelemetryRow& row) { return row.throttle > hover; });
    if (lifted == rows.rend()) return "The throttle never passed the hover mark, so you never slowed. Open it further.";
    return fmt::format("You eased off {} up, and fell from there. Keep near the hover mark until you touch.",
                       distance_text(lifted->altitude_m));
}

/// Each limit that was broken, by how far.
std::vector<Cause> broken_limits(const Flight& flight, const Summary& summary) {
    const Limits& limits = flight.scenario().limits;
    const char* drift = side_words(summary.vx_mps);
    std::vector<Cause> causes{
        {std::abs(summary.vy_mps) / limits.vertical_mps, descent_advice(flight)},
        {std::abs(summary.vx_mps) / limits.horizontal_mps,
         fmt::format("You were still sliding {}. Lean {} with the engine on, until DRIFT is green.", drift,
                     side_words(-summary.vx_mps))},
        {summary.tilt_deg / limits.tilt_deg,
         fmt::format("You were leaning by {:.0f}°. Do your leaning high up, and turn upright before you touch.",
                     summary.tilt_deg)}};
    std::erase_if(causes, [](const Cause& cause) { return !(cause.times_limit > 1); });
    std::ranges::stable_sort(causes, std::greater(), &Cause::times_limit);
    return causes;
}

}  // namespace

std::vector<std::string> crash_advice(const Flight& flight) {
    const Summary summary = flight.summary().value_or(Summary{});
    if (summary.outcome != Outcome::Crashed || flight.rows().empty()) return {};
    const auto has = [&](CrashReason reason) { return std::ranges::count(summary.reasons, reason) > 0; };
    if (has(CrashReason::DockingSpeed)) {
        return {"Point at the brake mark, and close each second by a twentieth of the range at most."};
    }
    if (has(CrashReason::DockingAngle)) return {"Point the top of the lander at the target, and close on the jets."};
    if (is_left_spinning(flight.command()))
        return {"You never stopped the spin. Keep turning against it until it has gone."};
    const Scenario& scenario = flight.scenario();
    if (!has_fuel(scenario.vehicle, flight.state())) {
        return {"The tank ran dry. Every second of thrust costs fuel, so fall further, and brake later."};
    }
    if (std::ranges::none_of(flight.rows(), [](const TelemetryRow& row) { return row.throttle > 0; })) {
        return {"The engine was never lit. Open the throttle past the hover mark to slow your fall."};
    }

    if (summary.stroke_m && !has(CrashReason::Stroke) && -summary.vy_mps < scenario.limits.vertical_mps)
        return {"The legs could not hold it. Choose smooth, level ground, and stop your drift before you touch."};

    std::vector<std::string> advice;
    if (has(CrashReason::OffPad)) advice.push_back(missed_pad_advice(scenario, flight.state()));
    // A wall comes before the landing was meant to, so the speeds there say nothing.
    if (!advice.empty() && is_against_wall(scenario, flight.state())) return advice;
    for (Cause& cause : broken_limits(flight, summary)) advice.push_back(std::move(cause.advice));
    advice.resize(std::min(advice.size(), kMostCauses));
    return advice;
}

}  // namespace lander
