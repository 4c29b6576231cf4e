#include "lander/io/scenario_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <unordered_map>

#include "io/base/suggestion.hpp"
#include "io/scenario/vehicle_loader.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/faults.hpp"

namespace lander {
namespace {

struct Range {
    double low = 0;
    double high = 0;
};

// Far beyond real use, and narrow enough to keep a flight finite.
constexpr Range kSize{1e-6, 1e12};
constexpr Range kGain{0, 1e15};
constexpr Range kShare{0, 1};
constexpr Range kPosition{-1e8, 1e8};
constexpr Range kVelocity{-1e5, 1e5};
constexpr Range kSpeed{0.001, 1e5};
constexpr Range kAngle{-360, 360};
constexpr Range kRate{-3600, 3600};
constexpr Range kLength{0.01, 1000};
constexpr Range kLag{0, 60};
constexpr Range kScale{0, 10};
constexpr Range kTime{0, 1e8};
constexpr Range kSensorScale{0.1, 10};
constexpr Range kBias{-100, 100};
constexpr Range kDoubt{0, 100};
constexpr Range kRadarNoise{1e-3, 1e4};  // a filter that took a reading to be exact would divide by zero
constexpr Range kParam{-1e300, 1e300};

constexpr std::array<std::string_view, 3> kModelNames{"rcs", "ideal", "free"};
constexpr std::array<std::string_view, 2> kThrusterKindNames{"proportional", "on_off"};
constexpr std::array<std::string_view, 2> kLawNames{"pd", "phase_plane"};
constexpr std::array<std::string_view, 2> kSensorModelNames{"direct", "inertial"};
constexpr std::array<std::string_view, 2> kContactModelNames{"classic", "legs"};

/// An enumeration, with a name for each of its values in order.
struct NamedChoice {
    template <class Enum>
    NamedChoice(Enum* chosen, std::span<const std::string_view> all) : place(chosen), names(all) {}

