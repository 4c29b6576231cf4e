// Moving scales behind a fixed readout, as on an aircraft's display.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/hud/instruments.hpp"
#include "lander/analysis/chart.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

// A tape's span grows with its value, so that it is fine near the ground and does not race by when high or fast.
constexpr double kSpanPerValue = 1.2;
constexpr double kLeastAltitudeSpan = 24;
constexpr double kLimitsInSpan = 4;           // at rest, the green band of a speed is half of its tape
constexpr double kFigureSpacing = 40;         // on the canvas, roughly
constexpr double kKilometresFrom_m = 50'000;  // before the metres outgrow their window

struct Tape {
    double value;
    double span;      ///< From end to end.
    double band_low;  ///< A stretch of the scale to mark.
    double band_high;
    Color band;
    Color color;
    std::string readout;
    bool upright = true;
};

void draw_tape(const Canvas& canvas, const Box& box, const Tape& tape) {
    const float length = tape.upright ? box.size().y : box.size().x;
    // `in` is the distance from the edge that carries the ticks.
    const auto at = [&](double value, float in) {
        const float along = static_cast<float>(std::clamp((value - tape.value) / tape.span, -0.6, 0.6)) * length;
        return tape.upright ? Point(box.min.x + in, box.center().y - along)
                            : Point(box.center().x + along, box.max.y - in);
    };
    canvas.line(at(tape.value - tape.span / 2, 0), at(tape.value + tape.span / 2, 0), ink::kLine);
    canvas.push_clip(box);
    canvas.fill({at(tape.upright ? tape.band_high : tape.band_low, tape.upright ? 0 : 6),
                 at(tape.upright ? tape.band_low : tape.band_high, tape.upright ? 6 : 0)},
                tape.band);
    const double step = round_step(tape.span * kFigureSpacing / length);
    const double first = std::floor((tape.value - tape.span / 2) / step);
    for (int half_steps = 0; (first + half_steps / 2.0) * step < tape.value + 0.6 * tape.span && half_steps < 40;
         ++half_steps) {
        const double value = (first + half_steps / 2.0) * step;
        const bool major = half_steps % 2 == 0;
        canvas.line(at(value, 0), at(value, major ? 11 : 6), ink::kDim);
        const double from_middle = std::abs(value - tape.value) / tape.span * length;
        if (!major || from_middle < (tape.upright ? 20 : 50) || from_middle > length / 2 - (tape.upright ? 7 : 12)) {
            continue;
        }
        // Adding zero turns -0 into 0.
        canvas.text(at(value, tape.upright ? 16 : 21), fmt::format("{:g}", value + 0.0), ink::kDim, Face::Small,
                    tape.upright ? Align::Left : Align::Center);
    }
    canvas.pop_clip();

    const Box window = tape.upright ? Box{{box.min.x + 9, box.center().y - 13}, {box.max.x, box.center().y + 13}}
                                    : Box{{box.center().x - 36, box.min.y}, {box.center().x + 36, box.max.y - 9}};
    canvas.fill(window, ink::kSolid, 3);
    canvas.frame(window, tape.color, 3);
    canvas.arrowhead(at(tape.value, 1), tape.upright ? Point(-1, 0) : Point(0, 1), 8, tape.color);
    const bool fits = canvas.text_width(tape.readout, Face::Figure) < window.size().x - 2;
    canvas.text(window.center(), tape.readout, tape.color, fits ? Face::Figure : Face::Small, Align::Center);
}

Tape speed_tape(const Scene& scene, double speed_mps, double limit_mps) {
    return {speed_mps,
            kLimitsInSpan * limit_mps + kSpanPerValue * std::abs(speed_mps),
            -limit_mps,
            limit_mps,
            faded(ink::kGood, is_landing_near(scene) ? 0.75F : 0),
            limit_color(scene, speed_mps, limit_mps),
            signed_text(speed_mps, std::abs(speed_mps) < 99.9 ? 1 : 0)};
}

}  // namespace

bool is_landing_near(const Scene& scene) {
    constexpr double kHighestApproach_m = 1000;
    const Scenario& scenario = *scene.scenario;
    if (!scenario.world.is_round()) return true;
    return altitude_m(scenario, scene.state) < kHighestApproach_m && !is_near_orbital_speed(scenario, scene.state);
}

Color tilt_color(const Scene& scene) {
    return limit_color(scene, degrees(tilt_rad(scene.state.attitude)), scene.scenario->limits.tilt_deg);
}

Color limit_color(const Scene& scene, double value, double limit) {
    if (!is_landing_near(scene)) return ink::kText;
    if (std::abs(value) <= limit) return ink::kGood;
    return std::abs(value) <= 2 * limit ? ink::kCaution : ink::kDanger;
}

void draw_tick(const Canvas& canvas, const Point& center, Color color) {
    canvas.path(std::array{center + Point(-4.5F, 0), center + Point(-1, 4), center + Point(5, -4)}, color, 2);
}

void draw_cross(const Canvas& canvas, const Point& center, Color color) {
    for (const float side : {-4.0F, 4.0F}) {
        canvas.path(std::array{center + Point(side, -4), center + Point(-side, 4)}, color, 2);
    }
}

void draw_limit_mark(const Canvas& canvas, const Point& center, const Scene& scene, double value, double limit) {
    if (!is_landing_near(scene)) return;
    const Color color = limit_color(scene, value, limit);
    if (std::abs(value) <= limit) return draw_tick(canvas, center, color);
    draw_cross(canvas, center, color);
}

bool is_altitude_in_km(const Scene& scene) {
    return altitude_m(*scene.scenario, scene.state) >= kKilometresFrom_m;
}

void draw_altitude_tape(const Canvas& canvas, const Box& box, const Scene& scene) {
    const double height =
        std::max(0.0, altitude_m(*scene.scenario, scene.state)) / (is_altitude_in_km(scene) ? 1000 : 1);
    draw_tape(canvas, box,
              {height, kLeastAltitudeSpan + kSpanPerValue * height, -1e9, 0, ink::kDim, ink::kText,
               fmt::format("{:.{}f}", height, height < 99.9 ? 1 : 0)});
}

void draw_vertical_speed_tape(const Canvas& canvas, const Box& box, const Scene& scene) {
    draw_tape(canvas, box, speed_tape(scene, scene.state.velocity_mps.y, scene.scenario->limits.vertical_mps));
}

void draw_drift_tape(const Canvas& canvas, const Box& box, const Scene& scene) {
    Tape tape = speed_tape(scene, scene.state.velocity_mps.x, scene.scenario->limits.horizontal_mps);
    tape.upright = false;
    draw_tape(canvas, box, tape);
}

}  // namespace lander
