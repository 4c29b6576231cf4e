#include "app/session/session.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/staging.hpp"

namespace lander {

std::int64_t fresh_seed() {
    return std::random_device{}() % kHighestFreshSeed + 1;
}

Settings with_window_defaults(Settings settings) {
    settings.insert(settings.begin(), {{"pilot.name", std::string("manual")}, {"world.seed", fresh_seed()}});
    return settings;
}

Scenario load_for_window(const Settings& settings, const Warn& warn) {
    Scenario scenario = load_scenario(settings, warn);
    if (is_person(scenario.pilot.name) && find_setting(settings, "limits.time_s") == nullptr) {
        scenario.limits.time_s.reset();
    }
    return scenario;
}

Scenario load_new_terrain(Settings& settings, const Warn& warn) {
    std::erase_if(settings, [](const Setting& setting) {
        return setting.key == "pilot.pad" || setting.key == "world.terrain_seed";
    });
    settings.insert(settings.end(), {{"world.terrain", std::string("random")}, {"world.seed", fresh_seed()}});
    try {
        return load_for_window(settings, warn);
    } catch (const InputError&) {
        // A start that suited the old terrain is inside this one.
        constexpr double kRoomToBrake_m = 100;
        settings.push_back({"start.above_peak_m", kRoomToBrake_m});
        return load_for_window(settings, warn);
    }
}

Session::Session(SessionOptions options) : options_(std::move(options)) {
    options_.logging.keep_rows = true;
    loaded_settings_ = with_window_defaults(options_.settings);
    scenario_ = load_for_window(*loaded_settings_, options_.logging.warn);
    restart();
}

Session::Session(SessionOptions options, Takeover takeover)
    : options_(std::move(options)), scenario_(std::move(takeover.scenario)), inherited_(takeover.command) {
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

std::unique_ptr<Pilot> Session::first_pilot() const {
    const bool person_flies = !options_.make_own_pilot && is_person(scenario_.pilot.name);
    return person_flies ? manual_pilot(scenario_, inherited_) : pilot_for(scenario_, options_.make_own_pilot);
}

std::unique_ptr<Pilot> Session::manual_pilot(const Scenario& scenario, const Command& inherited) const {
    return std::make_unique<ManualPilot>(scenario, controls_, inherited);
}

void Session::restart() {
    stop();
    chosen_pad_.reset();
    begin(scenario_, first_pilot());
}

void Session::fly_on(const Takeover& takeover) {
    check_scenario(takeover.scenario, {});
    stop();
    if (takeover.scenario.terrain != flight_->scenario().terrain) chosen_pad_.reset();
    begin(takeover.scenario, manual_pilot(takeover.scenario, takeover.command));
}

void Session::begin(const Scenario& scenario, std::unique_ptr<Pilot> pilot) {
    flight_ = std::make_unique<Flight>(scenario, std::move(pilot), options_.logging);
    watcher_ = std::make_unique<FlightWatcher>(*flight_);
    pacer_ = {};
    since_end_s_ = 0;
    still_held_ = kEveryTouch;
    bench_.cancel_kick();
}

void Session::new_terrain() {
    Settings settings = with_window_defaults(options_.settings);
    scenario_ = load_new_terrain(settings, options_.logging.warn);
    loaded_settings_ = std::move(settings);
    inherited_ = {};
    restart();
}

void Session::stop() {
    if (!flight_ || flight_->ended()) return;
    flight_->stop();
    if (flight_->state().tick > 0 && options_.on_end) options_.on_end(*flight_);
}

std::unique_ptr<Pilot> Session::autopilot(std::string_view name) const {
    Scenario tuned = flight_->scenario();
    tuned.attitude.gains = bench_.gains().value_or(tuned.attitude.gains);
    if (chosen_pad_) tuned.pilot.pad = chosen_pad_;
    return make_pilot(name, tuned);
}

void Session::engage(std::string_view name, const Intent& intent) {
    if (flight_->ended()) return;
    flight_->hand_over(autopilot(name));
    still_held_ = intent.touched;
}

void Session::choose_pad(int pad) {
    if (flight_->ended() || pad < 0 || pad >= std::ssize(scenario_.terrain->pads())) return;
    chosen_pad_ = pad;
    // An autopilot that cannot be asked for another pad is made afresh, which it can be in any state.
    const std::string name(flight_->pilot().name());
    if (!flight_->retarget(pad) && traits_of(name).reaches_any_pad) flight_->hand_over(autopilot(name));
}

void Session::stage() {
    if (flight_->ended() || !can_stage(flight_->scenario(), flight_->state())) return;
    // No other autopilot can fly an ascent.
    const std::string_view name = flight_->pilot().name();
    if (is_automatic(name) && find_built_in_pilot(name) != nullptr) flight_->hand_over(autopilot("apollo"));
    flight_->order_staging();
}

void Session::set_off(FaultEvent::Kind kind, const Faults& sizes) {
    if (flight_->ended() || std::ranges::count(fault_events_of(flight_->scenario()), kind, &FaultEvent::kind) > 0)
        return;
    Faults faults = flight_->scenario().faults;
    const double at_s = flight_->next_tick_s();
    if (kind == FaultEvent::StuckThruster) {
        faults.stuck_thruster = sizes.stuck_thruster;
        faults.stuck_level = sizes.stuck_level;
        faults.stuck_at_s = at_s;
    } else if (kind == FaultEvent::LostThrust) {
        faults.thrust_loss = sizes.thrust_loss;
        faults.thrust_loss_at_s = at_s;
    } else if (kind == FaultEvent::Leak) {
        faults.leak_kgps = sizes.leak_kgps;
        faults.leak_at_s = at_s;
    } else {
        faults.radar_out_for_s = sizes.radar_out_for_s;
        faults.radar_out_at_s = at_s;
    }
    flight_->set_faults(faults);
}

void Session::take_controls(const Intent& intent) {
    *controls_ = intent.controls;
    still_held_ &= intent.touched;
    if (intent.touched != still_held_ && !is_person(flight_->pilot().name())) {
        Scenario scenario = flight_->scenario();
        scenario.pilot.rate_clicks =
            scenario.pilot.rate_clicks || flight_->pilot().status().site_x_m;  // from Apollo's descent
        flight_->hand_over(manual_pilot(scenario, flight_->command()));
    }
}

void Session::advance(const Intent& intent, double wall_s, double speed) {
    if (flight_->ended()) {
        since_end_s_ += std::min(wall_s, kLongestFrame_s);
        return;
    }
    take_controls(intent);
    if (const int clicks = site_clicker_.click(intent.controls.push, wall_s); clicks != 0) flight_->redesignate(clicks);
    pacer_.advance(wall_s, speed, scenario_.world.step_s, [this] {
        if (!flight_->is_pilot_ready()) return false;
        bench_.before_tick(*flight_);
        watcher_->tick(*flight_);
        return !flight_->ended();
    });
    flight_->idle();
    if (flight_->ended() && options_.on_end) options_.on_end(*flight_);
}

FlightView Session::view() const {
    FlightView view = watcher_->view(*flight_, pacer_.share(), since_end_s_);
    if (chosen_pad_ && !watcher_->status(*flight_).target_pad) view.scene.target_pad = chosen_pad_;
    view.wall_s = pacer_.wall_s();
    view.speed = flight_->ended() ? 1 : pacer_.speed();
    return view;
}

}  // namespace lander
