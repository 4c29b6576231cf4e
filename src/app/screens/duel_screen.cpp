// Two players' flights, with the tally of their rounds.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/panels/debrief.hpp"
#include "app/panels/start_card.hpp"
#include "app/screens/screen.hpp"
#include "app/session/players.hpp"
#include "lander/flight/duel.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

class DuelScreen final : public Screen {
public:
    DuelScreen(Host& host, Settings settings, std::array<std::string, 2> players, FlightMode mode)
        : host_(host),
          settings_(std::move(settings)),
          loaded_settings_(with_window_defaults(settings_)),
          players_(std::move(players)),
          scenario_(load_for_window(loaded_settings_, host.session_options().logging.warn)),
          progress_(mode) {
        if (players_[0] == players_[1] && seat_of(players_[0])) {
            throw InputError(player_label(players_[0]), "two players cannot share one set of controls");
        }
        begin_round();
    }
    DuelScreen(const DuelScreen&) = delete;
    DuelScreen& operator=(const DuelScreen&) = delete;
    ~DuelScreen() override { end_round(); }

    void act(Action action, const Intent& /*intent*/) override {
        if (progress_.take(action, host_.hints())) return;
        if (action != Action::Restart && action != Action::NewTerrain) return;
        if (action == Action::NewTerrain) {
            Settings settings = with_window_defaults(settings_);
            scenario_ = load_new_terrain(settings, host_.session_options().logging.warn);
            loaded_settings_ = std::move(settings);
        }
        end_round();
        begin_round();
        progress_.on(FlightEvent::Restart);
        host_.cut();
    }

    void take_report(const PanelReport& report) override { shares_.take(report); }

    void update(const Intent& intent, double elapsed_s, bool frozen) override {
        progress_.update(intent, elapsed_s, frozen);
        if (!frozen && progress_.is_running()) advance(intent, elapsed_s);
        if (duel_->ended()) progress_.on(FlightEvent::End);
        for (std::size_t player = 0; player < 2; ++player) duel_->flight(player).idle();
    }

    FlightView view() const override {
        FlightView first = player_view(0);
        FlightView second = player_view(1);
        first.scene.set_other(second.scene);
        second.scene.set_other(first.scene);
        first.rival = std::make_shared<const FlightView>(std::move(second));
        if (duel_->ended() && !progress_.is(FlightMode::Debrief)) first.verdict = {result_text(*duel_)};
        if (!duel_->ended()) {
            first.speed = pacer_.speed();
            first.warp_note = warp_note_;
        }
        first.hint = host_.hints().line(
            {{{Action::Restart}, "again"}, {{Action::NewTerrain}, "new terrain"}, {{Action::Menu}, "menu"}});
        progress_.show_in(first, host_.hints());
        return first;
    }

    void draw_panels(const Canvas& canvas, PanelReport& report) const override {
        if (progress_.is(FlightMode::Waiting)) report.start_card_share = draw_start_card(canvas, start_card());
        if (progress_.is(FlightMode::Debrief)) draw_duel_debrief(canvas, *duel_, wins_, host_.hints(), report);
    }

    Help help(const Hints& hints) const override {
        return duel_help(hints, {limits_text(scenario_), keys_line(0), keys_line(1)});
    }

    std::optional<Summary> ending() const override {
        if (!duel_->ended()) return std::nullopt;
        return duel_->flight(duel_->winner().value_or(0)).summary();
    }

    bool has_something_open() const override { return progress_.has_something_open(); }
    void close() override { progress_.on(FlightEvent::Close); }
    void resume() override { progress_.on(FlightEvent::Resume); }
    bool has_two_players() const override { return true; }
    std::optional<GameStart> start() const override { return GameStart{loaded_settings_, {players_[0], players_[1]}}; }

private:
    StartCard start_card() const {
        return {"TWO PLAYERS",
                {{kTwoPlayerRules}, {keys_line(0), ink::kPlayers[0]}, {keys_line(1), ink::kPlayers[1]}},
                host_.hints().to_start() + " to start"};
    }

    std::string keys_line(std::size_t player) const {
        return fmt::format("Player {}: {}", player + 1,
                           player_keys_text(players_[player], host_.hints(), host_.input()));
    }

    Duel::PilotMaker pilot_maker(std::size_t player) const {
        if (players_[player] == kOwnPilotPlayer) return host_.session_options().make_own_pilot;
        return [name = players_[player],
                controls = controls_[player]](const Scenario& scenario) -> std::unique_ptr<Pilot> {
            if (seat_of(name)) return std::make_unique<ManualPilot>(scenario, controls, Command{});
            return make_pilot(name, scenario);
        };
    }

