#include "sim/body/axis_watch.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

// The textbook definitions, as shares of the step.
constexpr double kRiseFrom = 0.1;
constexpr double kRiseTo = 0.9;
constexpr double kSettlingBand = 0.02;

// These tell a step from steering. With less, a report would list a pilot's every correction.
constexpr double kSmallestStep_rad = radians(0.5);
constexpr double kShortestHold_s = 0.5;
constexpr double kSteadyShare = 0.01;  // of the step: a command that wanders less is holding

constexpr double kSmallestMove_rad = 1e-6;
constexpr double kLongestSteeringPause_s = 2;  // half of a kick from the tuning panel, which is not steering
constexpr double kLeastSteering_s = 3;

}  // namespace

void StepGauge::add(double time_s, double share) {
    const auto crossing_s = [&](double level) {
        return time_s_ + (time_s - time_s_) * (level - share_) / (share - share_);
    };
    const auto is_outside = [](double each) { return std::abs(each - 1) > kSettlingBand; };
    if (start_s_) {
        if (!rising_s_ && share_ < kRiseFrom && share >= kRiseFrom) rising_s_ = crossing_s(kRiseFrom);
        if (!risen_s_ && share_ < kRiseTo && share >= kRiseTo) risen_s_ = crossing_s(kRiseTo);
        if (rising_s_ && risen_s_) metrics_.rise_s = *risen_s_ - *rising_s_;
        // It has settled at the last crossing into the band, unless it ends outside.
        if (is_outside(share)) {
            metrics_.settling_s.reset();
        } else if (is_outside(share_)) {
            metrics_.settling_s = crossing_s(1 + std::copysign(kSettlingBand, share_ - 1)) - *start_s_;
        }
    } else {
        start_s_ = time_s;
    }
    metrics_.overshoot = std::max(metrics_.overshoot, share - 1);
    time_s_ = time_s;
    share_ = share;
}

void AxisWatch::add(double time_s, double angle_rad, double command_rad) {
    if (samples_ == 0) {
        start_s_ = time_s_ = time_s;
        command_rad_ = command_rad;
    }
    const double error_rad = wrap_angle(command_rad - angle_rad);
    const double move_rad = std::abs(wrap_angle(command_rad - command_rad_));
    square_error_rad2s_ += square(wrap_angle(command_rad_ - angle_rad_)) * (time_s - time_s_);
    if (std::abs(error_rad) > tracking_.largest_rad) tracking_ = {0, std::abs(error_rad), time_s};
    if (move_rad > kSmallestMove_rad) {
        if (moved_at_s_ && time_s - *moved_at_s_ <= kLongestSteeringPause_s) steering_s_ += time_s - *moved_at_s_;
        moved_at_s_ = time_s;
    }
    follow_step(time_s, angle_rad, command_rad);
    const bool has_jumped = samples_ == 0 || move_rad >= kSmallestStep_rad;
    const bool was_steady = last_move_rad_ <= kSteadyShare * std::abs(error_rad);
    if (!open_ && has_jumped && was_steady && std::abs(error_rad) >= kSmallestStep_rad) {
        open_ = OpenStep{{axis_, time_s, error_rad, {}}, command_rad, error_rad};
        open_->gauge.add(time_s, 0);
    }
    ++samples_;
    time_s_ = time_s;
    angle_rad_ = angle_rad;
    command_rad_ = command_rad;
    last_move_rad_ = move_rad;
}

void AxisWatch::resume(double time_s, double angle_rad, double command_rad) {
    close_step(steps_);
    open_.reset();
    start_s_ += time_s - time_s_;
    ++samples_;
    time_s_ = time_s;
    angle_rad_ = angle_rad;
    command_rad_ = command_rad;
}

void AxisWatch::follow_step(double time_s, double angle_rad, double command_rad) {
    if (!open_) return;
    if (std::abs(wrap_angle(command_rad - open_->command_rad)) <= kSteadyShare * std::abs(open_->step.size_rad)) {
        open_->left_rad -= wrap_angle(angle_rad - angle_rad_);
        open_->gauge.add(time_s, 1 - open_->left_rad / open_->step.size_rad);
        return;
    }
    close_step(steps_);
    open_.reset();
}

void AxisWatch::close_step(std::vector<AttitudeStep>& steps) const {
    if (!open_ || open_->gauge.held_s() < kShortestHold_s) return;
    steps.emplace_back(open_->step).metrics = open_->gauge.metrics();
}

std::vector<AttitudeStep> AxisWatch::steps() const {
    std::vector<AttitudeStep> all = steps_;
    close_step(all);
    return all;
}

bool AxisWatch::is_guided() const {
    return steering_s_ >= kLeastSteering_s;
}

std::vector<AttitudeStep> AxisWatch::telling_steps() const {
    std::vector<AttitudeStep> telling = steps();
    if (is_guided()) std::erase_if(telling, [](const AttitudeStep& step) { return !step.metrics.settling_s; });
    return telling;
}

TrackingError AxisWatch::tracking() const {
    TrackingError error = tracking_;
    error.rms_rad = time_s_ > start_s_ ? std::sqrt(square_error_rad2s_ / (time_s_ - start_s_)) : error.largest_rad;
    return error;
}

}  // namespace lander
