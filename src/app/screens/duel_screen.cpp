// Two players' flights, with the tally of their rounds.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/hud/hud.hpp"
#include "app/panels/debrief.hpp"
#include "app/panels/dialogs.hpp"
#include "app/screens/screen.hpp"
#include "app/session/drivers.hpp"
#include "lander/flight/duel.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

class DuelScreen final : public Screen {
public:
    DuelScreen(Host& host, Settings settings, std::array<std::string, 2> drivers, bool waits)
        : host_(host),
          settings_(std::move(settings)),
          drivers_(std::move(drivers)),
          scenario_(load_for_window(with_window_defaults(settings_), host.session_options().logging.warn)),
          waiting_(waits) {
        if (drivers_[0] == drivers_[1] && seat_of(drivers_[0])) {
            throw InputError(driver_label(drivers_[0]), "two players cannot share one set of controls");
        }
        begin_round();
    }
    DuelScreen(const DuelScreen&) = delete;
    DuelScreen& operator=(const DuelScreen&) = delete;
    ~DuelScreen() override { end_round(); }

    void act(Action action, const Intent& /*intent*/) override {
        if (is_start_action(host_, action)) waiting_ = false;
        if (action == Action::Pause) paused_ = !paused_ && !duel_->ended();
        if (action != Action::Restart && action != Action::NewTerrain) return;
        if (action == Action::NewTerrain) {
            scenario_ = load_new_terrain(with_window_defaults(settings_), host_.session_options().logging.warn);
        }
        end_round();
        begin_round();
        host_.cut();
    }

    void update(const Intent& intent, double elapsed_s, bool frozen) override {
        waiting_ = waiting_ && (frozen || !intent.clicked);
        if (!frozen && !paused_ && !waiting_) advance(intent, elapsed_s);
        for (std::size_t player = 0; player < 2; ++player) duel_->flight(player).idle();
    }

    FlightView view() const override {
        FlightView first = player_view(0);
        FlightView second = player_view(1);
        first.scene.set_other(second.scene);
        second.scene.set_other(first.scene);
        first.rival = std::make_shared<const FlightView>(std::move(second));
        first.paused = paused_;
        if (duel_->ended() && !is_debriefing()) first.verdict = {result()};
        if (!duel_->ended()) {
            first.speed = pacer_.speed();
            first.warp_note = warp_note_;
        }
        first.hint = host_.hints().line(
            {{{Action::Restart}, "again"}, {{Action::NewTerrain}, "new terrain"}, {{Action::Menu}, "menu"}});
        return first;
    }

    void draw_panels(const Canvas& canvas, const FlightView& /*view*/) override {
        if (waiting_) {
            covered_.bottom =
                draw_briefing(canvas, {"TWO PLAYERS",
                                       {{kRules}, {keys_line(0), ink::kPlayers[0]}, {keys_line(1), ink::kPlayers[1]}},
                                       host_.hints().to_start() + " to start"});
        } else if (is_debriefing()) {
            draw_result(canvas);
        }
    }

    Help help() const override {
        return duel_help(host_.hints(), {limits_text(scenario_), keys_line(0), keys_line(1)});
    }

    std::optional<Outcome> outcome() const override {
        if (!duel_->ended()) return std::nullopt;
        return duel_->flight(duel_->winner().value_or(0)).summary().value_or(Summary{}).outcome;
    }

    bool has_two_players() const override { return true; }

private:
    static constexpr const char* kRules =
        "The higher score wins. A pad that one has landed on is taken, and the landers can collide.";

    bool is_debriefing() const { return std::min(since_end_s_[0], since_end_s_[1]) > kDebriefDelay_s; }

    std::string result() const {
        const std::optional<std::size_t> winner = duel_->winner();
        return winner ? fmt::format("Player {} wins", *winner + 1) : "A draw";
    }

    std::string keys_line(std::size_t player) const {
        return fmt::format("Player {}: {}", player + 1, driver_keys(host_, drivers_[player]));
    }

    Duel::PilotMaker pilot_maker(std::size_t player) const {
        if (drivers_[player] == kOwnPilotDriver) return host_.session_options().make_own_pilot;
        return [driver = drivers_[player],
                controls = controls_[player]](const Scenario& scenario) -> std::unique_ptr<Pilot> {
            if (seat_of(driver)) return std::make_unique<ManualPilot>(scenario, controls, Command{});
            return make_pilot(driver, scenario);
        };
    }

    void begin_round() {
        duel_ = std::make_unique<Duel>(scenario_, std::array{pilot_maker(0), pilot_maker(1)},
                                       host_.session_options().logging);
        watchers_ = {FlightWatcher(duel_->flight(0)), FlightWatcher(duel_->flight(1))};
        pacer_ = {};
        since_end_s_ = {};
        paused_ = reported_ = false;
    }

    void end_round() {
        if (std::exchange(reported_, true)) return;
        if (const std::optional<std::size_t> winner = duel_->winner()) ++wins_[*winner];
        duel_->stop();
        const auto& on_end = host_.session_options().on_end;
        for (std::size_t player = 0; player < 2; ++player) {
            if (on_end && duel_->flight(player).state().tick > 0) on_end(duel_->flight(player));
        }
    }

