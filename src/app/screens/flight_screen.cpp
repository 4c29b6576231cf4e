// A flight being flown, with its panels and its debrief.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/hud/medals.hpp"
#include "app/panels/debrief.hpp"
#include "app/panels/dialogs.hpp"
#include "app/panels/faults_panel.hpp"
#include "app/panels/search_panel.hpp"
#include "app/panels/start_card.hpp"
#include "app/panels/strip_charts.hpp"
#include "app/panels/tuning_panel.hpp"
#include "app/screens/live_flight.hpp"
#include "app/session/mission_attempt.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kCaptionTime_s = 8;  // long enough to read two sentences, and gone before the landing
constexpr double kRetry_s = 10;

/// The key of the autopilot that suits a flight.
Hint autopilot_hint(const Scenario& scenario) {
    if (scenario.ascent.is_fitted()) return {{Action::Apollo}, "autopilot"};
    const Action lands = scenario.world.is_round() ? Action::Optimal : Action::Simplex;
    return {{has_target(scenario) ? Action::Rendezvous : lands}, "autopilot"};
}

class FlightScreen final : public Screen {
public:
    FlightScreen(Host& host, std::unique_ptr<Session> session, FlightMode mode)
        : host_(host),
          live_(host, std::move(session), mode),
          mission_(read_mission(live_.session().settings())),
          charts_in_debrief_(!mission_),
          tuning_view_{.shows_phase_plane = flight().scenario().attitude.law == AttitudeLaw::PhasePlane},
          fault_sizes_(usual_fault_sizes(flight().scenario().vehicle)) {
        if (mission_ && mode == FlightMode::Flying && is_person(flight().pilot().name())) caption_ = mission_->briefing;
        begin_attempt();
        aim_at_mission_pad();
    }

    void act(Action action, const Intent& intent) override {
        if (live_.take(action)) return;
        if (flight().ended()) {
            const Hints hints = host_.hints();
            if (hints.means(action, Action::Replay)) return host_.show_over(make_replay_screen(host_, stored_flight()));
            if (hints.means(action, Action::Retry)) return retry();
            if (hints.means(action, Action::TakeOver) && shows_debrief()) action = debrief_.next_step();
        }
        // A touch screen has one button for whichever autopilot suits the flight.
        if (action == Action::Simplex && host_.hints().device() == Device::Touch)
            action = autopilot_hint(flight().scenario()).actions.front();
        switch (action) {
            case Action::Vertical: return has_apollo_buttons() ? session().stage() : engage("vertical", intent);
            case Action::Simplex: return engage(has_apollo_buttons() ? "apollo" : "simplex", intent);
            case Action::Apollo: return engage("apollo", intent);
            case Action::Stage:
                if (!can_stage(flight().scenario(), flight().state()))
                    return host_.notify("This lander has no stage to leave behind");
                return session().stage();
            case Action::Hold: return engage("hold", intent);
            case Action::Optimal: return engage("optimal", intent);
            case Action::Rendezvous:
                if (!has_target(flight().scenario())) return host_.notify("There is no target to meet in this flight");
                return engage("rendezvous", intent);
            case Action::Restart: return restart();
            case Action::NewTerrain: return mission_ ? next_mission() : new_terrain();
            case Action::Charts: return toggle(flight().ended() ? charts_in_debrief_ : charts_in_flight_);
            case Action::Search: return toggle_tool(Tool::Search);
            case Action::Tuning: return toggle_tool(Tool::Tuning);
            case Action::Faults: return toggle_tool(Tool::Faults);
            case Action::Kick: return kick();
            case Action::SaveScenario: return save_tuned_scenario();
            case Action::Save: return save_flight_data();
            case Action::Report: return write_report();
            default: return;
        }
    }

    void take_report(const PanelReport& report) override {
        shares_.take(report);
        tuning_view_ = {report.tunes_yaw.value_or(tuning_view_.on_yaw),
                        report.shows_phase_plane.value_or(tuning_view_.shows_phase_plane)};
        fault_sizes_ = report.fault_sizes.value_or(fault_sizes_);
        if (report.fault_set_off) session().set_off(*report.fault_set_off, fault_sizes_);
        pointed_time_s_ = report.pointed_time_s;
        if (report.gains) session().bench().set_gains(*report.gains);
    }

    void update(const Intent& intent, double elapsed_s, bool frozen) override {
        if (live_.update(intent, elapsed_s, frozen)) prepare_debrief();
        if (tool_ == Tool::Search && !frozen) search_panel_.update(flight().pilot().status().search);
        if (shows_charts() && !flight().ended()) charts_.set_latest(flight().rows());
    }

