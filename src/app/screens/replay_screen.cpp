// A stored flight being watched, with its scrub bar and charts.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/panels/dialogs.hpp"
#include "app/panels/strip_charts.hpp"
#include "app/screens/screen.hpp"
#include "app/session/playback.hpp"
#include "app/view/number_text.hpp"
#include "app/view/words.hpp"

namespace lander {
namespace {

constexpr double kAftermath_s = 30;  // how long the dust and debris play on after the last row
constexpr double kReplayWarp = 8;    // while the warp key is held
constexpr double kSlowestReplay = 1.0 / 16;
constexpr double kFastestReplay = 512;  // an hour in 7 s
// A held key seeks through a whole flight in this time, unless that would be slower than the least rate.
constexpr double kSeekThrough_s = 10;
constexpr double kLeastSeekRate = 5;
constexpr double kTransportShare = 0.05;  // of the picture's height, for the row of buttons

class ReplayScreen final : public Screen {
public:
    ReplayScreen(Host& host, StoredFlight flight)
        : host_(host), playback_(std::move(flight)), speed_(host.turbo()), time_s_(playback_.start_s()) {
        charts_.set_rows(rows(), playback_.flight().telemetry.missing);
        if (const Mission* mission = host.profile().mission_flown_in(playback_.scenario())) title_ = mission->title;
    }

    void act(Action action, const Intent& /*intent*/) override {
        switch (action) {
            case Action::Pause:
            case Action::Vertical: paused_ = !paused_; return;
            case Action::Restart: return seek(playback_.start_s());
            case Action::Charts: shows_charts_ = !shows_charts_; return;
            case Action::Report: return host_.notify("Report: " + host_.deliver({report_on(playback_.flight())}));
            default: return host_.hints().means(action, Action::TakeOver) ? fly_from_here() : void();
        }
    }

    void take_report(const PanelReport& report) override {
        is_scrubbing_ = report.is_scrubbing;
        if (report.seek_s) seek(*report.seek_s);
        if (report.replay_speed) set_speed(*report.replay_speed);
    }

    void update(const Intent& intent, double elapsed_s, bool frozen) override {
        if (frozen) return;
        is_warping_ = intent.warp && !paused_ && time_s_ < playback_.end_s();
        const double step_s = std::min(elapsed_s, kLongestFrame_s);
        const double faster = intent.controls.throttle_change;
        if (std::exchange(last_faster_, faster) != faster) set_speed(speed_ * std::exp2(faster));
        if (intent.controls.turn != 0) {
            const double seek_rate =
                std::max(kLeastSeekRate, (playback_.end_s() - playback_.start_s()) / kSeekThrough_s);
            return seek(std::min(time_s_, playback_.end_s()) - intent.controls.turn * seek_rate * step_s);
        }
        if (paused_ || is_scrubbing_) return;
        wall_s_ += step_s;
        // The aftermath plays at life speed.
        time_s_ = time_s_ < playback_.end_s()
                      ? std::min(time_s_ + step_s * speed_ * (is_warping_ ? kReplayWarp : 1), playback_.end_s())
                      : std::min(time_s_ + step_s, playback_.end_s() + kAftermath_s);
    }

    FlightView view() const override {
        FlightView view = playback_.view_at(time_s_);
        view.paused = paused_;
        view.title = title_;
        view.scene.covered.bottom = kTransportShare + (shows_charts_ ? StripCharts::kCoveredShare : 0);
        view.wall_s = wall_s_;
        if (is_warping_) view.speed = speed_ * kReplayWarp;
        const Hints hints = host_.hints();
        const bool on_pad = hints.device() == Device::Gamepad;
        view.hint = hints.line({{{Action::TurnLeft, Action::TurnRight}, "seek"},
                                {{Action::ThrottleUp, Action::ThrottleDown}, "speed"},
                                {{on_pad ? Action::Vertical : Action::Pause}, "pause"},
                                {{Action::TakeOver}, "fly from here"}});
        if (hints.device() != Device::Touch) {
            view.hint += "  ·  " + (host_.has_screen_beneath() ? std::string(on_pad ? "B" : "Esc") + " back"
                                                               : hints.name({Action::Menu}) + " menu");
        }
        if (view.summary) {
            view.verdict = reason_phrases(*view.summary, playback_.scenario().limits);
            view.verdict.insert(view.verdict.begin(),
                                fmt::format("{}, score {}", ending_words(*view.summary), view.summary->score));
        }
        return view;
    }

