#include "app/screens/live_flight.hpp"

#include <algorithm>

#include "lander/pilots/roster.hpp"
#include "lander/sim/staging.hpp"

namespace lander {

LiveFlight::LiveFlight(Host& host, std::unique_ptr<Session> session, FlightMode mode)
    : host_(host), session_(std::move(session)), progress_(mode) {}

bool LiveFlight::take(Action action) {
    if (action != Action::PreviousPad && action != Action::NextPad) return progress_.take(action, host_.hints());
    step_pad(action == Action::NextPad ? 1 : -1);
    return true;
}

void LiveFlight::step_pad(int step) {
    if (flight().pilot().status().site_x_m) {
        if (!session_->redesignate(step)) host_.notify("The site cannot be moved that way now");
        return;
    }
    const auto count = static_cast<int>(flight().scenario().terrain->pads().size());
    // From the last one asked for, so that a pad that is out of reach can be stepped past.
    const int from = session_->chosen_pad().value_or(session_->view().scene.target_pad.value_or(0));
    if (count > 0) session_->choose_pad((from + step + count) % count);
}

bool LiveFlight::update(const Intent& intent, double elapsed_s, bool frozen) {
    progress_.update(intent, elapsed_s, frozen);
    warp_note_.reset();
    reach_.update(flight());
    session_->set_director(assists().director);
    const bool had_ended = flight().ended();
    if (frozen || !progress_.is_running()) {
        session_->idle();
    } else if (had_ended) {
        session_->advance(intent, elapsed_s, 1);  // while the dust settles
    } else {
        fly(intent, elapsed_s);
    }
    if (flight().ended()) progress_.on(FlightEvent::End);
    return flight().ended() && !had_ended;
}

void LiveFlight::fly(const Intent& intent, double elapsed_s) {
    Intent assisted = intent;
    assisted.controls = assists().applied_to(intent.controls);
    const Warp warp = intent.warp ? time_warp(host_.view_radius_m(), session_->outlook(), host_.turbo()) : Warp{};
    if (intent.warp) warp_note_ = warp.held_back_by;
    session_->advance(assisted, elapsed_s, host_.turbo() * warp.factor);

    help_used_.note(assists());
    if (host_.turbo() < 1) help_used_.note("slow motion");
    if (session_->bench().gains()) help_used_.note("retuned thrusters");
    if (std::ranges::any_of(flight().record().pilots, [](const Handover& each) { return !is_person(each.pilot); })) {
        help_used_.note_autopilot();
    }
}

void LiveFlight::begin_again() {
    host_.cut();
    progress_.on(FlightEvent::Restart);
    // An autopilot needs no time to find the keys.
    if (progress_.is(FlightMode::Countdown) && !is_person(flight().pilot().name())) progress_.on(FlightEvent::Start);
    help_used_ = {};
    reach_ = {};
}

FlightView LiveFlight::view(const std::string& hint) const {
    FlightView view = session_->view();
    if (!progress_.is(FlightMode::Waiting)) view.hint = hint;
    progress_.show_in(view, host_.hints());
    view.warp_note = warp_note_;
    if (!view.summary) view.reach = reach_.latest();
    show_assists(view, assists());
    return view;
}

std::vector<Hint> LiveFlight::control_hints() const {
    const Scenario& scenario = flight().scenario();
    // A touch screen's lever only ever sets the throttle itself.
    const std::vector<Action> rate_actions = host_.hints().device() == Device::Touch
                                                 ? std::vector{Action::ThrottleUp, Action::ThrottleDown}
                                                 : kThrottleActions;
    if (flight().pilot().status().phase_name == "P66" || (scenario.pilot.rate_clicks && flight().state().tick == 0)) {
        const bool is_on_pad = host_.hints().device() == Device::Gamepad;
        return {{is_on_pad ? std::vector{Action::PushForward, Action::PushBack} : rate_actions, "click the rate"},
                {kTurnActions, "lean"}};
    }
    if (scenario.limits.translation && !can_stage(scenario, flight().state()))
        return {{kThrottleActions, "engine"}, {kTurnActions, "turn"}, {{Action::Afterburner}, "held: jets"}};
    return {assists().rate_hold ? Hint{rate_actions, "set the rate"} : Hint{kThrottleActions, "throttle"},
            {kTurnActions, "turn"}};
}

}  // namespace lander
