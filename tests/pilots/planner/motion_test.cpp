#include "lander/pilots/planner/motion.hpp"

#include <cmath>

#include "lander/sim/math.hpp"
#include "support/catch.hpp"

using namespace lander;
using namespace lander::planner;

TEST_CASE("A leg with a lagging engine matches its closed form, however long it is beside the lag", "[pilots]") {
    const double lag_s = GENERATE(0.001, 0.2, 3.0, 60.0);
    const double time_s = GENERATE(0.01, 0.7, 5.0);
    // Upright, with no gravity and no loss of mass: 2 m/s² at full throttle, which is opened from 0.25.
    const Dynamics dynamics{0, 0, 2000, 1, 0, 1, lag_s};
    const Motion<double> end = fly_leg<double>(dynamics, {}, {1000, 0, 0, 0, 1, time_s, 0.25});
    const double closed = -std::expm1(-time_s / lag_s);
    CHECK(end.vy_mps == Approx(2 * (time_s - 0.75 * lag_s * closed)).epsilon(1e-9));
    CHECK(end.y_m == Approx(square(time_s) - 1.5 * lag_s * (time_s - lag_s * closed)).epsilon(1e-7));
    CHECK(lagged_throttle(dynamics, 0.25, 1, time_s) == Approx(0.25 + 0.75 * closed));
}
