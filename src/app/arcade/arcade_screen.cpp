// An arcade game being played.

#include <fmt/core.h>

#include "app/arcade/arcade_panels.hpp"
#include "app/panels/start_card.hpp"
#include "app/screens/live_flight.hpp"
#include "app/view/advice.hpp"

namespace lander {
namespace {

constexpr double kGradeShown_s = 6;  // and then the game goes on by itself

class ArcadeScreen final : public Screen {
public:
    ArcadeScreen(Host& host, std::int64_t seed, FlightMode mode)
        : host_(host), run_(seed), live_(host, first_session(), mode) {}

    void act(Action action, const Intent& /*intent*/) override {
        const bool goes_on = host_.hints().means(action, Action::TakeOver) || action == Action::NewTerrain;
        if (goes_on && is(FlightMode::Aftermath) && !run_.is_over()) return next_flight();
        if (live_.take(action)) return;
        if (goes_on && is(FlightMode::Debrief)) return run_.is_over() ? begin_run(fresh_seed()) : next_flight();
        if (action == Action::NewTerrain && run_.is_over()) return begin_run(fresh_seed());
        if (action == Action::Restart) return begin_run(run_.seed());
        const bool asks_for_autopilot = action >= Action::Simplex && action <= Action::Rendezvous;
        if (asks_for_autopilot && !live_.flight().ended()) host_.notify("There are no autopilots in the arcade");
    }

    void take_report(const PanelReport& report) override { shares_.take(report); }

    void update(const Intent& intent, double elapsed_s, bool frozen) override {
        if (live_.update(intent, elapsed_s, frozen)) finish_flight();
        if (is(FlightMode::Debrief) && !run_.is_over() && live_.progress().time_in_mode_s() > kGradeShown_s)
            next_flight();
    }

    FlightView view() const override {
        std::vector<Hint> hints = live_.control_hints();
        if (live_.flight().ended()) hints.clear();
        if (is(FlightMode::Aftermath)) hints.push_back({{Action::TakeOver}, "go on"});
        hints.push_back({{Action::Menu}, "menu"});
        FlightView view = live_.view(host_.hints().line(hints));
        view.title = fmt::format("Arcade, seed {}", run_.seed());
        const std::vector<HighScore>& best = host_.profile().high_scores().runs();
        view.readouts = {{"SCORE", std::to_string(run_.score()), Tone::Accent},
                         {"LANDINGS", std::to_string(run_.landings())},
                         {"BEST", std::to_string(best.empty() ? 0 : best.front().score)}};
        shares_.cover(view.scene.covered, live_.progress());
        return view;
    }

    void draw_panels(const Canvas& canvas, PanelReport& report) const override {
        const Hints hints = host_.hints();
        if (is(FlightMode::Debrief))
            draw_arcade_debrief(canvas, run_, debrief_, host_.profile().high_scores(), hints, report);
        if (!is(FlightMode::Waiting)) return;
        report.start_card_share = draw_start_card(canvas, {"Arcade",
                                                           {{kArcadeRules},
                                                            {limits_text(live_.flight().scenario()), ink::kDim},
                                                            {hints.line(live_.control_hints()), ink::kAccent}},
                                                           hints.to_start() + " to start"});
    }

    bool has_something_open() const override { return live_.progress().has_something_open(); }
    void close() override { live_.progress().on(FlightEvent::Close); }
    void resume() override { live_.progress().on(FlightEvent::Resume); }
    void choose_pad(int pad) override { live_.session().choose_pad(pad); }
    Help help(const Hints& hints) const override { return arcade_help(hints, live_.flight().scenario()); }
    std::optional<GameStart> start() const override { return GameStart{{}, {}, run_.seed()}; }

    /// Every game ends with an empty tank, so that is no failure.
    std::optional<Summary> ending() const override { return run_.is_over() ? std::optional(Summary{}) : std::nullopt; }

private:
    bool is(FlightMode mode) const { return live_.progress().is(mode); }

    std::unique_ptr<Session> first_session() const {
        SessionOptions options = host_.session_options();
        options.make_own_pilot = nullptr;
        return std::make_unique<Session>(std::move(options), Takeover{run_.scenario(), {}});
    }

    void finish_flight() {
        const Flight& flight = live_.flight();
        const Summary summary = flight.summary().value_or(Summary{});
        debrief_ = {run_.finish(summary), crash_advice(flight), {}};
        if (std::string better = better_grade_text(debrief_.award.grade, summary); !better.empty())
            debrief_.remarks = {std::move(better)};
        is_assisted_ = is_assisted_ || live_.help_used().aid() != Aid::Unaided;
        const std::optional<std::size_t> place = record_run();
        if (run_.is_over()) debrief_.place = place;
    }

    /// After each flight, since a game counts however it is left, and a page that is closed gets no warning.
    std::optional<std::size_t> record_run() {
        const std::string now = utc_now();
        const HighScore so_far{run_.score(), run_.landings(), run_.seed(), now.substr(0, now.find('T')), is_assisted_};
        return host_.profile().high_scores().submit(so_far, std::exchange(recorded_, so_far));
    }

    void next_flight() {
        live_.session().fly_on({run_.scenario(), {}});
        live_.begin_again();
    }

    void begin_run(std::int64_t seed) {
        run_ = ArcadeRun(seed);
        is_assisted_ = false;
        recorded_.reset();
        next_flight();
    }

    Host& host_;
    ArcadeRun run_;
    LiveFlight live_;
    ArcadeDebrief debrief_{};
    bool is_assisted_ = false;
    std::optional<HighScore> recorded_;
    PanelShares shares_{.start_card = 0.3, .debrief = 0.25};
};

}  // namespace

std::unique_ptr<Screen> make_arcade_screen(Host& host, std::int64_t seed, FlightMode mode) {
    return std::make_unique<ArcadeScreen>(host, seed, mode);
}

}  // namespace lander