    std::variant<AttitudeModel*, ThrusterKind*, AttitudeLaw*, SensorModel*, Thruster*, ContactModel*> place;
    std::span<const std::string_view> names;
};

struct StartHeight {
    Start* start;
    HeightDatum datum;
};

/// The engine has two figures, and each may be given in either of two ways. Only the flow and the exhaust speed are
/// kept.
struct EngineFigure {
    enum Kind { Flow, Exhaust, Thrust, SpecificImpulse };
    Vehicle* vehicle;
    Kind kind;
};

struct Field {
    std::string key;
    std::variant<double*, std::optional<double>*, std::int64_t*, std::optional<std::int64_t>*, std::optional<int>*,
                 bool*, std::string*, glm::dvec3*, NamedChoice, StartHeight, EngineFigure>
        place;
    Range range{};
};

std::vector<Field> vehicle_fields(const std::string& prefix, Vehicle& vehicle) {
    return {
        {prefix + "base", &vehicle.base},
        {prefix + "dry_mass_kg", &vehicle.dry_mass_kg, kSize},
        {prefix + "fuel_kg", &vehicle.fuel_kg, kSize},
        {prefix + "burn_rate_kgps", EngineFigure{&vehicle, EngineFigure::Flow}, kSize},
        {prefix + "exhaust_mps", EngineFigure{&vehicle, EngineFigure::Exhaust}, kSize},
        {prefix + "thrust_n", EngineFigure{&vehicle, EngineFigure::Thrust}, kSize},
        {prefix + "isp_s", EngineFigure{&vehicle, EngineFigure::SpecificImpulse}, {1e-6, 1e11}},
        {prefix + "min_throttle", &vehicle.min_throttle, kShare},
        {prefix + "throttle_lag_s", &vehicle.throttle_lag_s, kLag},
        {prefix + "inertia_kgm2", &vehicle.inertia_kgm2, kSize},
        {prefix + "rcs_thrust_n", &vehicle.rcs_thrust_n, kSize},
        {prefix + "rcs_arm_m", &vehicle.rcs_arm_m, kLength},
        {prefix + "rcs_exhaust_mps", &vehicle.rcs_exhaust_mps, kSize},
        {prefix + "turn_rate_radps", &vehicle.turn_rate_radps, {0.001, 1e4}},
        {prefix + "turn_fuel_kgprad", &vehicle.turn_fuel_kgprad, {0, 1e12}},
        {prefix + "foot_span_m", &vehicle.foot_span_m, kLength},
        {prefix + "center_height_m", &vehicle.center_height_m, kLength},
        {prefix + "restartable", &vehicle.restartable},
        {prefix + "unlimited_fuel", &vehicle.unlimited_fuel},
        {prefix + "rcs_min_pulse_s", &vehicle.rcs_min_pulse_s, {0, 10}},
    };
}

std::vector<Field> fields_of(Scenario& s) {
    std::vector<Field> fields;
    const auto add = [&](std::vector<Field> more) { std::ranges::move(more, std::back_inserter(fields)); };
    add({
        {"world.terrain", &s.world.terrain},
        {"world.seed", &s.world.seed},
        {"world.terrain_seed", &s.world.terrain_seed},
        {"world.gravity_mps2", &s.world.gravity_mps2, {0, 1000}},
        {"world.radius_m", &s.world.radius_m, {0, 1.5e7}},
        {"world.step_s", &s.world.step_s, {1e-4, 0.1}},
    });
    add(vehicle_fields("vehicle.", s.vehicle));
    add({
        {"attitude.model", NamedChoice(&s.attitude.model, kModelNames)},
        {"attitude.kp", &s.attitude.gains.kp, kGain},
        {"attitude.kd", &s.attitude.gains.kd, kGain},
        {"attitude.kp_yaw", &s.attitude.gains.kp_yaw, kGain},
        {"attitude.kd_yaw", &s.attitude.gains.kd_yaw, kGain},
        {"attitude.damping_ps", &s.attitude.damping_ps, {0, 20}},
        {"attitude.ki", &s.attitude.gains.ki, kGain},
        {"attitude.thrusters", NamedChoice(&s.attitude.thrusters, kThrusterKindNames)},
        {"attitude.law", NamedChoice(&s.attitude.law, kLawNames)},
        {"attitude.deadband_deg", &s.attitude.gains.deadband_deg, {0, 90}},
        {"start.x_m", &s.start.x_m, kPosition},
        {"start.altitude_m", StartHeight{&s.start, HeightDatum::Ground}, kPosition},
        {"start.y_m", StartHeight{&s.start, HeightDatum::Zero}, kPosition},
        {"start.above_peak_m", StartHeight{&s.start, HeightDatum::Peak}, kPosition},
        {"start.vx_mps", &s.start.vx_mps, kVelocity},
        {"start.vy_mps", &s.start.vy_mps, kVelocity},
        {"start.fuel_fraction", &s.start.fuel_fraction, kShare},
        {"start.angle_deg", &s.start.angle_deg, kAngle},
        {"start.pitch_deg", &s.start.pitch_deg, kAngle},
        {"start.yaw_deg", &s.start.yaw_deg, kAngle},
        {"start.roll_rate_dps", &s.start.roll_rate_dps, kRate},
        {"start.pitch_rate_dps", &s.start.pitch_rate_dps, kRate},
        {"start.yaw_rate_dps", &s.start.yaw_rate_dps, kRate},
        {"limits.vertical_mps", &s.limits.vertical_mps, kSpeed},
        {"limits.horizontal_mps", &s.limits.horizontal_mps, kSpeed},
        {"limits.tilt_deg", &s.limits.tilt_deg, {0, 180}},
        {"limits.time_s", &s.limits.time_s, kTime},
        {"limits.afterburner", &s.limits.afterburner},
        {"limits.translation", &s.limits.translation},
        {"pilot.name", &s.pilot.name},
        {"pilot.pad", &s.pilot.pad, {0, 1e9}},
        {"pilot.touchdown_mps", &s.pilot.touchdown_mps, {0, kSpeed.high}},
        {"pilot.descent_mps", &s.pilot.descent_mps, kSpeed},
        {"pilot.thrust_margin", &s.pilot.thrust_margin, {0, 0.5}},
        {"pilot.period_s", &s.pilot.period_s, {1e-4, 60}},
        {"pilot.glide_slope_deg", &s.pilot.glide_slope_deg, {0, 85}},
        {"pilot.vertical_from_m", &s.pilot.vertical_from_m, {0, 1e6}},
        {"pilot.clearance_m", &s.pilot.clearance_m, {0, 1e6}},
        {"pilot.abort_at_s", &s.pilot.abort_at_s, kTime},
        {"pilot.rate_clicks", &s.pilot.rate_clicks},
        {"target.y_m", &s.target.y_m, {0, 1e8}},
        {"target.ahead_m", &s.target.ahead_m, kPosition},
        {"target.port", &s.target.port},
        {"errors.thrust_scale", &s.errors.thrust_scale, kScale},
        {"errors.exhaust_scale", &s.errors.exhaust_scale, kScale},
        {"errors.throttle_lag_s", &s.errors.throttle_lag_s, kLag},
        {"errors.position_noise_m", &s.errors.position_noise_m, {0, 1e4}},
        {"errors.velocity_noise_mps", &s.errors.velocity_noise_mps, {0, 1e3}},
        {"errors.disturbance_torque_nm", &s.errors.disturbance_torque_nm, {-1e12, 1e12}},
        {"errors.thrust_offset_m", &s.errors.thrust_offset_m, {-1000, 1000}},
        {"errors.dry_mass_kg", &s.errors.dry_mass_kg, {-1e12, 1e12}},
        {"errors.accel_bias_mps2", &s.errors.accel_bias_mps2, kBias},
        {"errors.accel_scale", &s.errors.accel_scale, kSensorScale},
        {"errors.accel_noise_mps2", &s.errors.accel_noise_mps2, kDoubt},
        {"errors.gyro_bias_dps", &s.errors.gyro_bias_dps, kBias},
        {"errors.gyro_scale", &s.errors.gyro_scale, kSensorScale},
        {"errors.gyro_noise_dps", &s.errors.gyro_noise_dps, kDoubt},
        {"errors.radar_scale", &s.errors.radar_scale, kSensorScale},
        {"errors.radar_noise_m", &s.errors.radar_noise_m, {0, 1e4}},
        {"errors.radar_noise_mps", &s.errors.radar_noise_mps, kDoubt},
        {"errors.radar_noise_share", &s.errors.radar_noise_share, kShare},
        {"errors.start_x_m", &s.errors.start_x_m, {-1e5, 1e5}},
        {"errors.start_y_m", &s.errors.start_y_m, {-1e5, 1e5}},
        {"errors.start_vx_mps", &s.errors.start_vx_mps, {-1000, 1000}},
        {"errors.start_vy_mps", &s.errors.start_vy_mps, {-1000, 1000}},
        {"errors.start_attitude_deg", &s.errors.start_attitude_deg, {-180, 180}},
        {"sensors.model", NamedChoice(&s.sensors.model, kSensorModelNames)},
        {"sensors.radar", &s.sensors.radar},
        {"sensors.radar_range_m", &s.sensors.radar_range_m, {0, 1e6}},
        {"sensors.radar_tilt_deg", &s.sensors.radar_tilt_deg, {0, 89}},
        {"sensors.accel_bias_sigma_mps2", &s.sensors.accel_bias_sigma_mps2, kDoubt},
        {"sensors.accel_scale_sigma", &s.sensors.accel_scale_sigma, kShare},
        {"sensors.accel_noise_mps2", &s.sensors.accel_noise_mps2, kDoubt},
        {"sensors.gyro_bias_sigma_dps", &s.sensors.gyro_bias_sigma_dps, kDoubt},
        {"sensors.gyro_scale_sigma", &s.sensors.gyro_scale_sigma, kShare},
        {"sensors.gyro_noise_dps", &s.sensors.gyro_noise_dps, kDoubt},
        {"sensors.radar_scale_sigma", &s.sensors.radar_scale_sigma, kShare},
        {"sensors.radar_noise_m", &s.sensors.radar_noise_m, kRadarNoise},
        {"sensors.radar_noise_mps", &s.sensors.radar_noise_mps, kRadarNoise},
        {"sensors.radar_noise_share", &s.sensors.radar_noise_share, kShare},
        {"sensors.position_sigma_m", &s.sensors.position_sigma_m, {0, 1e5}},
        {"sensors.velocity_sigma_mps", &s.sensors.velocity_sigma_mps, {0, 1000}},
        {"sensors.attitude_sigma_deg", &s.sensors.attitude_sigma_deg, {0, 90}},
        {"faults.stuck_thruster", NamedChoice(&s.faults.stuck_thruster, kThrusterNames)},
        {"faults.stuck_level", &s.faults.stuck_level, kShare},
        {"faults.stuck_at_s", &s.faults.stuck_at_s, kTime},
        {"faults.thrust_loss", &s.faults.thrust_loss, kShare},
        {"faults.thrust_loss_at_s", &s.faults.thrust_loss_at_s, kTime},
        {"faults.leak_kgps", &s.faults.leak_kgps, {0, 1e12}},
        {"faults.leak_at_s", &s.faults.leak_at_s, kTime},
        {"faults.radar_out_at_s", &s.faults.radar_out_at_s, kTime},
        {"faults.radar_out_for_s", &s.faults.radar_out_for_s, kTime},
        {"contact.model", NamedChoice(&s.contact.model, kContactModelNames)},
        {"contact.friction", &s.contact.friction, {0, 10}},
        {"contact.stroke_m", &s.contact.stroke_m, {1e-4, 1000}},
        {"contact.crush_n", &s.contact.crush_n, kSize},
        {"goal.periapsis_m", &s.goal.periapsis_m, {0.01, 1e8}},
        {"goal.apoapsis_m", &s.goal.apoapsis_m, {0.01, 1e8}},
    });
    add(vehicle_fields("ascent.", s.ascent.vehicle));
    add({
        {"ascent.kp", &s.ascent.gains.kp, kGain},
        {"ascent.kd", &s.ascent.gains.kd, kGain},
        {"ascent.kp_yaw", &s.ascent.gains.kp_yaw, kGain},
        {"ascent.kd_yaw", &s.ascent.gains.kd_yaw, kGain},
    });
    return fields;
}

/// Stores a setting's value in a field of any kind.
class Store {
public:
    Store(const Setting& setting, Range range) : setting_(setting), range_(range) {}