    void begin_round() {
        duel_ = std::make_unique<Duel>(scenario_, std::array{pilot_maker(0), pilot_maker(1)},
                                       host_.session_options().logging);
        watchers_.clear();
        for (std::size_t player = 0; player < 2; ++player) watchers_.emplace_back(duel_->flight(player));
        pacer_ = {};
        since_end_s_ = {};
        free_pads_ = {};
        round_is_counted_ = false;
    }

    void end_round() {
        if (std::exchange(round_is_counted_, true)) return;
        if (const std::optional<std::size_t> winner = duel_->winner()) ++wins_[*winner];
        duel_->stop();
        const auto& on_end = host_.session_options().on_end;
        for (std::size_t player = 0; player < 2; ++player) {
            if (on_end && duel_->flight(player).state().tick > 0) on_end(duel_->flight(player));
        }
    }

    void advance(const Intent& intent, double elapsed_s) {
        const Assists& assists = host_.profile().preferences().assists;
        Outlook outlook;
        for (std::size_t player = 0; player < 2; ++player) {
            if (duel_->flight(player).ended()) since_end_s_[player] += std::min(elapsed_s, kLongestFrame_s);
            if (const std::optional<Seat> seat = seat_of(players_[player])) {
                *controls_[player] = assists.applied_to(intent.seats[static_cast<std::size_t>(*seat)]);
            }
            const Flight& flight = duel_->flight(player);
            watchers_[player].direct(flight, assists.director, free_pad_for(player));
            if (!intent.warp) continue;
            const Outlook own = outlook_of(flight, watchers_[player].status(flight));
            outlook = {std::min(outlook.ground_s, own.ground_s), std::min(outlook.burn_s, own.burn_s)};
        }
        if (duel_->ended()) return;
        const Warp warp = intent.warp ? time_warp(host_.view_radius_m(), outlook, host_.turbo()) : Warp{};
        warp_note_ = intent.warp ? std::optional(warp.held_back_by) : std::nullopt;
        pacer_.advance(elapsed_s, host_.turbo() * warp.factor, scenario_.world.step_s, [this] {
            if (!duel_->flight(0).is_pilot_ready() || !duel_->flight(1).is_pilot_ready()) return false;
            for (std::size_t player = 0; player < 2; ++player) watchers_[player].before_tick(duel_->flight(player));
            duel_->tick();
            return !duel_->ended();
        });
        if (duel_->ended()) end_round();
    }

    /// None until the other lander has taken one, and then a pad that stays the same.
    std::optional<int> free_pad_for(std::size_t player) {
        const std::optional<int> taken = duel_->pad_taken_by(1 - player);
        if (taken && !free_pads_[player])
            free_pads_[player] = likely_pad(scenario_, duel_->flight(player).state(), taken);
        return free_pads_[player];
    }

    FlightView player_view(std::size_t player) const {
        FlightView view = watchers_[player].view(duel_->flight(player), pacer_.share(), since_end_s_[player]);
        view.player = player_label(players_[player]);
        view.wall_s = pacer_.wall_s();
        Scene& scene = view.scene;
        scene.livery = player == 0 ? Livery::Gold : Livery::Blue;
        scene.taken_pad = duel_->pad_taken_by(1 - player);
        if (scene.taken_pad && scene.target_pad == scene.taken_pad) {
            scene.target_pad = likely_pad(*scene.scenario, scene.state, scene.taken_pad);
        }
        shares_.cover(scene.covered, progress_);
        show_assists(view, host_.profile().preferences().assists);
        return view;
    }

    Host& host_;
    Settings settings_;
    Settings loaded_settings_;
    std::array<std::string, 2> players_;
    Scenario scenario_;
    FlightProgress progress_;
    std::array<std::shared_ptr<Controls>, 2> controls_{std::make_shared<Controls>(), std::make_shared<Controls>()};
    std::unique_ptr<Duel> duel_;
    std::vector<FlightWatcher> watchers_;
    Pacer pacer_;
    std::optional<std::string_view> warp_note_;
    std::array<double, 2> since_end_s_{};
    std::array<std::optional<int>, 2> free_pads_{};
    std::array<int, 2> wins_{};
    bool round_is_counted_ = false;
    PanelShares shares_;
};

}  // namespace

std::unique_ptr<Screen> make_duel_screen(Host& host, Settings settings, std::array<std::string, 2> players,
                                         FlightMode mode) {
    return std::make_unique<DuelScreen>(host, std::move(settings), std::move(players), mode);
}

}  // namespace lander
