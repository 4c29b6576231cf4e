// The sliders and the plot of the tuning bench.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/input/hints.hpp"
#include "app/panels/panel_report.hpp"
#include "app/session/tuning_bench.hpp"

namespace lander {

struct TuningView {
    bool on_yaw = false;             ///< Or else roll and pitch.
    bool shows_phase_plane = false;  ///< Or else the kicks.
};

void draw_tuning_panel(const Canvas& canvas, const TuningBench& bench, const Flight& flight, const TuningView& view,
                       const Hints& hints, PanelReport& report);

}  // namespace lander