    FlightView view() const override {
        FlightView view = live_.view(hint());
        Covered& covered = view.scene.covered;
        if (shows_charts()) covered.bottom = StripCharts::kCoveredShare;
        if (is(FlightMode::Waiting) || shows_debrief()) shares_.cover(covered, live_.progress());
        if (tool_ != Tool::None) covered.left = kToolPanelShare;
        if (mission_) view.title = mission_->title;
        if (attempt_ && host_.profile().preferences().ghost) attempt_->add_ghost(view.scene);
        if (!view.summary && view.wall_s < kCaptionTime_s) view.caption = caption_;
        return view;
    }

    void draw_panels(const Canvas& canvas, PanelReport& report) const override {
        const Hints hints = host_.hints();
        if (is(FlightMode::Waiting)) report.start_card_share = draw_start_card(canvas, start_card());
        if (tool_ == Tool::Search) search_panel_.draw(canvas, hints);
        if (tool_ == Tool::Tuning)
            draw_tuning_panel(canvas, live_.session().bench(), flight(), tuning_view_, hints, report);
        if (tool_ == Tool::Faults) draw_faults_panel(canvas, flight(), fault_sizes_, report);
        if (shows_debrief()) draw_debrief(canvas, flight(), debrief_, hints, report);
        if (shows_charts()) {
            begin_bottom_panel(canvas);
            report.pointed_time_s =
                charts_.draw(canvas, flight().rows(), flight().ended() ? pointed_time_s_ : std::nullopt);
            ImGui::End();
        }
    }

    bool has_something_open() const override {
        return tool_ != Tool::None || shows_charts() || live_.progress().has_something_open();
    }

    void close() override {
        if (tool_ != Tool::None) {
            tool_ = Tool::None;
        } else if (shows_charts() && !flight().ended()) {
            charts_in_flight_ = false;
        } else {
            live_.progress().on(FlightEvent::Close);
        }
    }

    void resume() override { live_.progress().on(FlightEvent::Resume); }
    void choose_pad(int pad) override { session().choose_pad(pad); }
    Help help(const Hints& hints) const override { return flight_help(hints, flight().scenario()); }
    std::optional<Summary> ending() const override { return flight().summary(); }

    std::optional<GameStart> start() const override {
        const std::optional<Settings>& settings = live_.session().loaded_settings();
        return settings ? std::optional(GameStart{*settings}) : std::nullopt;
    }

private:
    enum class Tool { None, Search, Tuning, Faults };

    Session& session() { return live_.session(); }
    const Flight& flight() const { return live_.flight(); }
    bool is(FlightMode mode) const { return live_.progress().is(mode); }
    /// A gamepad has no buttons to spare, so with a lander of two stages its A and X stand for Apollo's.
    bool has_apollo_buttons() const {
        return flight().scenario().ascent.is_fitted() && host_.hints().device() == Device::Gamepad;
    }
    static void toggle(bool& shown) { shown = !shown; }
    void toggle_tool(Tool tool) { tool_ = tool_ == tool ? Tool::None : tool; }

    bool shows_debrief() const { return is(FlightMode::Debrief) && tool_ == Tool::None; }
    bool shows_charts() const {
        return flight().ended() ? is(FlightMode::Debrief) && charts_in_debrief_ : charts_in_flight_;
    }

    void prepare_debrief() {
        tool_ = Tool::None;  // it would hide the verdict, and can be opened again
        charts_.set_rows(flight().rows());
        debrief_ = debrief_of(flight());
        debrief_.is_mission = mission_.has_value();
        if (attempt_) debrief_.result = attempt_->finish(flight(), live_.help_used());
    }

    std::string hint() const {
        std::vector<Hint> hints = live_.control_hints();
        if (flight().ended()) {
            hints = {{{Action::Charts}, "charts"}, {{Action::Menu}, "menu"}};
            if (is(FlightMode::Aftermath))
                hints = {{{Action::TakeOver}, "debrief"}, {{Action::Restart}, "start over"}, hints[1]};
        } else if (is_automatic(flight().pilot().name())) {
            hints = {{kThrottleActions, "take over"},
                     {{Action::Camera}, "camera"},
                     {{Action::Warp}, "hurry"},
                     {{Action::Menu}, "menu"}};
            if (flight().pilot().status().phase_name == "P64")
                hints[2] = {{Action::PreviousPad, Action::NextPad}, "move the site"};
        } else {
            hints.push_back(mission_ ? Hint{{Action::Restart}, "restart"} : autopilot_hint(flight().scenario()));
            hints.push_back({{Action::Help}, "help"});
        }
        return host_.hints().line(hints);
    }

