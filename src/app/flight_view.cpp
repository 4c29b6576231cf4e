#include "lander/app/flight_view.hpp"

#include "lander/pilots/aim.hpp"

namespace lander {

void FlightWatcher::tick(Flight& flight) {
    if (flight.ended()) return;
    previous_ = flight.state();
    trail_.add(flight.scenario(), previous_);
    flight.tick();
}

FlightView FlightWatcher::view(const Flight& flight, double share, double since_end_s) const {
    const PilotStatus& status = flight.pilot().status();
    FlightView view;
    view.pilot = flight.pilot().name();
    view.phase = status.phase;
    view.command = flight.command();
    view.summary = flight.summary();
    view.trouble = view.summary ? "" : status.trouble;

    Scene& scene = view.scene;
    scene.scenario = &flight.scenario();
    scene.state = view.summary ? flight.state() : blend(previous_, flight.state(), share);
    scene.target_pad = status.target_pad ? status.target_pad : likely_pad(flight.scenario(), scene.state);
    scene.trail = trail_.points();
    scene.crashed = view.summary && view.summary->outcome == Outcome::Crashed;
    scene.since_contact_s = scene.state.contact != Contact::None ? since_end_s : 0;
    scene.cutoff_thrust_n = previous_.actuation.thrust_n;
    return view;
}

std::optional<int> likely_pad(const Scenario& scenario, const State& state) {
    State heading = state;
    if (state.contact != Contact::None) heading.velocity_mps = {0, 0};
    const std::optional<Aim> aim = quickest_hop(scenario, heading, possible_aims(scenario, heading));
    return aim ? std::optional(aim->pad) : std::nullopt;
}

}  // namespace lander
