#include "io/scenario/vehicle_loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/scenario/resolve.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/attitude_control.hpp"

namespace lander {
namespace {

constexpr int kMostVehicleBases = 8;  // a longer chain of files is taken to be a loop

double full_mass_kg(const Vehicle& vehicle) {
    return vehicle.mass_kg(vehicle.fuel_kg);
}

void load_base(Scenario& scenario, const Settings& settings, int depth, std::vector<VehicleLayer>& layers) {
    const Path classic = data_folder() / kVehicles.folder / "classic.toml";
    Path path = classic;
    if (const Setting* base = find_setting(settings, "vehicle.base")) {
        if (depth > kMostVehicleBases) {
            throw InputError(base->origin, "vehicle files are based on each other in a loop");
        }
        apply_setting(scenario, *base);
        path = find_file(kVehicles, scenario.vehicle.base, base->folder, base->origin);
    }
    const Settings figures = read_settings(path);
    if (path != classic) load_base(scenario, figures, depth + 1, layers);
    apply_settings(scenario, figures);
    for (const Setting& figure : figures) {
        if (!figure.key.starts_with("vehicle.") && !figure.key.starts_with("attitude.k")) {
            throw InputError(figure.origin, "a vehicle file holds only [vehicle] and the gains, not " + figure.key);
        }
    }
    // The base's gains would not suit another inertia, or other thrusters.
    const auto sets = [&](std::string_view key) { return find_setting(figures, key) != nullptr; };
    if (sets("vehicle.inertia_kgm2") || sets("vehicle.rcs_thrust_n") || sets("vehicle.rcs_arm_m")) {
        scenario.attitude.gains = fitted_gains(scenario.vehicle);
        apply_settings(scenario, figures);
    }
    check_engine_figures(scenario.vehicle, figures);
    layers.push_back({path, figures, full_mass_kg(scenario.vehicle)});
}

double to_three_digits(double value) {
    return parse_number(fmt::format("{:.3g}", value)).value_or(value);
}

/// Scales figures that were given for a lander of another mass, as for one of the same shape and density that turns as
/// briskly. With k times the mass, lengths go as k^⅓, a force that turns it as k^⁴⁄₃, and inertia as k^⁵⁄₃.
class Rescaling {
public:
    Rescaling(const std::vector<VehicleLayer>& layers, double mass_kg) : layers_(layers), mass_kg_(mass_kg) {}

    void scale(const std::string& name, double& figure, int thirds) {
        const std::optional<double> factor = factor_for(name, thirds);
        if (!factor || figure == 0) return;
        figure = to_three_digits(figure * *factor);
        advice.push_back(fmt::format("{} = {}", name, figure));
    }

    void scale(const std::string& name, glm::dvec3& figures, int thirds) {
        const std::optional<double> factor = factor_for(name, thirds);
        if (!factor) return;
        for (const int axis : {0, 1, 2}) figures[axis] = to_three_digits(figures[axis] * *factor);
        advice.push_back(fmt::format("{} = [{}, {}, {}]", name, figures.x, figures.y, figures.z));
    }

    std::vector<std::string> advice;
    double other_mass_kg = 0;

private:
    /// Nothing if the figure was given for about this mass.
    std::optional<double> factor_for(const std::string& name, int thirds) {
        constexpr double kSameClass = 3;  // times as heavy or as light: more than a tank of any size explains
        const auto giver = std::find_if(layers_.rbegin(), layers_.rend(), [&](const VehicleLayer& layer) {
            return std::ranges::any_of(
                layer.settings, [&](const Setting& setting) { return setting.key.starts_with("vehicle." + name); });
        });
        const double ratio = giver == layers_.rend() ? 1 : mass_kg_ / giver->full_mass_kg;
        if (ratio < kSameClass && ratio > 1 / kSameClass) return std::nullopt;
        other_mass_kg = giver->full_mass_kg;
        return std::pow(ratio, thirds / 3.0);
    }

