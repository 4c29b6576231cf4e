// A flight being flown, with its panels and its debrief.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/hud/medals.hpp"
#include "app/hud/plan_display.hpp"
#include "app/hud/strip_charts.hpp"
#include "app/panels/dialogs.hpp"
#include "app/panels/search_panel.hpp"
#include "app/panels/tuning_panel.hpp"
#include "app/screens/screen.hpp"
#include "app/session/mission_attempt.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kCaptionTime_s = 8;

class FlightScreen final : public Screen {
public:
    FlightScreen(Host& host, std::unique_ptr<Session> session, bool waits)
        : host_(host),
          session_(std::move(session)),
          mission_(read_mission(session_->settings())),
          waiting_(waits),
          captioned_(!waits),
          debrief_charts_(!mission_) {
        begin_attempt();
    }
    FlightScreen(const FlightScreen&) = delete;
    FlightScreen& operator=(const FlightScreen&) = delete;
    ~FlightScreen() override { session_->stop(); }

    void act(Action action, const Intent& intent) override {
        if (waiting_ && is_start_action(host_, action)) {
            waiting_ = false;
            return;
        }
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
            case Action::Pause: paused_ = !paused_ && !flight().ended(); return;
            case Action::Restart: session_->restart(); return begin_flight();
            case Action::NewTerrain: return mission_ ? next_mission() : new_terrain();
            case Action::Charts: return toggle(flight().ended() ? debrief_charts_ : live_charts_);
            case Action::Search: return toggle_tool(Tool::Search);
            case Action::Tuning: return toggle_tool(Tool::Tuning);
            case Action::Kick: return kick();
            case Action::SaveScenario: return save_tuned_scenario();
            case Action::Save: return save_flight_data();
            case Action::Report: return write_report();
            default: return;
        }
    }

    void update(const Intent& intent, double elapsed_s, bool frozen) override {
        const unsigned newly_touched = intent.touched & ~std::exchange(last_touched_, intent.touched) & ~kMouseTouch;
        if (!frozen && (newly_touched != 0 || intent.clicked)) waiting_ = false;
        warp_note_.reset();
        reach_.update(flight());
        if (frozen || paused_ || waiting_) return session_->idle();
        if (flight().ended()) {
            ended_s_ += elapsed_s;
            return session_->advance(intent, elapsed_s, 1);
        }
        Intent assisted = intent;
        assisted.controls = assists().applied_to(intent.controls);
        const Warp warp = intent.warp ? time_warp(host_.view_radius_m(), outlook_of(flight()), host_.turbo()) : Warp{};
        if (intent.warp) warp_note_ = warp.held_back_by;
        session_->advance(assisted, elapsed_s, host_.turbo() * warp.factor);
        if (!attempt_) return;
        attempt_->note(aid_now());
        if (flight().ended()) debrief_.result = attempt_->finish(flight());
    }

    FlightView view() const override {
        FlightView view = session_->view();
        view.paused = paused_;
        view.warp_note = warp_note_;
        if (!view.summary) view.reach = reach_.latest();
        Covered& covered = view.scene.covered;
        if (view.summary ? debriefed_ && debrief_charts_ : live_charts_) covered.bottom = StripCharts::kCoveredShare;
        if (waiting_) covered.bottom = briefing_share_;
        if (debriefed_ && tool_ == Tool::None) covered.top = debrief_.covered_share;
        if (tool_ != Tool::None) covered.left = kToolPanelShare;
        show_assists(view, assists());
        if (attempt_ && host_.profile().preferences().ghost) attempt_->add_ghost(view.scene);
        if (mission_ && captioned_ && !view.summary && view.wall_s < kCaptionTime_s) view.caption = mission_->briefing;
        if (!waiting_) view.hint = hint();
        return view;
    }

    void draw_panels(const Canvas& canvas, const FlightView& view) override {
        if (waiting_) briefing_share_ = draw_briefing(canvas, briefing());
        std::optional<Action> clicked;
        if (tool_ == Tool::Search) search_panel_.draw(canvas, flight().pilot().status().search);
        if (tool_ == Tool::Tuning) clicked = tuning_panel_.draw(canvas, session_->bench(), flight());
        if (!view.summary) {
            if (live_charts_) draw_live_charts(canvas);
        } else if (ended_s_ > kDebriefDelay_s) {
            // A tool left open gives way to the verdict, and can be opened again.
            if (!std::exchange(debriefed_, true)) {
                tool_ = Tool::None;
                charts_.set_rows(flight().rows());
                debrief_.fuel = compare_with_plan(flight().scenario(), *view.summary);
                if (debrief_.log.empty() && !flight().log_path().empty()) {
                    debrief_.log = "Logged to " + flight().log_path().string();
                }
            }
            if (tool_ == Tool::None) {
                clicked = draw_debrief(canvas, *view.summary, flight().scenario(), debrief_);
            }
            if (debrief_charts_) draw_debrief_charts(canvas);
        }
        if (clicked) host_.request(*clicked);
    }

    void choose_pad(int pad) override { session_->choose_pad(pad); }

    Help help() const override { return flight_help(host_.hints(), flight().scenario(), flight().state().tick == 0); }

    std::optional<Outcome> outcome() const override {
        const std::optional<Summary>& summary = flight().summary();
        return summary ? std::optional(summary->outcome) : std::nullopt;
    }

