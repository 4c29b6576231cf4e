// A scripted person: sees the instruments 0.3 s late, remembers the keys pressed since, and has nothing but keys.
#pragma once

#include <algorithm>
#include <cmath>
#include <deque>

#include "app/player.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/sim/math.hpp"

namespace lander::test {

inline constexpr double kGlance_s = 0.05;
inline constexpr std::size_t kGlancesLate = 6;

struct Glance {
    State state;
    double throttle = 0;
    int pad = 0;
    Command directed;
};

struct Wish {
    double throttle = 0;
    double angle_rad = 0;
};

struct HeldKeys {
    int throttle = 0;  ///< Up is 1.
    int turn = 0;      ///< Left is 1.
    bool full = false;
    bool cut = false;
};

class SlowHands {
public:
    /// Call it once a glance. `wish_at` is given the one from 0.3 s ago.
    template <class WishAt>
    HeldKeys keys(const Scenario& scenario, const Glance& now, const WishAt& wish_at) {
        glances_.push_back(now);
        HeldKeys keys;
        if (glances_.size() > kGlancesLate) {
            keys = keys_for(scenario, glances_.front(), wish_at(glances_.front()));
            glances_.pop_front();
            pressed_.pop_front();
        }
        pressed_.push_back(keys);
        return keys;
    }

private:
    HeldKeys keys_for(const Scenario& scenario, const Glance& seen, const Wish& wish) {
        // By feel: where the keys that it has pressed since have taken the throttle, and where the turn will stop.
        const Vehicle& vehicle = scenario.vehicle;
        const double spin_up_radps2 = vehicle.max_torque_nm().z / vehicle.inertia_with_fuel_kgm2(seen.state.fuel_kg).z;
        double throttle = seen.throttle;
        double angle_rad = roll_angle_rad(seen.state.attitude);
        double rate_radps = seen.state.body_rate_radps.z;
        for (const HeldKeys& keys : pressed_) {
            throttle =
                keys.full
                    ? 1
                    : (keys.cut ? 0 : std::clamp(throttle + keys.throttle * kThrottleRate_ps * kGlance_s, 0.0, 1.0));
            const double most_radps = spin_up_radps2 * kGlance_s;
            rate_radps += std::clamp(keys.turn * vehicle.turn_rate_radps - rate_radps, -most_radps, most_radps);
            angle_rad += rate_radps * kGlance_s;
        }
        const double stop_rad = angle_rad + rate_radps * std::max(std::abs(rate_radps) / (2 * spin_up_radps2), 0.3);

        HeldKeys keys;
        const auto way = [](double error, double enough) {
            return std::abs(error) > enough ? (error > 0 ? 1 : -1) : 0;
        };
        const bool is_spinning = std::abs(rate_radps) > 1.05 * vehicle.turn_rate_radps;
        keys.turn = is_spinning ? way(-rate_radps, 0) : way(wrap_angle(wish.angle_rad - stop_rad), radians(1.2));
        // After a small correction it waits to see what came of it.
        const auto has_just = [&](int HeldKeys::*key) {
            return pressed_.back().*key == 0 &&
                   std::ranges::any_of(pressed_, [&](const HeldKeys& k) { return k.*key != 0; });
        };
        if (has_just(&HeldKeys::turn) && std::abs(wrap_angle(wish.angle_rad - stop_rad)) < radians(4)) keys.turn = 0;
        if (vehicle.min_throttle == 1) {  // it fires while a key is held, so a small burn is taps
            keys.full = wish.throttle > 0.6;
            const bool is_tapping = wish.throttle < 0.1 && pressed_.back().throttle != 0;
            keys.throttle = wish.throttle > 0 && !is_tapping ? 1 : 0;
            return keys;
        }
        keys.throttle = way(wish.throttle - throttle, 0.017);
        keys.full = wish.throttle - throttle > 0.6;
        keys.cut = wish.throttle < 0.02 && throttle > 0.1;
        return keys;
    }

