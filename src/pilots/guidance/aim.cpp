#include "lander/pilots/aim.hpp"

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {

std::vector<Aim> aims_on_pads(const Scenario& model, const State& state, std::optional<int> only_pad) {
    constexpr double kEdgeRoomSpans = 3;  // an aim leaves the centre only while it stays this far from the edge
    const Terrain& terrain = *model.terrain;
    const double span_m = model.vehicle.foot_span_m;
    const double stop_x_m = state.position_m.x + Handling(model, state).stopping_distance_m(state.velocity_mps.x);
    std::vector<Aim> aims;
    for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
        const Pad& pad = terrain.pad(number);
        if (only_pad.value_or(number) != number || pad.width_m() <= span_m) continue;
        if (terrain.is_endless(pad)) return {{number, stop_x_m, terrain.width_m()}};
        const double play_m = std::max(0.0, pad.width_m() / 2 - kEdgeRoomSpans * span_m);
        const double offset_m = std::clamp(terrain.offset_m(pad.center_m(), stop_x_m), -play_m, play_m);
        aims.push_back({number, pad.center_m() + offset_m, (pad.width_m() - span_m) / 2 - std::abs(offset_m)});
    }
    return aims;
}

std::vector<Aim> possible_aims(const Scenario& model, const State& state) {
    return aims_on_pads(model, state, model.pilot.pad);
}

std::string no_aim_trouble(const Scenario& model) {
    if (model.terrain->pads().empty()) return troubles::kNoPad;
    if (model.pilot.pad) return "pad " + std::to_string(*model.pilot.pad) + " is too narrow for" + troubles::kNarrowPad;
    return std::string("no pad is wide enough for") + troubles::kNarrowPad;
}

double hop_time_s(const Scenario& model, const State& state, const Aim& aim) {
    const Terrain& terrain = *model.terrain;
    const Handling handling(model, state);
    const double sideways_mps2 = kComfortableSidewaysShare * handling.sideways_mps2();
    const double stop_x_m = state.position_m.x + handling.stopping_distance_m(state.velocity_mps.x);
    const double gap_m = terrain.offset_m(stop_x_m, aim.x_m);
    const double climb_m =
        terrain.highest_m(stop_x_m, stop_x_m + gap_m) + model.vehicle.center_height_m - state.position_m.y;
    // From rest to rest over a distance d, at an acceleration a each way, takes 2·√(d/a).
    return std::abs(state.velocity_mps.x) / sideways_mps2 + 2 * std::sqrt(std::abs(gap_m) / sideways_mps2) +
           2 * std::sqrt(std::max(climb_m, 0.0) / std::min(sideways_mps2, handling.climb_mps2()));
}

std::optional<Aim> quickest_hop(const Scenario& model, const State& state, const std::vector<Aim>& aims) {
    const auto quickest = std::min_element(aims.begin(), aims.end(), [&](const Aim& a, const Aim& b) {
        return hop_time_s(model, state, a) < hop_time_s(model, state, b);
    });
    return quickest == aims.end() ? std::nullopt : std::optional(*quickest);
}

}  // namespace lander