    const std::vector<VehicleLayer>& layers_;
    double mass_kg_;
};

}  // namespace

std::vector<VehicleLayer> load_vehicle(Scenario& scenario, const Settings& settings) {
    std::vector<VehicleLayer> layers;
    load_base(scenario, settings, 0, layers);
    if (const Setting* upper = find_setting(settings, "ascent.base");
        upper != nullptr && upper->value != SettingValue(std::string())) {
        Scenario alone;
        std::vector<VehicleLayer> unwanted;
        load_base(alone, {{"vehicle.base", upper->value, upper->origin, upper->folder}}, 0, unwanted);
        scenario.ascent = {alone.vehicle, alone.attitude.gains};
    }
    return layers;
}

void check_engine_figures(const Vehicle& vehicle, const Settings& settings) {
    constexpr double kRoundedFigures = 0.01;  // a data sheet's thrust, flow and impulse agree to about this
    const auto check = [&](const char* one_key, double one_value, const char* other_key, double other_value) {
        const Setting* one = find_setting(settings, one_key);
        const Setting* other = find_setting(settings, other_key);
        const auto file_of = [](const Setting* setting) {
            return setting->origin.substr(0, setting->origin.rfind(':'));
        };
        // Of two options, the later simply wins.
        if (one == nullptr || other == nullptr || file_of(one) == one->origin || file_of(one) != file_of(other)) return;
        const auto [replaced, value] = one < other ? std::pair(one, one_value) : std::pair(other, other_value);
        const double given = parse_number(to_text(replaced->value)).value_or(value);
        if (std::abs(value / given - 1) <= kRoundedFigures) return;
        throw InputError(replaced->origin, fmt::format("{} is {:g}, but {} makes it {:g}; give only one of the two",
                                                       replaced->key, given, std::max(one, other)->key, value));
    };
    check("vehicle.isp_s", vehicle.exhaust_mps / kStandardGravity_mps2, "vehicle.exhaust_mps", vehicle.exhaust_mps);
    check("vehicle.thrust_n", vehicle.full_thrust_n(), "vehicle.burn_rate_kgps", vehicle.burn_rate_kgps);
}

void warn_of_vehicle(const Scenario& scenario, std::vector<VehicleLayer> layers, const Settings& settings,
                     const Warn& warn) {
    for (const VehicleLayer& layer : layers) {
        if (layer.settings.empty()) warn(layer.path.string() + ": it sets nothing, so this is the classic lander");
    }
    Vehicle vehicle = scenario.vehicle;
    layers.push_back({{}, settings, full_mass_kg(vehicle)});
    Rescaling rescaling(layers, full_mass_kg(vehicle));
    if (scenario.attitude.model == AttitudeModel::Ideal) {
        rescaling.scale("turn_fuel_kgprad", vehicle.turn_fuel_kgprad, 4);
    } else {
        rescaling.scale("inertia_kgm2", vehicle.inertia_kgm2, 5);
        rescaling.scale("rcs_thrust_n", vehicle.rcs_thrust_n, 4);
    }
    // The lengths alone do a flight no harm, so they are only mentioned along with the others.
    if (rescaling.advice.empty()) return;
    if (scenario.attitude.model != AttitudeModel::Ideal) rescaling.scale("rcs_arm_m", vehicle.rcs_arm_m, 1);
    rescaling.scale("foot_span_m", vehicle.foot_span_m, 1);
    rescaling.scale("center_height_m", vehicle.center_height_m, 1);
    std::string advice = "in [vehicle] " + joined(rescaling.advice, ", ");
    Settings all;
    for (const VehicleLayer& layer : layers) all.insert(all.end(), layer.settings.begin(), layer.settings.end());
    const std::initializer_list<std::string_view> masses{"vehicle.dry_mass_kg", "vehicle.fuel_kg"};
    const std::string origin = origin_of_last(all, masses);
    // Only a vehicle file gets gains fitted to it.
    if (origin == origin_of_last(settings, masses) && scenario.attitude.model == AttitudeModel::Rcs) {
        const PdGains gains = fitted_gains(vehicle);
        advice +=
            fmt::format(", and in [attitude] kp = {}, kd = {}, kp_yaw = {}, kd_yaw = {}", to_three_digits(gains.kp),
                        to_three_digits(gains.kd), to_three_digits(gains.kp_yaw), to_three_digits(gains.kd_yaw));
    }
    warn(fmt::format(
        "{}: this lander of {:g} kg takes figures from one of {:g} kg; for the same shape at its size, set {}", origin,
        full_mass_kg(vehicle), rescaling.other_mass_kg, advice));
}

}  // namespace lander