    void draw_panels(const Canvas& canvas, PanelReport& report) const override {
        begin_bottom_panel(canvas);
        if (shows_charts_) {
            const std::optional<double> mouse_s = charts_.draw(canvas, rows(), time_s_);
            report.is_scrubbing = ImGui::IsItemActive();
            if (report.is_scrubbing) report.seek_s = mouse_s;
        }
        draw_transport(canvas, report);
        ImGui::End();
    }

    Help help(const Hints& hints) const override { return replay_help(hints); }
    void resume() override { paused_ = false; }

    std::optional<Summary> ending() const override {
        return time_s_ >= playback_.end_s() ? std::optional(Summary{}) : std::nullopt;
    }

private:
    Rows rows() const { return playback_.flight().telemetry.rows; }
    void seek(double time_s) { time_s_ = std::clamp(time_s, playback_.start_s(), playback_.end_s()); }
    void set_speed(double speed) {
        speed_ = std::clamp(speed, std::min(host_.turbo(), kSlowestReplay), std::max(host_.turbo(), kFastestReplay));
    }

    void draw_transport(const Canvas& canvas, PanelReport& report) const {
        ImGui::PushFont(canvas.font(Face::Small));
        if (ImGui::Button(paused_ ? "Play###pause" : "Pause###pause", canvas.to_ui({56, 0})))
            report.action = Action::Pause;
        ImGui::SameLine();
        if (ImGui::Button("-")) report.replay_speed = speed_ / 2;
        ImGui::SameLine();
        if (ImGui::Button(fmt::format("×{:.3g}###speed", speed_).c_str(), canvas.to_ui({54, 0})))
            report.replay_speed = 1;
        ImGui::SameLine();
        if (ImGui::Button("+")) report.replay_speed = speed_ * 2;
        ImGui::SameLine();
        if (ImGui::Button("Fly from here")) report.action = Action::TakeOver;
        ImGui::SameLine();
        const double start_s = playback_.start_s();
        const double end_s = playback_.end_s();
        double shown_s = std::min(time_s_, end_s);
        ImGui::SetNextItemWidth(-1);
        if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &shown_s, &start_s, &end_s,
                                (clock_text(shown_s) + " of " + clock_text(end_s)).c_str(),
                                ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
            report.seek_s = shown_s;
        }
        report.is_scrubbing = report.is_scrubbing || ImGui::IsItemActive();
        ImGui::PopFont();
    }

    void fly_from_here() {
        if (has_ended(playback_.view_at(time_s_).scene.state))
            return host_.notify("The flight is over here; seek back first");
        for (const TelemetryField field :
             {&TelemetryRow::vx_mps, &TelemetryRow::vy_mps, &TelemetryRow::angle_rad, &TelemetryRow::fuel_kg}) {
            if (!playback_.flight().telemetry.has(field)) {
                return host_.notify(fmt::format("Flying on needs the log's {} column", name_of(field)));
            }
        }
        auto session = std::make_unique<Session>(host_.session_options(), playback_.takeover_at(time_s_));
        host_.show(make_flight_screen(host_, std::move(session), FlightMode::Countdown));
    }

    Host& host_;
    Playback playback_;
    std::string title_;
    double speed_;
    double time_s_;
    double wall_s_ = 0;
    double last_faster_ = 0;
    // What the player has switched on.
    bool paused_ = false;
    bool shows_charts_ = true;
    // What the player is holding.
    bool is_warping_ = false;
    bool is_scrubbing_ = false;
    StripCharts charts_;
};

}  // namespace

std::unique_ptr<Screen> make_replay_screen(Host& host, StoredFlight flight) {
    return std::make_unique<ReplayScreen>(host, std::move(flight));
}

}  // namespace lander
