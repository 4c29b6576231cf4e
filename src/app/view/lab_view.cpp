#include "app/view/lab_view.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <cmath>

#include "app/view/words.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/faults.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

std::string metres_text(double length_m) {
    return length_m < 10'000 ? fmt::format("{:.{}f} m", length_m, length_m < 100 ? 1 : 0)
                             : fmt::format("{:.1f} km", length_m / 1000);
}

void show_faults(FlightView& view, double time_s) {
    const Faults& faults = view.scene.scenario->faults;
    const auto light = [&](const std::string& text) { view.lamps.push_back({capitals(text), Tone::Danger}); };
    if (is_thruster_stuck(faults, time_s))
        light(fmt::format("{} {}", thruster_words(faults.stuck_thruster), faults.stuck_level > 0 ? "stuck" : "dead"));
    if (has_lost_thrust(faults, time_s)) light(fmt::format("thrust down {:.0f}%", 100 * faults.thrust_loss));
    if (is_leaking(faults, time_s)) light("fuel leak");
    if (view.believed && is_radar_out(faults, time_s)) light("radar out");
}

void show_navigation(FlightView& view, const State& truth, const Navigation& navigation) {
    constexpr double kSigmas = 3;
    const Scenario& scenario = *view.scene.scenario;
    const NavigationFigures& estimate = navigation.estimate;
    const glm::dvec2 off_m(scenario.terrain->offset_m(truth.position_m.x, estimate.position_m.x),
                           estimate.position_m.y - truth.position_m.y);
    State& believed = view.believed.emplace(view.scene.state);
    believed.position_m += off_m;
    believed.position_m.x = wrap_positive(believed.position_m.x, scenario.terrain->width_m());
    believed.downrange_m += off_m.x;
    believed.velocity_mps += estimate.velocity_mps - truth.velocity_mps;
    believed.attitude = rotation_by({0, 0, estimate.angle_rad - roll_angle_rad(truth.attitude)}) * believed.attitude;

    const InertialReading& reading = navigation.reading;
    view.lab_readouts.push_back(reading.has_lock()
                                    ? Readout{"RADAR", metres_text(reading.radar_range_m), Tone::Good}
                                    : Readout{"RADAR", scenario.sensors.radar ? "no lock" : "none", Tone::Caution});
    const double doubt_m = kSigmas * glm::length(navigation.sigma.position_m);
    const bool is_doubtful = doubt_m > 2 * outline_radius_m(scenario.vehicle);
    view.lab_readouts.push_back({"POSITION", "±" + metres_text(doubt_m), is_doubtful ? Tone::Caution : Tone::Plain});
    view.lab_readouts.push_back(
        {"SPEED", fmt::format("±{:.2f} m/s", kSigmas * glm::length(navigation.sigma.velocity_mps))});
    if (!view.summary && glm::length(off_m) > outline_radius_m(scenario.vehicle))
        view.marks.push_back({scene_position_m(scenario, believed), "navigator", Tone::Caution});
}

}  // namespace

Scenario with_announced_faults(Scenario scenario, double time_s) {
    constexpr double kLeastShare = 1e-3;  // since the assists divide by the thrust
    if (has_lost_thrust(scenario.faults, time_s))
        scenario.vehicle.burn_rate_kgps *= std::max(1 - scenario.faults.thrust_loss, kLeastShare);
    scenario.faults = {};
    return scenario;
}

void show_lab(FlightView& view, const State& truth, const LabFigures& lab) {
    if (lab.navigation) show_navigation(view, truth, *lab.navigation);
    if (view.scene.scenario->attitude.thrusters == ThrusterKind::OnOff)
        view.lab_readouts.push_back({"JETS", fmt::format("{} · {:.1f} kg", lab.tally.firings, lab.tally.fuel_kg)});
    for (const auto& [name, value] : lab.signals) {
        if (!std::isnan(value))
            view.lab_readouts.push_back({printable(name), fmt::format("{:.4g}", value), Tone::Accent});
    }
    if (!view.summary || view.summary->outcome != Outcome::Crashed) show_faults(view, truth.time_s);
}

}  // namespace lander
