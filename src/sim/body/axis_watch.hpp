// Measures how one axis follows its command, a sample at a time, so that it serves a log and a flight that keeps none.
#pragma once

#include <cstddef>
#include <vector>

#include "lander/sim/step_metrics.hpp"

namespace lander {

class StepGauge {
public:
    /// The share of the step that has been made by then: from 0 towards 1.
    void add(double time_s, double share);

    const StepMetrics& metrics() const { return metrics_; }
    double held_s() const { return time_s_ - start_s_.value_or(time_s_); }

private:
    std::optional<double> start_s_;
    std::optional<double> rising_s_;
    std::optional<double> risen_s_;
    double time_s_ = 0;
    double share_ = 0;
    StepMetrics metrics_;
};

struct TrackingError {
    double rms_rad = 0;
    double largest_rad = 0;
    double largest_at_s = 0;
};

class AxisWatch {
public:
    explicit AxisWatch(std::string_view axis) : axis_(axis) {}

    void add(double time_s, double angle_rad, double command_rad);
    /// Adds a sample that comes after missing ones. No step begins there, or is followed across them.
    void resume(double time_s, double angle_rad, double command_rad);

    std::string_view axis() const { return axis_; }
    /// Each time that a steady command jumped half a degree or more from the attitude, and held for half a second. A
    /// disturbed start counts.
    std::vector<AttitudeStep> steps() const;
    /// The command keeps moving, as under a guidance law, so the tracking error says more than the steps do.
    bool is_guided() const;
    /// Those that say something of the loop. Under guidance, one that did not settle was only overtaken.
    std::vector<AttitudeStep> telling_steps() const;
    TrackingError tracking() const;

private:
    struct OpenStep {
        AttitudeStep step;
        double command_rad = 0;
        double left_rad = 0;  ///< Summed sample by sample, so that it does not wrap.
        StepGauge gauge{};
    };

    void follow_step(double time_s, double angle_rad, double command_rad);
    void close_step(std::vector<AttitudeStep>& steps) const;

    std::string_view axis_;
    std::size_t samples_ = 0;
    double start_s_ = 0;
    double time_s_ = 0;
    double angle_rad_ = 0;
    double command_rad_ = 0;
    double last_move_rad_ = 0;
    std::optional<double> moved_at_s_;
    double steering_s_ = 0;
    double square_error_rad2s_ = 0;
    TrackingError tracking_;
    std::optional<OpenStep> open_;
    std::vector<AttitudeStep> steps_;
};

}  // namespace lander
