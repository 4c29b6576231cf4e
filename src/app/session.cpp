#include "lander/app/session.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>
#include <utility>

#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kTickingPerFrame = std::chrono::milliseconds(30);

/// Short enough to read off the screen and type.
Setting fresh_seed() {
    constexpr unsigned kSeeds = 999'999;
    return {"world.seed", std::int64_t{std::random_device{}() % kSeeds + 1}};
}

}  // namespace

Session::Session(SessionOptions options) : options_(std::move(options)) {
    options_.settings.insert(options_.settings.begin(), {{"pilot.name", std::string("manual")}, fresh_seed()});
    options_.logging.keep_rows = true;
    scenario_ = load(options_.settings);
    restart();
}

Session::Session(SessionOptions options, Scenario scenario, const Command& inherited)
    : options_(std::move(options)), scenario_(std::move(scenario)), inherited_(inherited) {
    check_scenario(scenario_, {});
    // For a new terrain: the same vehicle and rules, from the usual start.
    options_.settings = settings_of(scenario_);
    std::erase_if(options_.settings, [](const Setting& setting) {
        return setting.key.starts_with("start.") || setting.key == "vehicle.base" ||
               std::holds_alternative<std::monostate>(setting.value);
    });
    options_.logging.keep_rows = true;
    restart();
}

Scenario Session::load(const Settings& settings) const {
    Scenario scenario = load_scenario(settings, options_.logging.warn);
    if (scenario.pilot.name == "manual" && find_setting(settings, "limits.time_s") == nullptr) {
        scenario.limits.time_s.reset();
    }
    return scenario;
}

std::unique_ptr<Pilot> Session::manual_pilot(const Command& inherited) const {
    return std::make_unique<ManualPilot>(scenario_, controls_, inherited);
}

void Session::restart() {
    stop();
    const std::string& pilot = scenario_.pilot.name;
    flight_ = std::make_unique<Flight>(
        scenario_, pilot == "manual" ? manual_pilot(inherited_) : make_pilot(pilot, scenario_), options_.logging);
    watcher_ = std::make_unique<FlightWatcher>(*flight_);
    owed_s_ = wall_s_ = since_end_s_ = 0;
    still_held_ = ~0U;
    bench_.cancel_kick();
}

void Session::new_terrain() {
    Settings settings = options_.settings;
    std::erase_if(settings, [](const Setting& setting) { return setting.key == "pilot.pad"; });
    settings.insert(settings.end(), {{"world.terrain", std::string("random")}, fresh_seed()});
    try {
        scenario_ = load(settings);
    } catch (const InputError&) {
        // A start that suited the old terrain is inside this one.
        settings.push_back({"start.above_peak_m", 100.0});
        scenario_ = load(settings);
    }
    inherited_ = {};
    restart();
}

void Session::stop() {
    if (!flight_ || flight_->ended()) return;
    flight_->stop();
    if (flight_->state().tick > 0 && options_.on_end) options_.on_end(*flight_);
}

void Session::engage(std::string_view autopilot, const Intent& intent) {
    if (flight_->ended()) return;
    Scenario tuned = scenario_;
    tuned.attitude.gains = bench_.gains().value_or(tuned.attitude.gains);
    flight_->hand_over(make_pilot(autopilot, tuned));
    still_held_ = intent.touched;
}

void Session::take_controls(const Intent& intent) {
    *controls_ = intent.controls;
    still_held_ &= intent.touched;
    if (intent.touched != still_held_ && flight_->pilot().name() != "manual") {
        flight_->hand_over(manual_pilot(flight_->command()));
    }
}

void Session::advance(const Intent& intent, double wall_s, double speed) {
    const double usable_s = std::min(wall_s, kLongestFrame_s);
    if (flight_->ended()) {
        since_end_s_ += usable_s;
        return;
    }
    take_controls(intent);
    wall_s_ += wall_s;
    speed_ = speed;
    owed_s_ += usable_s * speed;

    const double step_s = scenario_.world.step_s;
    const Clock::time_point deadline = Clock::now() + kTickingPerFrame;
    for (double ticked_s = step_s; owed_s_ >= step_s && !flight_->ended(); ticked_s += step_s) {
        bench_.before_tick(*flight_);
        watcher_->tick(*flight_);
        owed_s_ -= step_s;
        if (owed_s_ >= step_s && Clock::now() > deadline) {
            owed_s_ = std::fmod(owed_s_, step_s);
            speed_ = std::max(std::min(speed, 1.0), ticked_s / usable_s);
        }
    }
    flight_->idle();
    if (flight_->ended() && options_.on_end) options_.on_end(*flight_);
}

FlightView Session::view() const {
    FlightView view = watcher_->view(*flight_, std::min(owed_s_ / scenario_.world.step_s, 1.0), since_end_s_);
    view.wall_s = wall_s_;
    view.speed = flight_->ended() ? 1 : speed_;
    return view;
}

double time_warp(const Scene& scene, double view_radius_m) {
    constexpr double kRadiusPerWarp_m = 12;
    constexpr double kLeastWarp = 4;
    constexpr double kWarning_s = 2;  // of wall time, before the ground
    const double sink_mps = -scene.state.velocity_mps.y;
    const double height_m = std::max(0.0, height_over_ground_m(*scene.scenario, scene.state));
    const Handling handling(*scene.scenario, scene.state);
    const double lift_mps2 =
        handling.thrust_mps2 * scene.state.actuation.throttle * thrust_axis(scene.state.attitude).y;
    const double pull_mps2 = std::max(handling.gravity_mps2 - lift_mps2, 1e-3);
    const double fall_s = (std::sqrt(sink_mps * sink_mps + 2 * pull_mps2 * height_m) - sink_mps) / pull_mps2;
    return std::max(1.0, std::min(std::max(view_radius_m / kRadiusPerWarp_m, kLeastWarp), fall_s / kWarning_s));
}

}  // namespace lander