private:
    enum class Tool { None, Search, Tuning };

    const Flight& flight() const { return session_->flight(); }
    static void toggle(bool& shown) { shown = !shown; }
    void toggle_tool(Tool tool) { tool_ = tool_ == tool ? Tool::None : tool; }

    const Assists& assists() const { return host_.profile().preferences().assists; }

    /// Slow motion and retuned thrusters are help too.
    Aid aid_now() const {
        const std::vector<Handover>& pilots = flight().record().pilots;
        if (std::ranges::any_of(pilots, [](const Handover& each) { return each.pilot != "manual"; }))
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

    Briefing briefing() const {
        const Hints hints = host_.hints();
        Briefing card{mission_ ? mission_->title : "Free flight",
                      {{mission_ ? mission_->briefing : aim_text(flight().scenario())}},
                      hints.to_start() + " to start"};
        card.lines.push_back({limits_text(flight().scenario()), ink::kDim});
        if (attempt_) {
            const ScoreBook::Bests bests = attempt_->bests();
            const std::int64_t best = std::max(bests[0], bests[1]);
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
        waiting_ = false;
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
        debrief_.result.reset();
        if (!mission_) return;
        attempt_.emplace(*mission_, *flight().scenario().terrain, host_.profile().scores(),
                         host_.session_options().logging.warn);
    }

    void begin_flight() {
        host_.cut();
        begin_attempt();
        paused_ = debriefed_ = captioned_ = false;
        ended_s_ = 0;
        debrief_.log.clear();
        debrief_.report.clear();
        search_panel_ = {};
        reach_ = {};
    }

    void kick() {
        if (tool_ == Tool::Tuning) session_->bench().kick(flight(), tuning_panel_.is_on_yaw());
    }

    void draw_live_charts(const Canvas& canvas) {
        charts_.set_latest(flight().rows());
        begin_bottom_panel(canvas);
        charts_.draw(canvas, flight().rows(), std::nullopt);
        ImGui::End();
    }

    void draw_debrief_charts(const Canvas& canvas) {
        begin_bottom_panel(canvas);
        cursor_s_ = charts_.draw(canvas, flight().rows(), cursor_s_);
        ImGui::End();
    }

    void save_tuned_scenario() {
        Scenario scenario = flight().scenario();
        scenario.attitude.gains = session_->bench().gains().value_or(scenario.attitude.gains);
        const Path path = new_output_path("scenarios", utc_now(), {".toml", ".ter"});
        save_scenario(path, scenario);
        host_.notify("Saved " + path.string());
    }

    void save_flight_data() {
        if (!flight().ended()) return;
        const Path path = new_output_path("saved", flight().record().started_utc, {".csv", ".json"});
        save_flight(path, flight().rows(), flight().record(),
                    debrief_.spreadsheet_csv ? CsvDialect::SemicolonsAndCommas : CsvDialect::CommasAndPoints);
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
    bool waiting_;
    bool captioned_;  ///< With the briefing, since it did not wait under it.
    double briefing_share_ = 0.35;
    unsigned last_touched_ = ~0U;
    std::optional<std::string_view> warp_note_;
    bool paused_ = false;
    bool live_charts_ = false;
    bool debrief_charts_;
    bool debriefed_ = false;
    double ended_s_ = 0;
    Tool tool_ = Tool::None;
    ReachWatcher reach_;
    StripCharts charts_;
    std::optional<double> cursor_s_;
    SearchPanel search_panel_;
    TuningPanel tuning_panel_;
    DebriefState debrief_;
};

}  // namespace

std::unique_ptr<Screen> make_flight_screen(Host& host, std::unique_ptr<Session> session, bool waits) {
    return std::make_unique<FlightScreen>(host, std::move(session), waits);
}

}  // namespace lander
