// The sliders and the plot of the tuning bench.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/input/hints.hpp"
#include "app/panels/panel_report.hpp"
#include "app/session/tuning_bench.hpp"

namespace lander {

/// The sliders are for the yaw gains with `on_yaw`, and otherwise for roll and pitch.
void draw_tuning_panel(const Canvas& canvas, const TuningBench& bench, const Flight& flight, bool on_yaw,
                       const Hints& hints, PanelReport& report);

}  // namespace lander