    StartCard start_card() const {
        const Hints hints = host_.hints();
        const Scenario& scenario = flight().scenario();
        const Assists& assists = host_.profile().preferences().assists;
        StartCard card{
            mission_ ? mission_->title : "Free flight",
            {{mission_ ? mission_->briefing : goal_text(scenario)}, {limits_text(scenario), ink::kDim}},
            hints.to_start() + (is_person(flight().pilot().name()) ? " to start" : " to watch the autopilot")};
        if (attempt_) {
            const std::int64_t best = best_by_hand(attempt_->bests());
            card.lines.push_back(
                {medal_scores_text(attempt_->mission()) + (best > 0 ? fmt::format("  ·  Best: {}", best) : ""),
                 ink::kDim});
        }
        card.lines.push_back({hints.line(live_.control_hints()), ink::kAccent});
        std::vector<Hint> helps{{{Action::RateHold}, assists.rate_hold ? "stop holding" : "hold my descent rate"},
                                {{Action::LevelOut}, assists.level_out ? "stop levelling" : "keep me level"}};
        // In orbit, those two assists would be of no use.
        if (scenario.world.is_round()) helps = {{{Action::Warp}, "hurry"}, autopilot_hint(scenario)};
        helps.push_back({{Action::Director}, assists.director ? "no director" : "flight director"});
        card.lines.push_back({hints.line(helps), ink::kAccent});
        return card;
    }

    /// Under its card, the autopilot waits with the flight.
    void engage(std::string_view autopilot, const Intent& intent) {
        session().engage(autopilot, intent);
        host_.release_mouse();
        if (is(FlightMode::Countdown)) live_.progress().on(FlightEvent::Start);
    }

    void restart() {
        session().restart();
        begin_attempt();
        begin_flight();
    }

    void new_terrain() {
        session().new_terrain();
        begin_flight();
    }

    void next_mission() {
        const std::vector<LoadedMission>& missions = host_.profile().missions();
        const auto here = std::ranges::find_if(
            missions, [&](const LoadedMission& each) { return mission_ && each.mission.title == mission_->title; });
        if (here == missions.end() || here + 1 == missions.end()) return host_.request(Action::Menu);
        start_flight(host_, (here + 1)->settings_to_play());
    }

    StoredFlight stored_flight() const {
        return {"flight",
                {flight().rows(), {}, column_set_of(flight().scenario()), {}, flight().signals()},
                flight().record(),
                {}};
    }

    /// It is practice, so it has no ghost and earns nothing.
    void retry() {
        const Playback playback(stored_flight());
        session().fly_on(playback.takeover_at(std::max(playback.end_s() - kRetry_s, playback.start_s())));
        begin_flight();
        attempt_.reset();
    }

    void begin_attempt() {
        if (!mission_) return;
        attempt_.emplace(*mission_, *flight().scenario().terrain, host_.profile().scores(),
                         host_.session_options().logging.warn);
    }

    void aim_at_mission_pad() {
        if (mission_ && mission_->pad) session().choose_pad(*mission_->pad);
    }

    void begin_flight() {
        live_.begin_again();
        aim_at_mission_pad();
        caption_.clear();
        search_panel_ = {};
    }

    void kick() {
        if (tool_ == Tool::Tuning) session().bench().kick(flight(), tuning_view_.on_yaw);
    }

    void save_tuned_scenario() {
        Scenario scenario = flight().scenario();
        scenario.attitude.gains = session().bench().gains().value_or(scenario.attitude.gains);
        const Path path = new_output_path("scenarios", utc_now(), {".toml", ".ter", ".scenery"});
        save_scenario(path, scenario);
        host_.notify("Saved " + host_.deliver({path, Path(path).replace_extension(".ter"),
                                               Path(path).replace_extension(".scenery")}));
    }

    void save_flight_data() {
        if (!flight().ended()) return;
        const Path path = new_output_path("saved", flight().record().started_utc, {".csv", ".json"});
        save_flight(path, flight().rows(), flight().record(),
                    host_.profile().preferences().spreadsheet_csv ? CsvDialect::SemicolonsAndCommas
                                                                  : CsvDialect::CommasAndPoints,
                    flight().signals());
        debrief_.log = "Saved as " + host_.deliver({path, record_path(path)});
    }

    void write_report() {
        if (flight().ended()) {
            debrief_.report = "Report: " + host_.deliver({report_on(stored_flight())});
        }
    }

    Host& host_;
    LiveFlight live_;
    std::optional<Mission> mission_;
    std::optional<MissionAttempt> attempt_;
    std::string caption_;  ///< The mission's text, for a first attempt that had no start card to show it.
    DebriefDetails debrief_;

    // What the player has switched on. Each lasts through changes of mode, and through a restart.
    Tool tool_ = Tool::None;
    bool charts_in_flight_ = false;
    bool charts_in_debrief_;
    TuningView tuning_view_;
    Faults fault_sizes_;

    StripCharts charts_;
    SearchPanel search_panel_;
    std::optional<double> pointed_time_s_;
    PanelShares shares_{.start_card = 0.35, .debrief = 0.3};
};

}  // namespace

std::unique_ptr<Screen> make_flight_screen(Host& host, std::unique_ptr<Session> session, FlightMode mode) {
    return std::make_unique<FlightScreen>(host, std::move(session), mode);
}

}  // namespace lander
