// A flight being flown, with its panels and its debrief.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/hud/medals.hpp"
#include "app/panels/debrief.hpp"
#include "app/panels/dialogs.hpp"
#include "app/panels/search_panel.hpp"
#include "app/panels/start_card.hpp"
#include "app/panels/strip_charts.hpp"
#include "app/panels/tuning_panel.hpp"
#include "app/screens/screen.hpp"
#include "app/session/mission_attempt.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kCaptionTime_s = 8;  // long enough to read two sentences, and gone before the landing

class FlightScreen final : public Screen {
public:
    FlightScreen(Host& host, std::unique_ptr<Session> session, FlightMode mode)
        : host_(host),
          session_(std::move(session)),
          mission_(read_mission(session_->settings())),
          mode_(mode),
          caption_(mission_ && !is_waiting(mode) ? mission_->briefing : ""),
          charts_in_debrief_(!mission_) {
        begin_attempt();
    }
    FlightScreen(const FlightScreen&) = delete;
    FlightScreen& operator=(const FlightScreen&) = delete;
    ~FlightScreen() override { session_->stop(); }

    void act(Action action, const Intent& intent) override {
        if (is_waiting(mode_) && is_start_action(host_, action)) return on(FlightEvent::Start);
        switch (action) {
            case Action::Vertical: return engage("vertical", intent);
            case Action::Simplex: return engage("simplex", intent);
            case Action::Hold: return engage("hold", intent);
            case Action::Optimal: return engage("optimal", intent);
            case Action::Rendezvous:
                if (!has_target(flight().scenario())) return host_.notify("There is no target to meet in this flight");
                return engage("rendezvous", intent);
            case Action::PreviousPad: return step_pad(-1);
            case Action::NextPad: return step_pad(1);
            case Action::Pause: return on(FlightEvent::TogglePause);
            case Action::Restart: session_->restart(); return begin_flight();
            case Action::NewTerrain: return mission_ ? next_mission() : new_terrain();
            case Action::Charts: return toggle(flight().ended() ? charts_in_debrief_ : charts_in_flight_);
            case Action::Search: return toggle_tool(Tool::Search);
            case Action::Tuning: return toggle_tool(Tool::Tuning);
            case Action::Kick: return kick();
            case Action::SaveScenario: return save_tuned_scenario();
            case Action::Save: return save_flight_data();
            case Action::Report: return write_report();
            default: return;
        }
    }

    void take_report(const PanelReport& report) override {
        start_card_share_ = report.start_card_share.value_or(start_card_share_);
        debrief_share_ = report.debrief_share.value_or(debrief_share_);
        spreadsheet_csv_ = report.spreadsheet_csv.value_or(spreadsheet_csv_);
        tunes_yaw_ = report.tunes_yaw.value_or(tunes_yaw_);
        pointed_time_s_ = report.pointed_time_s;
        if (report.gains) session_->bench().set_gains(*report.gains);
    }

    void update(const Intent& intent, double elapsed_s, bool frozen) override {
        const bool has_new_touch = intent.has_new_touch(std::exchange(last_touched_, intent.touched));
        if (has_new_touch && !frozen) on(FlightEvent::Start);
        warp_note_.reset();
        reach_.update(flight());
        if (frozen || !is_running(mode_)) {
            session_->idle();
        } else if (flight().ended()) {
            linger(intent, elapsed_s);
        } else {
            fly(intent, elapsed_s);
        }
        if (flight().ended()) on(FlightEvent::End);
        if (tool_ == Tool::Search && !frozen) search_panel_.update(flight().pilot().status().search);
        if (shows_charts() && !flight().ended()) charts_.set_latest(flight().rows());
    }

    FlightView view() const override {
        FlightView view = session_->view();
        view.paused = is_paused(mode_);
        view.warp_note = warp_note_;
        if (!view.summary) view.reach = reach_.latest();
        Covered& covered = view.scene.covered;
        if (shows_charts()) covered.bottom = StripCharts::kCoveredShare;
        if (is_waiting(mode_)) covered.bottom = start_card_share_;
        if (shows_debrief()) covered.top = debrief_share_;
        if (tool_ != Tool::None) covered.left = kToolPanelShare;
        show_assists(view, assists());
        if (attempt_ && host_.profile().preferences().ghost) attempt_->add_ghost(view.scene);
        if (!view.summary && view.wall_s < kCaptionTime_s) view.caption = caption_;
        if (!is_waiting(mode_)) view.hint = hint();
        return view;
    }