    void operator()(double* place) const { *place = number(); }
    void operator()(std::optional<double>* place) const { *place = number(); }
    void operator()(bool* place) const { *place = exactly<bool>("true or false"); }
    void operator()(std::string* place) const { *place = exactly<std::string>("a name in quotes"); }
    void operator()(std::int64_t* place) const { *place = whole_number(); }
    void operator()(std::optional<std::int64_t>* place) const { *place = whole_number(); }
    void operator()(std::optional<int>* place) const {
        *place = static_cast<int>(in_range(static_cast<double>(whole_number())));
    }
    void operator()(glm::dvec3* place) const {
        const auto numbers = exactly<std::vector<double>>("three numbers, [X, Y, Z]");
        if (numbers.size() != 3) refuse("three numbers, [X, Y, Z]");
        for (int axis = 0; axis < 3; ++axis) (*place)[axis] = in_range(numbers[static_cast<std::size_t>(axis)]);
    }
    void operator()(const NamedChoice& choice) const {
        const std::vector<std::string> first_names(choice.names.begin(), choice.names.end() - 1);
        const std::string wanted = fmt::format("{} or {}", joined(first_names, ", "), choice.names.back());
        const auto name = std::ranges::find(choice.names, exactly<std::string>(wanted.c_str()));
        if (name == choice.names.end()) refuse(wanted);
        std::visit([&]<class Enum>(Enum* place) { *place = static_cast<Enum>(name - choice.names.begin()); },
                   choice.place);
    }
    void operator()(const StartHeight& place) const {
        place.start->height_m = number();
        place.start->datum = place.datum;
    }
    void operator()(const EngineFigure& place) const {
        Vehicle& vehicle = *place.vehicle;
        switch (place.kind) {
            case EngineFigure::Flow:
                vehicle.burn_rate_kgps = number();
                vehicle.given_thrust_n.reset();
                break;
            case EngineFigure::Exhaust: vehicle.exhaust_mps = number(); break;
            case EngineFigure::Thrust: vehicle.given_thrust_n = number(); break;
            case EngineFigure::SpecificImpulse: vehicle.exhaust_mps = number() * kStandardGravity_mps2; break;
        }
        if (vehicle.given_thrust_n && vehicle.exhaust_mps > 0) {
            vehicle.burn_rate_kgps = *vehicle.given_thrust_n / vehicle.exhaust_mps;
        }
    }

private:
    [[noreturn]] void refuse(const std::string& wanted) const {
        std::string given;
        if (const auto* text = std::get_if<std::string>(&setting_.value)) {
            given = ", not " + quote(*text);
        } else if (!std::holds_alternative<std::monostate>(setting_.value)) {
            given = ", not " + to_text(setting_.value).substr(0, 60);
        }
        throw InputError(setting_.origin, fmt::format("{} must be {}{}", setting_.key, wanted, given));
    }

