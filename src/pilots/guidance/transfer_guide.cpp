#include "pilots/guidance/transfer_guide.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/sim/math.hpp"
#include "pilots/troubles.hpp"

namespace lander {
namespace {

constexpr double kTransferFuelShare = 0.85;  // of the tank; the rest corrects it, and docks
constexpr double kDockingTime_s = 600;       // is kept for after it, or this share of the time that is left
constexpr double kDockingTimeShare = 0.3;
constexpr double kCorrectionShare = 0.45;  // it is corrected each time that this share of the time to go is left
constexpr double kLeastCorrection_mps = 0.03;
constexpr double kHandOverHalfTurns = 3;

}  // namespace

bool TransferGuide::choose(const Scenario& model, const State& state) {
    constexpr double kNoLimit_s = std::numeric_limits<double>::infinity();
    const double limit_s = model.limits.time_s.value_or(kNoLimit_s);
    const double latest_s = limit_s - std::min(kDockingTime_s, kDockingTimeShare * (limit_s - state.time_s));
    is_correcting_ = true;
    for (const double by_s : {latest_s, kNoLimit_s}) {
        transfer_ = best_transfer(model, state, by_s);
        is_affordable_ = transfer_ && transfer_->delta_v_mps <= kTransferFuelShare * Handling(model, state).delta_v_mps;
        if (is_affordable_) break;
    }
    return is_affordable_;
}

bool TransferGuide::update(const Scenario& model, const State& state) {
    OrbitalTransfer guess = transfer_.value();
    if (!is_correcting_) guess.coast_mps = state.velocity_mps;
    transfer_ = revise_transfer(model, state, guess);
    return (transfer_ && transfer_->delta_v_mps <= Handling(model, state).delta_v_mps) || choose(model, state);
}

std::optional<glm::dvec2> TransferGuide::correction_mps(const Scenario& model, const State& state,
                                                        const glm::dvec2& owed_mps) {
    const glm::dvec2 change_mps = transfer_.value().coast_mps - state.velocity_mps - owed_mps;
    const double pulse_mps = Handling(model, state).thrust_mps2 * model.world.step_s;
    is_correcting_ = glm::length(change_mps) > std::max(kLeastCorrection_mps, pulse_mps);
    return is_correcting_ ? std::optional(change_mps) : std::nullopt;
}

double TransferGuide::next_look_s(const Handling& handling, const State& state) const {
    const double arrival_s = transfer_.value().arrival_s;
    return std::min(arrival_s - kCorrectionShare * (arrival_s - state.time_s), hand_over_s(handling));
}

double TransferGuide::hand_over_s(const Handling& handling) const {
    return transfer_.value().arrival_s - kHandOverHalfTurns * handling.turn_time_s(kPi);
}

std::string TransferGuide::trouble(const Scenario& model, const State& state) const {
    if (!transfer_) return std::string(troubles::kNoWay) + "the target that clears the ground";
    if (!is_affordable_) {
        return std::string(troubles::kLittleFuel) + ": a transfer to the target and the docking take " +
               std::to_string(std::llround(transfer_->delta_v_mps / kTransferFuelShare)) + " m/s, and there is " +
               std::to_string(std::llround(Handling(model, state).delta_v_mps)) + " m/s";
    }
    const bool is_late = transfer_->arrival_s > model.limits.time_s.value_or(transfer_->arrival_s);
    return is_late ? std::string(troubles::kNoTime) + " for a transfer that it can afford" : "";
}

}  // namespace lander
