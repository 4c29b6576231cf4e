// A flight being flown, with its panels and its debrief.
#include <utility>

#include "lander/app/dialogs.hpp"
#include "lander/app/screen.hpp"
#include "lander/app/search_panel.hpp"
#include "lander/app/strip_charts.hpp"
#include "lander/app/tuning_panel.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {
namespace {

constexpr double kDebriefDelay_s = 0.7;  // lets the touchdown be seen

class FlightScreen final : public Screen {
public:
    FlightScreen(Host& host, std::unique_ptr<Session> session, double turbo)
        : host_(host), session_(std::move(session)), turbo_(turbo) {}
    FlightScreen(const FlightScreen&) = delete;
    FlightScreen& operator=(const FlightScreen&) = delete;
    ~FlightScreen() override { session_->stop(); }

    void act(Action action, const Intent& intent) override {
        switch (action) {
            case Action::Vertical: return session_->engage("vertical", intent);
            case Action::Simplex: return session_->engage("simplex", intent);
            case Action::Hold: return session_->engage("hold", intent);
            case Action::Pause: paused_ = !paused_ && !flight().ended(); return;
            case Action::Restart: session_->restart(); return begin_flight();
            case Action::NewTerrain: session_->new_terrain(); return begin_flight();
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
        if (frozen || paused_) return session_->idle();
        if (flight().ended()) ended_s_ += elapsed_s;
        session_->advance(intent, elapsed_s,
                          turbo_ * (intent.warp ? time_warp(session_->view().scene, host_.view_radius_m()) : 1));
    }

    FlightView view() const override {
        FlightView view = session_->view();
        view.paused = paused_;
        Covered& covered = view.scene.covered;
        if (view.summary ? debriefed_ && debrief_charts_ : live_charts_) covered.bottom = StripCharts::kCoveredShare;
        if (debriefed_ && tool_ == Tool::None) covered.top = kDebriefShare;
        if (tool_ != Tool::None) covered.left = kToolPanelShare;
        if (host_.uses_gamepad()) {
            view.hint = view.summary ? "Back start over  ·  D-pad right new terrain"
                                     : "RT throttle  ·  Left stick turn  ·  A autopilot  ·  Y camera  ·  Start pause";
        } else {
            view.hint = view.summary
                            ? "R start over  ·  N new terrain  ·  S save  ·  W report  ·  G charts  ·  Esc quit"
                            : "Up/Down throttle  ·  Left/Right turn  ·  1 autopilot  ·  C camera  ·  F1 help";
        }
        return view;
    }

    void draw_panels(const Canvas& canvas, const FlightView& view) override {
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
                if (debrief_.log.empty() && !flight().log_path().empty()) {
                    debrief_.log = "Logged to " + flight().log_path().string();
                }
            }
            if (tool_ == Tool::None) {
                clicked = draw_debrief(canvas, *view.summary, flight().scenario().limits, debrief_);
            }
            if (debrief_charts_) draw_debrief_charts(canvas);
        }
        if (clicked) host_.request(*clicked);
    }

    Help help() const override { return flight_help(flight().scenario().limits, flight().state().tick == 0); }

    std::optional<Outcome> outcome() const override {
        const std::optional<Summary>& summary = flight().summary();
        return summary ? std::optional(summary->outcome) : std::nullopt;
    }

private:
    enum class Tool { None, Search, Tuning };

    const Flight& flight() const { return session_->flight(); }
    static void toggle(bool& shown) { shown = !shown; }
    void toggle_tool(Tool tool) { tool_ = tool_ == tool ? Tool::None : tool; }

    void begin_flight() {
        host_.cut();
        paused_ = debriefed_ = false;
        ended_s_ = 0;
        debrief_.log.clear();
        debrief_.report.clear();
        search_panel_ = {};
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
    double turbo_;
    bool paused_ = false;
    bool live_charts_ = false;
    bool debrief_charts_ = true;
    bool debriefed_ = false;
    double ended_s_ = 0;
    Tool tool_ = Tool::None;
    StripCharts charts_;
    std::optional<double> cursor_s_;
    SearchPanel search_panel_;
    TuningPanel tuning_panel_;
    DebriefState debrief_;
};

}  // namespace

std::unique_ptr<Screen> make_flight_screen(Host& host, std::unique_ptr<Session> session, double turbo) {
    return std::make_unique<FlightScreen>(host, std::move(session), turbo);
}

}  // namespace lander