    template <class Kind>
    Kind exactly(const char* wanted) const {
        if (const auto* value = std::get_if<Kind>(&setting_.value)) return *value;
        refuse(wanted);
    }

    double in_range(double value) const {
        if (!(value >= range_.low && value <= range_.high)) {
            refuse(fmt::format("from {:g} to {:g}", range_.low, range_.high));
        }
        return value;
    }

    /// Other programs write 3 as 3.0.
    std::int64_t whole_number() const {
        const auto* real = std::get_if<double>(&setting_.value);
        if (real != nullptr && is_whole_number(*real)) return static_cast<std::int64_t>(*real);
        return exactly<std::int64_t>("a whole number");
    }

    double number() const {
        const auto* whole = std::get_if<std::int64_t>(&setting_.value);
        return in_range(whole != nullptr ? static_cast<double>(*whole) : exactly<double>("a number"));
    }

    const Setting& setting_;
    Range range_;
};

struct Load {
    template <class Kind>
    SettingValue operator()(const std::optional<Kind>* place) const {
        return *place ? SettingValue(**place) : SettingValue();
    }
    SettingValue operator()(const std::optional<int>* place) const {
        return *place ? SettingValue(std::int64_t{**place}) : SettingValue();
    }
    SettingValue operator()(const glm::dvec3* place) const { return std::vector{place->x, place->y, place->z}; }
    SettingValue operator()(const NamedChoice& choice) const {
        return std::string(
            choice.names[std::visit([](const auto* place) { return static_cast<std::size_t>(*place); }, choice.place)]);
    }
    SettingValue operator()(const StartHeight& place) const { return place.start->height_m; }
    SettingValue operator()(const EngineFigure& place) const {
        return place.kind == EngineFigure::Flow ? place.vehicle->burn_rate_kgps : place.vehicle->exhaust_mps;
    }
    SettingValue operator()(const auto* place) const { return *place; }
};

/// Makes the parameter if it is new.
Field param_named(Scenario& scenario, const std::string& key, const std::string& origin) {
    const std::string name = key.substr(std::min(kParamsPrefix.size(), key.size()));
    if (!is_plain_name(name)) {
        throw InputError(origin,
                         quote(key) + " is not pilot.params.NAME, with a name of up to 64 letters, digits and _");
    }
    return {key, &scenario.pilot.params[name], kParam};
}

/// The fields by key. It is made once, because making them takes longer than the rest of setting up a campaign's run.
class FieldIndex {
public:
    FieldIndex() {
        for (const Field& field : fields_of(pattern_)) {
            keys_.push_back(field.key);
            fields_.emplace(field.key, field);
            // One axis of a vector is a key too: vehicle.inertia_kgm2.x.
            auto* const* vector = std::get_if<glm::dvec3*>(&field.place);
            for (int axis = 0; vector != nullptr && axis < 3; ++axis)
                fields_.emplace(
                    field.key + '.' + "xyz" [axis], Field { field.key, &(**vector)[axis], field.range });
        }
    }