    void advance(const Intent& intent, double elapsed_s) {
        Outlook outlook;
        for (std::size_t player = 0; player < 2; ++player) {
            if (duel_->flight(player).ended()) since_end_s_[player] += std::min(elapsed_s, kLongestFrame_s);
            if (const std::optional<Seat> seat = seat_of(drivers_[player])) {
                *controls_[player] =
                    host_.profile().preferences().assists.applied_to(intent.seats[static_cast<std::size_t>(*seat)]);
            }
            if (!intent.warp) continue;
            const Outlook own = outlook_of(duel_->flight(player));
            outlook = {std::min(outlook.ground_s, own.ground_s), std::min(outlook.burn_s, own.burn_s)};
        }
        if (duel_->ended()) return;
        const Warp warp = intent.warp ? time_warp(host_.view_radius_m(), outlook, host_.turbo()) : Warp{};
        warp_note_ = intent.warp ? std::optional(warp.held_back_by) : std::nullopt;
        pacer_.advance(elapsed_s, host_.turbo() * warp.factor, scenario_.world.step_s, [this] {
            for (std::size_t player = 0; player < 2; ++player) watchers_[player].before_tick(duel_->flight(player));
            duel_->tick();
            return !duel_->ended();
        });
        if (duel_->ended()) end_round();
    }

    FlightView player_view(std::size_t player) const {
        FlightView view = watchers_[player].view(duel_->flight(player), pacer_.share(), since_end_s_[player]);
        view.player = driver_label(drivers_[player]);
        view.wall_s = pacer_.wall_s();
        Scene& scene = view.scene;
        scene.livery = player == 0 ? Livery::Gold : Livery::Blue;
        scene.taken_pad = duel_->pad_taken_by(1 - player);
        if (scene.taken_pad && scene.target_pad == scene.taken_pad) {
            scene.target_pad = likely_pad(*scene.scenario, scene.state, scene.taken_pad);
        }
        if (waiting_) scene.covered.bottom = covered_.bottom;
        if (is_debriefing()) scene.covered.top = covered_.top;
        show_assists(view, host_.profile().preferences().assists);
        return view;
    }

    void draw_result(const Canvas& canvas) {
        begin_debrief(canvas);
        const std::optional<std::size_t> winner = duel_->winner();
        canvas.in_window().text(canvas.from_ui(ImGui::GetCursorScreenPos()) + Point(496, 17),
                                fmt::format("Rounds {} : {}", wins_[0], wins_[1]), ink::kText, Face::Figure,
                                Align::Right);
        write(canvas, result(), winner ? ink::kPlayers[*winner] : ink::kText, Face::Title);
        std::vector<std::string> logs;
        for (std::size_t player = 0; player < 2; ++player) {
            const Flight& flight = duel_->flight(player);
            const Summary summary = flight.summary().value_or(Summary{});
            std::string why = joined(reason_phrases(summary, scenario_.limits), "; ");
            if (summary.outcome == Outcome::Landed) {
                const PointLoss dearest = point_losses(summary, scenario_).front();
                why = fmt::format("{}, which cost {}", dearest.cause, dearest.points);
            }
            write(canvas, fmt::format("Player {}: {}, score {}", player + 1, headline(summary), summary.score),
                  ink::kPlayers[player]);
            if (!why.empty()) write(canvas, why, ink::kDim, Face::Small);
            if (!flight.log_path().empty()) logs.push_back(flight.log_path().string());
        }
        if (ImGui::Button("Again")) host_.request(Action::Restart);
        ImGui::SameLine();
        if (ImGui::Button("Generate Random Terrain")) host_.request(Action::NewTerrain);
        ImGui::SameLine();
        if (ImGui::Button("Menu")) host_.request(Action::Menu);
        if (!logs.empty()) write(canvas, "Logged to " + joined(logs, " and "), ink::kDim, Face::Small);
        covered_.top = std::min(canvas.from_ui(ImGui::GetCursorScreenPos()).y / canvas.size().y, 0.45F);
        ImGui::End();
    }

    Host& host_;
    Settings settings_;
    std::array<std::string, 2> drivers_;
    Scenario scenario_;
    std::array<std::shared_ptr<Controls>, 2> controls_{std::make_shared<Controls>(), std::make_shared<Controls>()};
    std::unique_ptr<Duel> duel_;
    std::vector<FlightWatcher> watchers_;
    Pacer pacer_;
    std::optional<std::string_view> warp_note_;
    std::array<double, 2> since_end_s_{};
    std::array<int, 2> wins_{};
    Covered covered_;
    bool waiting_;
    bool paused_ = false;
    bool reported_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_duel_screen(Host& host, Settings settings, std::array<std::string, 2> drivers,
                                         bool waits) {
    return std::make_unique<DuelScreen>(host, std::move(settings), std::move(drivers), waits);
}

}  // namespace lander
