// The figures by which an attitude loop is judged.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace lander {

/// Times are interpolated between samples. A time is unset if the response never gets that far.
struct StepMetrics {
    std::optional<double> rise_s;      ///< From 10% of the step to 90%.
    double overshoot = 0;              ///< As a share of the step.
    std::optional<double> settling_s;  ///< Until it stays within 2% of the step.
};

struct AttitudeStep {
    std::string_view axis;
    double time_s = 0;
    double size_rad = 0;
    StepMetrics metrics;
};

inline constexpr std::array<std::string_view, 3> kAttitudeAxes{"roll", "pitch", "yaw"};

/// How one flight's attitude followed its commands.
struct AttitudeFigures {
    std::array<std::optional<StepMetrics>, 3> first_steps;  ///< In the order of kAttitudeAxes.
    double tracking_deg = 0;  ///< The root mean square of the error over the flight, with the three axes together.
};

}  // namespace lander