    /// It leaves the field's key empty.
    Field field_in(Scenario& scenario, const std::string& key, const std::string& origin) const {
        const auto found = fields_.find(key);
        if (found == fields_.end())
            throw InputError(origin, fmt::format("unknown key {}; {}", quote(key), suggestion_for(key, keys_, "'")));
        Field field{{}, found->second.place, found->second.range};
        std::visit([&](auto& place) { move_to(scenario, place); }, field.place);
        return field;
    }

private:
    /// From a member of the pattern to the same member of the scenario.
    template <class Member>
    void move_to(Scenario& scenario, Member*& place) const {
        const std::ptrdiff_t offset = reinterpret_cast<const char*>(place) - reinterpret_cast<const char*>(&pattern_);
        place = reinterpret_cast<Member*>(reinterpret_cast<char*>(&scenario) + offset);
    }
    void move_to(Scenario& scenario, NamedChoice& choice) const {
        std::visit([&](auto*& place) { move_to(scenario, place); }, choice.place);
    }
    void move_to(Scenario& scenario, StartHeight& height) const { move_to(scenario, height.start); }
    void move_to(Scenario& scenario, EngineFigure& figure) const { move_to(scenario, figure.vehicle); }

    Scenario pattern_;
    std::vector<std::string> keys_;
    std::unordered_map<std::string, Field> fields_;
};

Field field_named(Scenario& scenario, const std::string& key, const std::string& origin) {
    if (key.starts_with(kParamsPrefix) || key == "pilot.params") return param_named(scenario, key, origin);
    static const FieldIndex kIndex;
    return kIndex.field_in(scenario, key, origin);
}

template <class... Kinds>
bool holds_any(const Field& field) {
    return (std::holds_alternative<Kinds>(field.place) || ...);
}

}  // namespace

void apply_setting(Scenario& scenario, const Setting& setting) {
    const Field field = field_named(scenario, setting.key, setting.origin);
    std::visit(Store(setting, field.range), field.place);
}

KeyKind kind_of_key(const std::string& key, const std::string& origin) {
    Scenario scenario;
    const Field field = field_named(scenario, key, origin);
    if (holds_any<StartHeight>(field)) return KeyKind::StartHeight;
    if (holds_any<double*, std::optional<double>*, EngineFigure>(field)) return KeyKind::Real;
    if (holds_any<std::int64_t*, std::optional<std::int64_t>*, std::optional<int>*>(field)) return KeyKind::Whole;
    return holds_any<glm::dvec3*>(field) ? KeyKind::Vector : KeyKind::Other;
}

Settings settings_of(const Scenario& scenario) {
    Scenario copy = scenario;
    Settings settings;
    for (const Field& field : fields_of(copy)) {
        if (field.key.starts_with("ascent.") && !scenario.ascent.is_fitted()) continue;
        const auto* height = std::get_if<StartHeight>(&field.place);
        if (height != nullptr && height->datum != scenario.start.datum) continue;
        const auto* engine = std::get_if<EngineFigure>(&field.place);
        if (engine != nullptr && engine->kind >= EngineFigure::Thrust) continue;
        settings.push_back({field.key, std::visit(Load{}, field.place)});
    }
    // The keys of a section must stand together.
    auto after = std::find_if(settings.rbegin(), settings.rend(), [](const Setting& each) {
                     return each.key.starts_with("pilot.");
                 }).base();
    for (const auto& [name, value] : scenario.pilot.params)
        after = settings.insert(after, {std::string(kParamsPrefix) + name, value}) + 1;
    return settings;
}

}  // namespace lander
