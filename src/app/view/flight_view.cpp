#include "app/view/flight_view.hpp"

#include <utility>

#include "app/view/lab_view.hpp"
#include "app/view/plan_view.hpp"
#include "app/view/words.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/aim.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander {

void FlightWatcher::direct(const Flight& flight, bool is_wanted, std::optional<int> pad) {
    if (!is_wanted || flight.ended() || !is_person(flight.pilot().name())) return director_.reset();
    const double time_s = flight.state().time_s;
    const std::pair changes(has_lost_thrust(flight.scenario().faults, time_s), flight.state().has_staged);
    if (std::exchange(directed_changes_, changes) != changes || !director_ || director_->asked_pad() != pad)
        director_.emplace(with_announced_faults(flight.scenario(), time_s), flight.believed_state(), pad);
}

const PilotStatus& FlightWatcher::status(const Flight& flight) const {
    return director_ && !flight.ended() && is_person(flight.pilot().name()) ? director_->status()
                                                                            : flight.pilot().status();
}

void FlightWatcher::tick(Flight& flight) {
    before_tick(flight);
    flight.tick();
}

void FlightWatcher::before_tick(const Flight& flight) {
    if (flight.ended()) return;
    previous_ = flight.state();
    trail_.add(flight.scenario(), previous_);
    if (director_) director_->watch(flight.believed_state());
}

FlightView FlightWatcher::view(const Flight& flight, double share, double since_end_s) const {
    const PilotStatus& status = this->status(flight);
    FlightView view;
    view.pilot = flight.pilot().name();
    const PilotStatus& own = flight.pilot().status();
    view.phase = own.phase_name.empty() ? std::string(phase_words(own.phase)) : printable(own.phase_name);
    view.command = flight.command();
    view.summary = flight.summary();
    view.trouble = view.summary ? "" : trouble_words(*flight.scenario().terrain, status.trouble);
    if (director_ && !view.summary) view.directed = director_->command();
    if (const auto* person = dynamic_cast<const ManualPilot*>(&flight.pilot()))
        view.held_rate_mps = person->held_rate_mps();

    Scene& scene = view.scene;
    scene.scenario = &flight.scenario();
    scene.state = view.summary ? flight.state() : blend(previous_, flight.state(), share);
    scene.target_pad = status.target_pad ? status.target_pad : likely_pad(flight.scenario(), scene.state);
    scene.trail = trail_.points();
    scene.since_contact_s = view.summary ? since_end_s : 0;
    scene.cutoff_thrust_n = previous_.actuation.thrust_n;
    if (const std::optional<State>& parting = flight.state_at_staging())
        scene.leave_behind(flight.record().scenario, *parting);
    if (status.site_x_m && !view.summary) {
        const double x_m =
            scene.lander_m().x + scene.scenario->terrain->offset_m(scene.state.position_m.x, *status.site_x_m);
        view.site_m = {x_m, scene.scenario->terrain->height_m(x_m)};
        if (!status.target_pad) view.marks.push_back({*view.site_m, "site", Tone::Good, WorldMark::Shape::Cross});
    }
    show_plan(view, status);
    LabFigures lab{std::nullopt, flight.thruster_tally(), {own.signals.begin(), own.signals.end()}};
    if (const InertialNavigator* navigator = flight.inertial_navigator()) lab.navigation = navigator->navigation();
    show_lab(view, flight.state(), lab);
    if (view.directed && view.directed->translate != glm::dvec2(0))
        view.cue = {jets_words(view.directed->translate), Tone::Accent};
    if (view.summary) ending_.show_in(view, view.summary->outcome == Outcome::Crashed);
    return view;
}

std::optional<int> likely_pad(const Scenario& scenario, const State& state, std::optional<int> taken) {
    if ((has_target(scenario) || scenario.goal.periapsis_m) && (!can_stage(scenario, state) || state.gear.has_landed))
        return std::nullopt;
    State heading = state;
    if (has_ended(state)) heading.velocity_mps = {0, 0};
    std::vector<Aim> aims = possible_aims(scenario, heading);
    std::erase_if(aims, [&](const Aim& aim) { return aim.pad == taken; });
    const std::optional<Aim> aim = quickest_hop(scenario, heading, aims);
    return aim ? std::optional(aim->pad) : std::nullopt;
}

}  // namespace lander
