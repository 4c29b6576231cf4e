// The second half of a tick: motion under constant thrust and torque, up to contact.
#include "lander/sim/tick.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/contact.hpp"
#include "lander/sim/faults.hpp"
#include "lander/sim/legs.hpp"
#include "lander/sim/rigid_body.hpp"
#include "lander/sim/round_motion.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/verdict.hpp"

namespace lander {
namespace {

constexpr double kLiftOffHeight_m = 0.1;  // until it is this high, a lander may sink back onto its start pad
constexpr double kResting_m = 1e-6;       // a start this near a pad stands on it
constexpr double kEmptyTank_kg = 1e-9;    // what rounding leaves after the tick that empties it
constexpr int kContactHalvings = 32;      // finds the instant of contact to 2e-10 of a tick

/// Moves the lander over a round world by a Runge-Kutta step, so that an orbit keeps its energy. "Up" turns as it goes,
/// so a body that does not rotate in space is left leaning back. The `ideal` model ignores that, and keeps its angle.
[[gnu::noinline]] void move_round(const Scenario& scenario, State& state, glm::dvec2 push_mps2, double duration_s) {
    const double radius_m = scenario.world.radius_m;
    const bool frame_turns = scenario.attitude.model != AttitudeModel::Ideal;
    if (frame_turns) {  // the thrust leans back with the body, on average by half of the step's turn
        const double half_turn_rad = state.velocity_mps.x / (radius_m + state.position_m.y) * (duration_s / 2);
        push_mps2 += glm::dvec2(-push_mps2.y, push_mps2.x) * half_turn_rad;
    }
    const auto rates = [&](const glm::dvec4& at) {  // of x, y, vx and vy
        const RoundRates<double> of =
            round_world_rates(radius_m, scenario.world.gravity_mps2, at.y, at.z, at.w, push_mps2.x, push_mps2.y);
        return glm::dvec4(of.x_mps, at.w, of.vx_mps2, of.vy_mps2);
    };
    const glm::dvec4 from(0, state.position_m.y, state.velocity_mps.x, state.velocity_mps.y);
    const glm::dvec4 k1 = rates(from);
    const glm::dvec4 k2 = rates(from + k1 * (duration_s / 2));
    const glm::dvec4 k3 = rates(from + k2 * (duration_s / 2));
    const glm::dvec4 k4 = rates(from + k3 * duration_s);
    const glm::dvec4 change = (k1 + k4 + (k2 + k3) * 2.0) * (duration_s / 6);
    state.position_m += glm::dvec2(change.x, change.y);
    state.velocity_mps += glm::dvec2(change.z, change.w);
    state.downrange_m += change.x;
    if (!frame_turns || change.x == 0) return;
    const SinCos half_turn = sin_cos(change.x / (2 * radius_m));
    state.attitude = glm::dquat(half_turn.cos, 0, 0, half_turn.sin) * state.attitude;
    state.attitude *= 1.5 - 0.5 * glm::dot(state.attitude, state.attitude);  // takes out the rounding of its length
}

glm::dvec3 torque_on_body_nm(const Scenario& scenario, const State& state, const Actuation& actuation) {
    const Errors& errors = scenario.errors;
    const glm::dvec3 jets_nm = actuation.rcs_level * scenario.vehicle.max_torque_nm();
    const glm::dvec3 offset_m(-errors.thrust_offset_m.z, 0, errors.thrust_offset_m.x);  // crossed with body Y
    if (state.on_start_pad || (offset_m == glm::dvec3(0) && errors.disturbance_torque_nm == glm::dvec3(0)))
        return jets_nm;
    return jets_nm + errors.disturbance_torque_nm + offset_m * actuation.thrust_n;
}

/// A torque that nothing opposes would spin the lander up until Runge-Kutta diverged. So it stops at twice the spin
/// that a scenario may start with.
void limit_spin(const Scenario& scenario, glm::dvec3& rate_radps) {
    constexpr double kPlainlySlow_rad2 = 1e-4;
    const double turn_rad2 = glm::dot(rate_radps, rate_radps) * square(scenario.world.step_s);
    if (turn_rad2 < kPlainlySlow_rad2) return;
    const double excess = std::sqrt(turn_rad2) * gyroscopic_coupling(scenario.vehicle.inertia_kgm2) / 2;
    if (excess > 1) rate_radps /= excess;
}

/// Free flight for part of a tick. It leaves the clock alone, and x unwrapped.
[[gnu::flatten]] void fly_freely(const Scenario& scenario, State& state, const Actuation& actuation,
                                 double duration_s) {
    const Vehicle& vehicle = scenario.vehicle;
    const double fuel_before_kg = state.fuel_kg;
    const glm::dvec3 axis_before = thrust_axis(state.attitude);

    const double burnt_kg = (actuation.flow_kgps + actuation.turning_flow_kgps) * duration_s;
    state.fuel_used_kg += burnt_kg;
    if (!vehicle.unlimited_fuel) {
        double left_kg = fuel_before_kg - burnt_kg;
        if (is_leaking(scenario.faults, state.time_s)) left_kg -= scenario.faults.leak_kgps * duration_s;
        state.fuel_kg = left_kg < kEmptyTank_kg ? 0 : left_kg;
    }
    const double mean_fuel_kg = (fuel_before_kg + state.fuel_kg) / 2;

    if (scenario.attitude.model == AttitudeModel::Ideal) {
        state.body_rate_radps = {0, 0, actuation.ideal_turn_radps};
        if (actuation.ideal_turn_radps != 0) {
            state.attitude = to_quaternion({roll_angle_rad(state.attitude) + actuation.ideal_turn_radps * duration_s});
        }
    } else if (const glm::dvec3 torque_nm = torque_on_body_nm(scenario, state, actuation);
               torque_nm != glm::dvec3(0) || state.body_rate_radps != glm::dvec3(0)) {
        const Rotation rotation = rotate({state.attitude, state.body_rate_radps}, torque_nm,
                                         scenario.inertia_kgm2(mean_fuel_kg), scenario.attitude.damping_ps, duration_s);
        state.attitude = rotation.attitude;
        state.body_rate_radps = rotation.body_rate_radps;
        if (torque_nm != glm::dvec3(0)) limit_spin(scenario, state.body_rate_radps);
    }

    // The mean mass and the mean direction make this second order. Thrust out of the plane is lost.
    const glm::dvec2 direction = glm::dvec2(axis_before + thrust_axis(state.attitude)) * 0.5;
    glm::dvec2 push_mps2 = direction * (actuation.thrust_n / scenario.mass_kg(mean_fuel_kg));
    if (scenario.limits.translation && actuation.translate != glm::dvec2(0)) {
        push_mps2 += glm::dvec2(state.attitude * glm::dvec3(actuation.translate, 0)) *
                     (vehicle.rcs_thrust_n / scenario.mass_kg(mean_fuel_kg));
    }
    state.actuation = actuation;
    if (scenario.world.is_round()) return move_round(scenario, state, push_mps2, duration_s);
    const glm::dvec2 acceleration_mps2 = push_mps2 - glm::dvec2(0, scenario.world.gravity_mps2);
    const glm::dvec2 velocity_mps = state.velocity_mps + acceleration_mps2 * duration_s;
    const glm::dvec2 travel_m = (state.velocity_mps + velocity_mps) * (duration_s / 2);
    state.velocity_mps = velocity_mps;
    state.position_m += travel_m;
    state.downrange_m += travel_m.x;
}

void hold_on_start_pad(const Scenario& scenario, const State& before, State& state) {
    const double perch_m = state.gear.perch_m;
    const double x_m = state.gear.has_landed ? before.position_m.x : state.position_m.x;
    const double resting_y_m = scenario.terrain->height_m(x_m) + scenario.vehicle.center_height_m + perch_m;
    if (state.position_m.y <= resting_y_m) {
        state.position_m.y = resting_y_m;
        state.velocity_mps.y = 0;
    }
    state.on_start_pad = state.position_m.y < resting_y_m + kLiftOffHeight_m;
    if (!state.gear.has_landed || !state.on_start_pad) return;
    // It may stand tilted, and must not slide off as its engine lights.
    state.position_m.x = x_m;
    state.downrange_m = before.downrange_m;
    state.velocity_mps.x = 0;
}

Contact contact_between(const Scenario& scenario, const State& from, const State& to) {
    const Vehicle& vehicle = scenario.vehicle;
    // Most ticks are far above the ground, so they skip the sweep. No corner is further out than this.
    const double lowest_m =
        std::min(from.position_m.y, to.position_m.y) - vehicle.center_height_m - vehicle.foot_span_m;
    if (lowest_m > scenario.terrain->peak_m()) return Contact::None;
    return sweep(*scenario.terrain, vehicle, pose_of(from), pose_of(to));
}

/// Finds the instant of contact by bisection. There may turn out to be none: the sweep that raised the alarm follows a
/// straight line, and the lander a curve.
std::optional<State> state_at_contact(const Scenario& scenario, const State& from, const Actuation& actuation,
                                      const State& tick_end) {
    State clear = from;
    double clear_s = 0;
    double span_s = scenario.world.step_s;
    Contact part = Contact::None;
    for (int i = 0; i < kContactHalvings; ++i) {
        span_s /= 2;
        State middle = from;
        fly_freely(scenario, middle, actuation, clear_s + span_s);
        if (const Contact touched = contact_between(scenario, clear, middle); touched != Contact::None) {
            part = touched;
        } else {
            clear = middle;
            clear_s += span_s;
        }
    }
    clear.contact = part != Contact::None ? part : contact_between(scenario, clear, tick_end);
    if (clear.contact == Contact::None) return std::nullopt;
    clear.time_s += clear_s;
    clear.actuation = {};
    return clear;
}

/// Ends the tick where the lander comes within docking range, if it does. Within a tick the two ships' relative path is
/// straight to well under a millimetre.
void stop_at_target(const Scenario& scenario, const State& from, const Actuation& actuation, State& to) {
    const double target_y_m = scenario.target.y_m.value_or(0);
    if (std::min(from.position_m.y, to.position_m.y) > target_y_m + 2 * kDockingRange_m ||
        std::max(from.position_m.y, to.position_m.y) < target_y_m - 2 * kDockingRange_m) {
        return;
    }
    // The share of the tick solves |start + share·travel| = range, a quadratic.
    const glm::dvec2 start_m = target_from(scenario, from).position_m;
    const glm::dvec2 travel_m = target_from(scenario, to).position_m - start_m;
    const double outside = glm::dot(start_m, start_m) - square(kDockingRange_m);
    const double closing = -glm::dot(start_m, travel_m);
    const double discriminant = square(closing) - glm::dot(travel_m, travel_m) * outside;
    if (outside > 0 && (closing <= 0 || discriminant < 0)) return;
    constexpr double kOvershoot_m2 = 1e-5;  // so that the last row is within range despite rounding
    const double share = outside > 0 ? (outside + kOvershoot_m2) / (closing + std::sqrt(discriminant)) : 0;
    if (share > 1) return;
    const double duration_s = share * (to.time_s - from.time_s);
    to = from;
    fly_freely(scenario, to, actuation, duration_s);
    to.time_s += duration_s;
    to.actuation = {};
    to.contact = Contact::Target;
}

/// Dividing by the rate rounds once, so that tick 35 is at 0.35 s and not at 0.35000000000000003.
double tick_end_s(const Scenario& scenario, const State& state) {
    return static_cast<double>(state.tick + 1) / (1 / scenario.world.step_s);
}

void fly_whole_tick(const Scenario& scenario, State& state, const Actuation& actuation) {
    fly_freely(scenario, state, actuation, scenario.world.step_s);
    state.time_s = tick_end_s(scenario, state);
}

void settle_to_tick_end(const Scenario& scenario, State& state) {
    settle(scenario, state, tick_end_s(scenario, state) - state.time_s);
    if (!has_ended(state)) state.time_s = tick_end_s(scenario, state);
}

/// On legs, the first touch of a foot ends nothing.
void touch_down(const Scenario& scenario, State& state) {
    state.gear.is_settling = true;
    state.gear.touch_mps = state.velocity_mps;
    if (state.contact == Contact::Hull || topples_out_of_plane(scenario.vehicle, state)) return;
    state.contact = Contact::None;
    settle_to_tick_end(scenario, state);
}

void park_if_landed(const Scenario& scenario, State& state) {
    if (!has_ended(state) || !goes_on_after_landing(scenario, state) || !judge(scenario, state).landed()) return;
    state.contact = Contact::None;
    state.time_s = tick_end_s(scenario, state);
    state.velocity_mps = glm::dvec2(0);
    state.body_rate_radps = glm::dvec3(0);
    state.on_start_pad = state.gear.has_landed = true;
    state.gear.is_settling = false;
    state.gear.perch_m = altitude_m(scenario, state);
}

void separate(const Scenario& scenario, State& state) {
    const glm::dvec2 offset_m = glm::dvec2(thrust_axis(state.attitude)) * ascent_offset_m(scenario);
    state.position_m += offset_m;
    state.downrange_m += offset_m.x;
    state.fuel_kg = scenario.ascent.vehicle.fuel_kg;
    state.has_staged = true;
    if (state.on_start_pad) state.gear.perch_m = altitude_m(staged(scenario), state);
}

/// Nothing can be touched in this tick, even with the thrust straight down and four times the gravity.
bool is_well_clear(const Scenario& scenario, const State& state, const Actuation& actuation) {
    const Vehicle& vehicle = scenario.vehicle;
    const double step_s = scenario.world.step_s;
    const double room_m = state.position_m.y - vehicle.center_height_m - vehicle.foot_span_m -
                          scenario.terrain->peak_m() -
                          (std::abs(state.velocity_mps.y) + 2 * scenario.world.gravity_mps2 * step_s) * step_s;
    return room_m * scenario.mass_kg(0) > actuation.thrust_n * square(step_s) && !has_target(scenario);
}

[[gnu::noinline]] void fly_with_care(const Scenario& scenario, State& state, const Actuation& actuation) {
    const State before = state;
    fly_whole_tick(scenario, state, actuation);
    if (before.on_start_pad) {
        hold_on_start_pad(scenario, before, state);
    } else if (contact_between(scenario, before, state) != Contact::None) {
        state = state_at_contact(scenario, before, actuation, state).value_or(state);
        if (has_ended(state) && has_legs(scenario)) touch_down(scenario, state);
        park_if_landed(scenario, state);
    }
    if (has_target(scenario)) stop_at_target(scenario, before, actuation, state);
}

/// All that only a flight with legs, stages or an orbit for its goal can do.
[[gnu::noinline]] void fly_special_tick(const Scenario& scenario, State& state, const Actuation& actuation) {
    if (state.gear.is_settling) {
        settle_to_tick_end(scenario, state);
        park_if_landed(scenario, state);
        return;
    }
    if (actuation.stages) separate(scenario, state);
    if (needs_staged(scenario, state)) {
        fly_with_care(staged(scenario), state, actuation);
    } else {
        fly_with_care(scenario, state, actuation);
    }
    const bool is_bound_for_orbit =
        scenario.ascent.is_fitted() ? state.has_staged : scenario.goal.periapsis_m.has_value();
    if (is_bound_for_orbit && !has_target(scenario) && !has_ended(state) && actuation.thrust_n == 0 &&
        !actuation.stages && is_in_safe_orbit(scenario, state))
        state.contact = Contact::Orbit;
}

double start_y_m(const Scenario& scenario) {
    const Start& start = scenario.start;
    if (start.datum == HeightDatum::Zero) return start.height_m;
    const Terrain& terrain = *scenario.terrain;
    const double ground_m = start.datum == HeightDatum::Peak ? terrain.peak_m() : terrain.height_m(start.x_m);
    return ground_m + scenario.vehicle.center_height_m + start.height_m;
}

bool rests_on_pad(const Scenario& scenario, const State& state) {
    const auto [left, right] = feet_m(scenario.vehicle, pose_of(state));
    return state.velocity_mps == glm::dvec2(0) && state.body_rate_radps == glm::dvec3(0) &&
           tilt_rad(state.attitude) == 0 && std::abs(altitude_m(scenario, state)) <= kResting_m &&
           scenario.terrain->pad_under(left.x, right.x);
}

}  // namespace

State initial_state(const Scenario& scenario) {
    const Start& start = scenario.start;
    State state;
    state.position_m = {wrap_positive(start.x_m, scenario.terrain->width_m()), start_y_m(scenario)};
    state.velocity_mps = {start.vx_mps, start.vy_mps};
    state.fuel_kg = start.fuel_fraction * scenario.vehicle.fuel_kg;
    if (scenario.attitude.model == AttitudeModel::Ideal) {
        state.attitude = to_quaternion({radians(start.angle_deg)});
    } else {
        state.attitude = to_quaternion({radians(start.angle_deg), radians(start.pitch_deg), radians(start.yaw_deg)});
        state.body_rate_radps = {radians(start.pitch_rate_dps), radians(start.yaw_rate_dps),
                                 radians(start.roll_rate_dps)};
    }
    state.on_start_pad = rests_on_pad(scenario, state);
    state.gear.has_landed = state.on_start_pad && goes_on_after_landing(scenario, state);
    return state;
}

void advance_in_place(const Scenario& scenario, State& state, const Actuation& actuation) {
    if (has_ended(state)) return;
    if (state.gear.is_settling || scenario.ascent.is_fitted() || scenario.goal.periapsis_m) {
        fly_special_tick(scenario, state, actuation);
    } else if (is_well_clear(scenario, state, actuation)) {
        fly_whole_tick(scenario, state, actuation);
    } else {
        fly_with_care(scenario, state, actuation);
    }
    ++state.tick;
    const double width_m = scenario.terrain->width_m();
    if (!(state.position_m.x >= 0 && state.position_m.x < width_m)) {
        state.position_m.x = wrap_positive(state.position_m.x, width_m);
    }
}

}  // namespace lander