    std::deque<Glance> glances_;
    std::deque<HeldKeys> pressed_;
};

inline Wish as_directed(const Glance& seen) {
    return {seen.directed.throttle, seen.directed.desired.angle_rad};
}

/// A player's rules of thumb over flat ground: slide to the pad, stay above what is in the way, and slow as it nears.
inline Wish by_eye(const Scenario& scenario, const Glance& seen) {
    const State& state = seen.state;
    const Terrain& terrain = *scenario.terrain;
    const Handling handling(scenario, state);
    const Pad& pad = terrain.pad(seen.pad);
    const glm::dvec2 speed_mps = state.velocity_mps;
    const double gravity_mps2 = handling.gravity_mps2;
    const double x_m = state.position_m.x;
    const double ahead_m = speed_mps.x * std::abs(speed_mps.x) / (2 * std::min(gravity_mps2, handling.climb_mps2()));
    const double margin_m = (pad.width_m() - scenario.vehicle.foot_span_m) / 2;
    const double centre_m = ahead_m + terrain.offset_m(x_m + ahead_m, pad.center_m());
    const double gap_m = centre_m - std::clamp(centre_m, -std::max(margin_m - 15, 0.0), std::max(margin_m - 15, 0.0));

    const double wanted_vx_mps =
        std::copysign(std::min(0.12 * std::abs(gap_m), std::sqrt(0.3 * gravity_mps2 * std::abs(gap_m))), gap_m);
    double right_mps2 = 0.35 * (wanted_vx_mps - speed_mps.x);

    const double feet_m = state.position_m.y - scenario.vehicle.center_height_m;
    const bool is_over_pad = std::abs(centre_m - 4 * speed_mps.x) < 0.8 * margin_m && std::abs(centre_m) < margin_m &&
                             std::abs(speed_mps.x) < 1.5 * scenario.limits.horizontal_mps;
    const double floor_m = is_over_pad ? pad.y_m
                                       : 12 + terrain.highest_m(x_m + std::min({0.0, centre_m, ahead_m}) - 8,
                                                                x_m + std::max({0.0, centre_m, ahead_m}) + 8);
    const double height_m = feet_m - floor_m;
    const double braking_mps2 = std::min(0.45 * handling.climb_mps2(), is_over_pad ? 3.0 : 1.0);
    const double sink_mps =
        std::sqrt(2 * braking_mps2 * std::max(height_m - 3, 0.0) + square(0.2 * scenario.limits.vertical_mps));
    const double wanted_vy_mps = height_m < 0 && !is_over_pad ? std::min(-0.3 * height_m, 8.0) : -sink_mps;
    const double on_the_way_mps2 = height_m > 3 ? braking_mps2 * std::min(-speed_mps.y / sink_mps, 1.0) : 0;
    double up_mps2 = gravity_mps2 + std::max(on_the_way_mps2, 0.0) + 0.7 * (wanted_vy_mps - speed_mps.y);
    up_mps2 = std::clamp(up_mps2, std::min(2.5 * std::abs(right_mps2), gravity_mps2), handling.thrust_mps2);

    const double steepest_rad = is_over_pad && height_m < 4
                                    ? 0.3 * radians(scenario.limits.tilt_deg)
                                    : std::min(0.9, 0.8 * std::acos(gravity_mps2 / handling.thrust_mps2));
    const double upright = thrust_axis(state.attitude).y;
    return {upright > 0.5 ? std::min(up_mps2 / upright / handling.thrust_mps2, 1.0) : 0,
            std::clamp(std::atan2(-right_mps2, std::max(up_mps2, gravity_mps2)), -steepest_rad, steepest_rad)};
}

/// In frames of one tick each, so that a slow machine drops none.
inline Summary fly_by_keys(Player& player, bool follows_director) {
    SlowHands hands;
    FlightView view = player.view();
    for (; !view.summary; view = player.view()) {
        const Scenario& scenario = *view.scene.scenario;
        const Glance now{view.scene.state, view.command.throttle, view.scene.target_pad.value_or(0),
                         view.directed.value_or(Command{})};
        const HeldKeys keys = hands.keys(scenario, now, [&](const Glance& seen) {
            return follows_director ? as_directed(seen) : by_eye(scenario, seen);
        });
        player.raw.held[GLFW_KEY_UP] = keys.throttle > 0;
        player.raw.held[GLFW_KEY_DOWN] = keys.throttle < 0;
        player.raw.held[GLFW_KEY_LEFT] = keys.turn > 0;
        player.raw.held[GLFW_KEY_RIGHT] = keys.turn < 0;
        player.raw.held[GLFW_KEY_F] = keys.full;
        player.raw.held[GLFW_KEY_Z] = keys.cut;
        player.wait(static_cast<int>(std::lround(kGlance_s / scenario.world.step_s)), scenario.world.step_s);
    }
    player.raw.held.reset();
    return *view.summary;
}

}  // namespace lander::test