    void draw_panels(const Canvas& canvas, PanelReport& report) const override {
        if (is_waiting(mode_)) report.start_card_share = draw_start_card(canvas, start_card());
        if (tool_ == Tool::Search) search_panel_.draw(canvas);
        if (tool_ == Tool::Tuning) draw_tuning_panel(canvas, session_->bench(), flight(), tunes_yaw_, report);
        const std::optional<Summary>& summary = flight().summary();
        if (summary && shows_debrief()) {
            draw_debrief(canvas, *summary, flight().scenario(), debrief_, spreadsheet_csv_, report);
        }
        if (shows_charts()) {
            begin_bottom_panel(canvas);
            report.pointed_time_s = charts_.draw(canvas, flight().rows(), summary ? pointed_time_s_ : std::nullopt);
            ImGui::End();
        }
    }

    void choose_pad(int pad) override { session_->choose_pad(pad); }

    Help help() const override { return flight_help(host_.hints(), flight().scenario(), flight().state().tick == 0); }

    std::optional<Summary> ending() const override { return flight().summary(); }

private:
    enum class Tool { None, Search, Tuning };

    const Flight& flight() const { return session_->flight(); }
    static void toggle(bool& shown) { shown = !shown; }
    void toggle_tool(Tool tool) { tool_ = tool_ == tool ? Tool::None : tool; }

    void on(FlightEvent event) { mode_ = next_mode(mode_, event); }
    bool shows_debrief() const { return mode_ == FlightMode::Debrief && tool_ == Tool::None; }
    bool shows_charts() const {
        return flight().ended() ? mode_ == FlightMode::Debrief && charts_in_debrief_ : charts_in_flight_;
    }

    void fly(const Intent& intent, double elapsed_s) {
        Intent assisted = intent;
        assisted.controls = assists().applied_to(intent.controls);
        const Warp warp = intent.warp ? time_warp(host_.view_radius_m(), outlook_of(flight()), host_.turbo()) : Warp{};
        if (intent.warp) warp_note_ = warp.held_back_by;
        session_->advance(assisted, elapsed_s, host_.turbo() * warp.factor);
        if (!attempt_) return;
        attempt_->note(aid_now());
        if (flight().ended()) debrief_.result = attempt_->finish(flight());
    }

    /// After the end, while the dust settles.
    void linger(const Intent& intent, double elapsed_s) {
        session_->advance(intent, elapsed_s, 1);
        since_end_s_ += elapsed_s;
        if (mode_ == FlightMode::Ended && since_end_s_ > kDebriefDelay_s) open_debrief();
    }

    void open_debrief() {
        on(FlightEvent::DebriefDue);
        tool_ = Tool::None;  // it would hide the verdict, and can be opened again
        charts_.set_rows(flight().rows());
        if (const std::optional<Summary>& summary = flight().summary())
            debrief_.fuel = compare_with_plan(flight().scenario(), *summary);
        if (debrief_.log.empty() && !flight().log_path().empty())
            debrief_.log = "Logged to " + flight().log_path().string();
    }

    const Assists& assists() const { return host_.profile().preferences().assists; }

    /// Slow motion and retuned thrusters are help too.
    Aid aid_now() const {
        const std::vector<Handover>& pilots = flight().record().pilots;
        if (std::ranges::any_of(pilots, [](const Handover& each) { return !is_person(each.pilot); }))
            return Aid::Autopilot;
        return assists().helps() || host_.turbo() < 1 || session_->bench().gains() ? Aid::Assisted : Aid::Unaided;
    }

    std::string hint() const {
        if (flight().ended()) {
            return host_.hints().line({{{Action::Restart}, "start over"},
                                       {{Action::NewTerrain}, mission_ ? "next mission" : "new terrain"},
                                       {{Action::Save}, "save"},
                                       {{Action::Report}, "report"},
                                       {{Action::Charts}, "charts"},
                                       {{Action::Menu}, "menu"}});
        }
        return host_.hints().line(
            {{kThrottleActions, assists().rate_hold ? "set the rate" : "throttle"},
             {kTurnActions, "turn"},
             mission_ ? Hint{{Action::Restart}, "restart"} : Hint{{usual_autopilot()}, "autopilot"},
             {{Action::Help}, "help"}});
    }

