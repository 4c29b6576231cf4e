// The sliders and the plot of the tuning bench.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/input/input.hpp"
#include "app/session/tuning_bench.hpp"

namespace lander {

class TuningPanel {
public:
    /// Returns what a button asks for.
    std::optional<Action> draw(const Canvas& canvas, TuningBench& bench, const Flight& flight);

    bool is_on_yaw() const { return on_yaw_; }

private:
    bool on_yaw_ = false;
};

}  // namespace lander
