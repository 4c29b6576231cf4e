#include "app/screens/flight_mode.hpp"

#include <algorithm>

#include "app/session/pacing.hpp"

namespace lander {
namespace {

constexpr int kCounts = 3;
constexpr double kCount_s = 0.6;         // in all, long enough to find the keys, and too short to resent
constexpr double kDebriefDelay_s = 0.7;  // lets the touchdown be seen

}  // namespace

FlightMode next_mode(FlightMode mode, FlightEvent event) {
    using enum FlightMode;
    switch (event) {
        case FlightEvent::Start:
            if (mode == Waiting || mode == Countdown) return Flying;
            break;
        case FlightEvent::TogglePause:
            if (mode == Flying || mode == Countdown) return Paused;
            [[fallthrough]];
        case FlightEvent::Resume:
            if (mode == Paused) return Flying;
            break;
        case FlightEvent::Close:
            if (mode == Waiting || mode == Countdown) return Paused;  // since to close these is no wish to fall
            if (mode == Paused) return Flying;
            if (mode == Debrief || mode == Ended) return Aftermath;
            break;
        case FlightEvent::End:
            if (mode == Flying) return Ended;
            break;
        case FlightEvent::DebriefDue:
            if (mode == Ended || mode == Aftermath) return Debrief;
            break;
        case FlightEvent::Restart: return mode == Waiting ? Waiting : Countdown;
    }
    return mode;
}

bool FlightProgress::is_running() const {
    return !is(FlightMode::Waiting) && !is(FlightMode::Countdown) && !is(FlightMode::Paused);
}

void FlightProgress::on(FlightEvent event) {
    const FlightMode before = std::exchange(mode_, next_mode(mode_, event));
    if (mode_ != before || event == FlightEvent::Restart) time_in_mode_s_ = 0;
}

bool FlightProgress::take(Action action, const Hints& hints) {
    // Space is the key that people press to go on, so on a card it is no autopilot's.
    const bool goes_on = hints.means(action, Action::TakeOver);
    const bool is_held_back = is(FlightMode::Waiting) || is(FlightMode::Countdown);
    if (is_held_back && (goes_on || action == Action::Vertical)) {
        on(FlightEvent::Start);
    } else if (is(FlightMode::Aftermath) && goes_on) {
        on(FlightEvent::DebriefDue);
    } else if (action == Action::Pause) {
        on(FlightEvent::TogglePause);
    } else {
        return false;
    }
    return true;
}

void FlightProgress::update(const Intent& intent, double elapsed_s, bool frozen) {
    const unsigned touched_before = std::exchange(last_touched_, intent.touched);
    if (frozen) return;
    time_in_mode_s_ += std::min(elapsed_s, kLongestFrame_s);
    if (is(FlightMode::Waiting) && intent.has_new_touch(touched_before, kMainTouches)) on(FlightEvent::Start);
    if (is(FlightMode::Countdown) && (intent.has_new_touch(touched_before) || time_in_mode_s_ >= kCounts * kCount_s)) {
        on(FlightEvent::Start);
    }
    if (is(FlightMode::Ended) && time_in_mode_s_ > kDebriefDelay_s) on(FlightEvent::DebriefDue);
}

void FlightProgress::show_in(FlightView& view, const Hints& hints) const {
    view.paused = is(FlightMode::Paused);
    if (view.paused) view.hint = hints.line({{{Action::Pause}, "go on"}, {{Action::Menu}, "menu"}});
    if (is(FlightMode::Countdown)) view.countdown = std::max(kCounts - static_cast<int>(time_in_mode_s_ / kCount_s), 1);
}

void PanelShares::take(const PanelReport& report) {
    start_card = report.start_card_share.value_or(start_card);
    debrief = report.debrief_share.value_or(debrief);
}

void PanelShares::cover(Covered& covered, const FlightProgress& progress) const {
    if (progress.is(FlightMode::Waiting)) covered.bottom = start_card;
    if (progress.is(FlightMode::Debrief)) covered.top = debrief;
}

}  // namespace lander