    StartCard start_card() const {
        const Hints hints = host_.hints();
        StartCard card{mission_ ? mission_->title : "Free flight",
                       {{mission_ ? mission_->briefing : goal_text(flight().scenario())}},
                       hints.to_start() + " to start"};
        card.lines.push_back({limits_text(flight().scenario()), ink::kDim});
        if (attempt_) {
            const std::int64_t best = best_by_hand(attempt_->bests());
            card.lines.push_back(
                {medal_scores_text(attempt_->mission()) + (best > 0 ? fmt::format("  ·  Best: {}", best) : ""),
                 ink::kDim});
        }
        card.lines.push_back({hints.line({{kThrottleActions, assists().rate_hold ? "set the rate" : "throttle"},
                                          {kTurnActions, "turn"}}),
                              ink::kAccent});
        card.lines.push_back(
            {hints.line({{{Action::RateHold}, assists().rate_hold ? "stop holding" : "hold my descent rate"},
                         {{Action::LevelOut}, assists().level_out ? "stop levelling" : "keep me level"}}),
             ink::kAccent});
        return card;
    }

    void engage(std::string_view autopilot, const Intent& intent) {
        session_->engage(autopilot, intent);
        host_.release_mouse();
        on(FlightEvent::Start);
    }

    void step_pad(int step) {
        const auto count = static_cast<int>(flight().scenario().terrain->pads().size());
        // From the last one asked for, so that a pad that is out of reach can be stepped past.
        const int from = session_->chosen_pad().value_or(session_->view().scene.target_pad.value_or(0));
        if (count > 0) choose_pad((from + step + count) % count);
    }

    /// The autopilot that suits the flight.
    Action usual_autopilot() const {
        if (has_target(flight().scenario())) return Action::Rendezvous;
        return flight().scenario().world.is_round() ? Action::Optimal : Action::Simplex;
    }

    void new_terrain() {
        session_->new_terrain();
        begin_flight();
    }

    void next_mission() {
        const std::vector<Mission>& missions = host_.profile().missions();
        const auto here = std::ranges::find(missions, attempt_ ? attempt_->mission().title : "", &Mission::title);
        if (here == missions.end() || here + 1 == missions.end()) return host_.request(Action::Menu);
        start_flight(host_, (here + 1)->settings);
    }

    void begin_attempt() {
        if (!mission_) return;
        attempt_.emplace(*mission_, *flight().scenario().terrain, host_.profile().scores(),
                         host_.session_options().logging.warn);
    }

    void begin_flight() {
        host_.cut();
        begin_attempt();
        on(FlightEvent::Restart);
        since_end_s_ = 0;
        caption_.clear();
        debrief_ = {};
        search_panel_ = {};
        reach_ = {};
    }

    void kick() {
        if (tool_ == Tool::Tuning) session_->bench().kick(flight(), tunes_yaw_);
    }

    void save_tuned_scenario() {
        Scenario scenario = flight().scenario();
        scenario.attitude.gains = session_->bench().gains().value_or(scenario.attitude.gains);
        const Path path = new_output_path("scenarios", utc_now(), {".toml", ".ter", ".scenery"});
        save_scenario(path, scenario);
        host_.notify("Saved " + path.string());
    }

    void save_flight_data() {
        if (!flight().ended()) return;
        const Path path = new_output_path("saved", flight().record().started_utc, {".csv", ".json"});
        save_flight(path, flight().rows(), flight().record(),
                    spreadsheet_csv_ ? CsvDialect::SemicolonsAndCommas : CsvDialect::CommasAndPoints);
        debrief_.log = "Saved as " + path.string();
    }

    void write_report() {
        if (flight().ended()) {
            debrief_.report = "Report: " + report_on({"flight", {flight().rows(), {}}, flight().record(), {}}).string();
        }
    }

    Host& host_;
    std::unique_ptr<Session> session_;
    std::optional<Mission> mission_;
    std::optional<MissionAttempt> attempt_;
    FlightMode mode_;
    double since_end_s_ = 0;
    unsigned last_touched_ = kEveryTouch;
    std::string caption_;  ///< The mission's text, for a first attempt that had no start card to show it.
    std::optional<std::string_view> warp_note_;
    ReachWatcher reach_;
    DebriefDetails debrief_;

    // What the player has switched on. Each lasts through changes of mode, and through a restart.
    Tool tool_ = Tool::None;
    bool charts_in_flight_ = false;
    bool charts_in_debrief_;
    bool tunes_yaw_ = false;
    bool spreadsheet_csv_ = false;

    StripCharts charts_;
    SearchPanel search_panel_;
    std::optional<double> pointed_time_s_;
    // In picture heights. These are guesses until each has been drawn.
    double start_card_share_ = 0.35;
    double debrief_share_ = 0.3;
};

}  // namespace

std::unique_ptr<Screen> make_flight_screen(Host& host, std::unique_ptr<Session> session, FlightMode mode) {
    return std::make_unique<FlightScreen>(host, std::move(session), mode);
}

}  // namespace lander
