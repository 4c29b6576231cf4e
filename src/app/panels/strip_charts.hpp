// The course's six plots, small, along the bottom of the window.
#pragma once

#include "app/hud/canvas.hpp"
#include "lander/analysis/flight_charts.hpp"

namespace lander {

/// With the report's layout code, in the HUD's colours.
Plot draw_chart(const Canvas& canvas, const Chart& chart, const Box& box);

class StripCharts {
public:
    static constexpr float kHeight = 196;
    static constexpr double kCoveredShare = 0.35;  ///< Of the window, with the panel's margins.

    /// Shows these rows from now on.
    void set_rows(Rows rows, std::span<const TelemetryField> missing = {});
    /// The last half minute of a flight in progress.
    void set_latest(Rows rows);

    /// In the current ImGui window, with a cursor and its values at `cursor_s`. Returns the time under the mouse.
    std::optional<double> draw(const Canvas& canvas, Rows rows, std::optional<double> cursor_s) const;

private:
    std::vector<Chart> charts_;
};

Color series_color(std::size_t shade);

}  // namespace lander
