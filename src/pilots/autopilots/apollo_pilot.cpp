// Apollo's own guidance, from ignition to docking. It sends its commands straight to the attitude law, as Luminary did.
// What those programs were not made for, it hands to another autopilot.
#include <limits>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/navigated_pilot.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"
#include "pilots/apollo/ascent_guidance.hpp"
#include "pilots/apollo/powered_descent.hpp"
#include "pilots/guidance/jet_docking.hpp"
#include "pilots/guidance/shared_rules.hpp"
#include "pilots/troubles.hpp"

namespace lander {
namespace {

constexpr double kDescentPeriod_s = 0.25;
constexpr double kNoSignal = std::numeric_limits<double>::quiet_NaN();

class ApolloPilot final : public NavigatedPilot {
public:
    explicit ApolloPilot(const Scenario& briefing) : NavigatedPilot(briefing), pad_(briefing.pilot.pad) {
        do_without_servo();
        status_.phase = Phase::Coast;
        status_.signals["t_go_s"] = kNoSignal;
    }

    std::string_view name() const override { return "apollo"; }

    void restage(const Scenario& briefing) override {
        NavigatedPilot::restage(briefing);
        mode_ = Mode::Undecided;
    }

    bool redesignate(int clicks) override {
        return mode_ == Mode::Descent && descent_ && descent_->redesignate(model(), latest_, clicks);
    }

    bool retarget(int pad) override {
        pad_ = pad;
        if (mode_ == Mode::Descent || mode_ == Mode::Delegated) mode_ = Mode::Undecided;
        return true;
    }

private:
    enum class Mode { Undecided, Descent, OnGround, Ascent, InOrbit, Docking, Delegated };

    Command guide(const Estimate& estimate) override {
        const State& state = estimate.state;
        if (can_stage(briefing(), state) && state.gear.has_landed) mode_ = Mode::OnGround;
        if (mode_ == Mode::Undecided) choose_mode(state);
        if (mode_ != Mode::OnGround && must_abort(state))
            return {0, {roll_angle_rad(state.attitude)}, false, {}, {}, 0, {}, true};
        switch (mode_) {
            case Mode::Descent: return descend(estimate);
            case Mode::OnGround: return await_lift_off(state);
            case Mode::Ascent: return ascend(state);
            case Mode::Docking: return docking_.command(briefing(), state, status_);
            case Mode::Delegated: return delegate(estimate);
            default: return {0, command_.desired, false, {}};
        }
    }

    void choose_mode(const State& state) {
        status_ = {};
        status_.phase = Phase::Coast;
        status_.signals["t_go_s"] = kNoSignal;
        const Scenario& given = briefing();
        const bool has_further_goal = has_target(given) || given.goal.periapsis_m || state.has_staged;
        if (given.world.is_round() && has_further_goal && !can_stage(given, state)) {
            if (has_target(given) && is_in_safe_orbit(given, state)) return begin_rendezvous();
            ascent_.emplace(given);
            mode_ = Mode::Ascent;
            return;
        }
        descent_ = state.on_start_pad ? std::nullopt : PoweredDescent::begin(model(), state, pad_);
        next_descent_s_ = state.time_s;
        mode_ = Mode::Descent;
        if (!descent_) hand_to(make_optimal_pilot);
    }

    void begin_rendezvous() {
        mode_ = Mode::Docking;
        if (!briefing().limits.translation) hand_to(make_rendezvous_pilot);
    }

    void hand_to(std::unique_ptr<Pilot> (*make)(const Scenario&)) {
        Scenario given = briefing();
        given.pilot.pad = pad_;
        delegate_ = make(given);
        mode_ = Mode::Delegated;
    }

    Command delegate(const Estimate& estimate) {
        const Command command = dynamic_cast<NavigatedPilot&>(*delegate_).command_from(estimate);
        status_ = delegate_->status();
        return command;
    }

    /// When it is told to, or when the descent engine can no longer save it.
    bool must_abort(const State& state) const {
        if (!can_stage(briefing(), state) || !briefing().world.is_round() || state.on_start_pad) return false;
        if (state.time_s >= briefing().pilot.abort_at_s.value_or(std::numeric_limits<double>::infinity())) return true;
        const Handling handling(model(), state);
        const bool can_drop = square(state.velocity_mps.y) + 2 * handling.gravity_mps2 * altitude_m(model(), state) <
                              square(model().limits.vertical_mps);
        const bool lacks_fuel = !has_fuel(model().vehicle, state) || status_.trouble.starts_with(troubles::kLittleFuel);
        return !can_drop && (lacks_fuel || handling.thrust_mps2 < handling.gravity_mps2);
    }

    Command descend(const Estimate& estimate) {
        const State& state = estimate.state;
        if (state.time_s < next_descent_s_ - kClockRounding_s || !descent_) return command_;
        next_descent_s_ = state.time_s + kDescentPeriod_s;
        latest_ = state;
        const std::optional<Command> command = descent_->command(model(), state, status_);
        if (!command) {
            hand_to(make_optimal_pilot);
            return delegate(estimate);
        }
        status_.trouble = has_fuel(model().vehicle, state) ? "" : troubles::kEmptyTank;
        return command_ = *command;
    }

    /// Until the target is at its place, which comes once a lap.
    Command await_lift_off(const State& state) {
        const Scenario& given = briefing();
        if (status_.phase_name != "P68") {
            double wait_s = 0;
            if (has_target(given)) {
                constexpr double kLateness_rad = 0.01;  // that is put up with, and not waited out
                const double lead_rad =
                    (target_position_m(given, state.time_s).x - state.position_m.x) / given.world.radius_m;
                const double to_turn_rad = lift_off_lead_rad(given, given.ascent.vehicle) - lead_rad;
                wait_s =
                    (wrap_positive(to_turn_rad + kLateness_rad, 2 * kPi) - kLateness_rad) / target_rate_radps(given);
            }
            status_ = {};
            status_.phase = Phase::Off;
            status_.phase_name = "P68";
            status_.ignition_s = state.time_s + wait_s;
        }
        const double wait_s = status_.ignition_s.value_or(0) - state.time_s;
        status_.signals["t_go_s"] = std::max(wait_s, 0.0);
        Command command;
        command.stage = wait_s <= 0;
        return command;
    }

    Command ascend(const State& state) {
        const std::optional<Command> command = ascent_ ? ascent_->command(model(), state) : std::nullopt;
        status_.signals["t_go_s"] = command ? ascent_->time_to_go_s() : kNoSignal;
        status_.phase = command ? Phase::Burn : Phase::Coast;
        status_.phase_name = "P12";
        if (!has_fuel(model().vehicle, state)) {
            status_.trouble = troubles::kEmptyTank;
        } else if (const Handling handling(model(), state); handling.thrust_mps2 < handling.gravity_mps2) {
            status_.trouble = troubles::kWeakEngine;
        }
        if (command) return command_ = *command;
        mode_ = Mode::InOrbit;
        if (has_target(briefing())) begin_rendezvous();
        return {0, command_.desired, false, {}};
    }

    Mode mode_ = Mode::Undecided;
    std::optional<int> pad_;
    Command command_;
    State latest_;
    double next_descent_s_ = 0;
    std::optional<PoweredDescent> descent_;
    std::optional<AscentGuidance> ascent_;
    JetDocking docking_;
    std::unique_ptr<Pilot> delegate_;
};

}  // namespace

std::unique_ptr<Pilot> make_apollo_pilot(const Scenario& briefing) {
    return std::make_unique<ApolloPilot>(briefing);
}

}  // namespace lander
