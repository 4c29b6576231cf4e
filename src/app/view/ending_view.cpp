#include <glm/geometric.hpp>

#include <algorithm>

#include "app/view/flight_view.hpp"
#include "lander/sim/legs.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kShattering_mps = 12;
constexpr double kAftermathPeriod_s = 0.02;

}  // namespace

void EndingView::show_in(FlightView& view, bool has_crashed) const {
    Scene& scene = view.scene;
    const Scenario& scenario = *scene.scenario;
    State& state = scene.state;
    if (!has_ended(state) && !has_crashed) {
        scene.since_contact_s = 0;
        return;
    }
    view.believed.reset();
    if (!has_ended(state)) {  // into another lander
        scene.crashed = true;
        state.contact = Contact::Hull;
        state.actuation = {};
        return;
    }
    const double speed_mps =
        has_met_target(state) ? target_from(scenario, state).speed_mps() : glm::length(state.velocity_mps);
    scene.crashed = has_crashed && speed_mps > kShattering_mps;
    if (scene.crashed || !has_ended_on_ground(state)) return;

    if (aftermath_.empty()) aftermath_ = aftermath_of(scenario, state, !has_crashed, kAftermathPeriod_s);
    view.believed = state;
    const double place =
        std::clamp(scene.since_contact_s / kAftermathPeriod_s, 0.0, static_cast<double>(aftermath_.size() - 1));
    const auto index = static_cast<std::size_t>(place);
    state = blend(aftermath_[index], aftermath_[std::min(index + 1, aftermath_.size() - 1)],
                  place - static_cast<double>(index));
}

}  // namespace lander
