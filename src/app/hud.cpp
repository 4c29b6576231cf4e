#include "lander/app/hud.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "lander/app/instruments.hpp"

namespace lander {
namespace {

constexpr float kMargin = 10;
constexpr float kColumnWidth = 196;
constexpr float kPadding = 11;
constexpr double kLowFuel = 0.15;

std::string capitals(std::string_view text) {
    std::string upper(text);
    for (char& letter : upper) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return upper;
}

void draw_pair(const Canvas& canvas, const Box& box, float y, std::string_view name, std::string_view value,
               Color color = ink::kText) {
    canvas.text({box.min.x, box.min.y + y}, name, ink::kDim);
    canvas.text({box.max.x, box.min.y + y}, value, color, Face::Body, Align::Right);
}

void draw_status(const Canvas& canvas, const Box& box, const FlightView& view) {
    const bool automatic = view.pilot != "manual" && view.pilot != "none";
    draw_pair(canvas, box, 7, "AUTOPILOT", automatic ? capitals(view.pilot) : "OFF",
              automatic ? ink::kAccent : ink::kText);
    draw_pair(canvas, box, 28, "PHASE", view.summary ? name_of(view.summary->outcome) : name_of(view.phase),
              automatic ? ink::kAccent : ink::kText);
    canvas.line(box.min + Point(0, 42), {box.max.x, box.min.y + 42}, ink::kLine);
    draw_pair(canvas, box, 56, "GAME CLOCK", clock_text(view.scene.state.time_s));
    draw_pair(canvas, box, 76, "WALL CLOCK", clock_text(view.wall_s));
}

void draw_motion(const Canvas& canvas, const Box& box, const Scene& scene) {
    const Limits& limits = scene.scenario->limits;
    const glm::dvec2& velocity_mps = scene.state.velocity_mps;
    const float middle = box.center().x;
    const float tapes_end = box.max.y - 66;
    canvas.text(box.min + Point(0, 7), "ALT m", ink::kDim);
    draw_altitude_tape(canvas, {box.min + Point(0, 20), {middle - 4, tapes_end}}, scene);
    canvas.text({middle + 4, box.min.y + 7}, "VY m/s", ink::kDim);
    draw_limit_mark(canvas, {box.max.x - 5, box.min.y + 7}, velocity_mps.y, limits.vertical_mps);
    draw_vertical_speed_tape(canvas, {{middle + 4, box.min.y + 20}, {box.max.x, tapes_end}}, scene);
    canvas.text({box.min.x, tapes_end + 17}, "VX m/s", ink::kDim);
    if (std::abs(velocity_mps.x) > 0.05) {
        const Point way(velocity_mps.x > 0 ? 1 : -1, 0);
        canvas.arrowhead(Point(middle, tapes_end + 17) + way * 6.0F, way, 10,
                         limit_color(velocity_mps.x, limits.horizontal_mps));
    }
    draw_limit_mark(canvas, {box.max.x - 5, tapes_end + 17}, velocity_mps.x, limits.horizontal_mps);
    draw_drift_tape(canvas, {{box.min.x, tapes_end + 30}, box.max}, scene);
}

void draw_gauge(const Canvas& canvas, const Box& box, double share, Color color) {
    canvas.fill(box, faded(ink::kSolid, 0.6F));
    canvas.fill(
        {box.min, {std::lerp(box.min.x, box.max.x, static_cast<float>(std::clamp(share, 0.0, 1.0))), box.max.y}},
        color);
    for (const float quarter : {0.25F, 0.5F, 0.75F}) {
        const float x = std::lerp(box.min.x, box.max.x, quarter);
        canvas.line({x, box.min.y}, {x, box.max.y}, ink::kSolid);
    }
    canvas.frame(box, ink::kLine);
}

void draw_engine(const Canvas& canvas, const Box& box, const Scene& scene) {
    const Vehicle& vehicle = scene.scenario->vehicle;
    const Actuation& actuation = scene.state.actuation;
    draw_pair(canvas, box, 7, actuation.afterburner ? "AFTERBURNER" : "THROTTLE",
              fmt::format("{:.0f}%", 100 * actuation.throttle), actuation.afterburner ? ink::kCaution : ink::kText);
    draw_gauge(canvas, {box.min + Point(0, 18), {box.max.x, box.min.y + 30}}, actuation.throttle,
               actuation.afterburner ? ink::kCaution : ink::kAccent);
    const double hover =
        scene.scenario->world.gravity_mps2 * vehicle.mass_kg(scene.state.fuel_kg) / vehicle.full_thrust_n();
    if (hover <= 1) {
        const Point mark(std::lerp(box.min.x, box.max.x, static_cast<float>(hover)), box.min.y + 30);
        canvas.arrowhead(mark, {0, -1}, 8, ink::kText);
        canvas.text(mark + Point(hover < 0.7 ? 8 : -8, 8), "hover", ink::kDim, Face::Small,
                    hover < 0.7 ? Align::Left : Align::Right);
    }
    const double fuel = scene.state.fuel_kg / vehicle.fuel_kg;
    const bool low = fuel < kLowFuel && !vehicle.unlimited_fuel;
    draw_pair(canvas, box, 59, low ? "FUEL LOW" : "FUEL",
              vehicle.unlimited_fuel ? "unlimited" : fmt::format("{:.0f} kg", scene.state.fuel_kg),
              low ? ink::kDanger : ink::kText);
    draw_gauge(canvas, {box.min + Point(0, 70), {box.max.x, box.min.y + 82}}, fuel, low ? ink::kDanger : ink::kGood);
}

void draw_world(const Canvas& canvas, const Box& box, const Scene& scene) {
    const World& world = scene.scenario->world;
    canvas.push_clip(box.inset(-2));
    canvas.text(box.min + Point(0, 6),
                world.terrain == "random" ? fmt::format("random, seed {}", world.seed)
                                          : Path(world.terrain).filename().string(),
                ink::kDim);
    canvas.pop_clip();
    draw_map(canvas, {box.min + Point(0, 16), box.max}, scene);
}

void draw_messages(const Canvas& canvas, const Box& clear, const FlightView& view) {
    // Below whatever panel is open at the top.
    const Covered& covered = view.scene.covered;
    Point at(clear.center().x, clear.min.y + 14 + canvas.size().y * (covered.left > 0 ? 0.5 : covered.top));
    const auto show = [&](const std::string& text, Color color, Face face) {
        if (text.empty()) return;
        canvas.tag(at, text, color, canvas.text_width(text, face) < clear.size().x ? face : Face::Small);
        at.y += 30;
    };
    if (view.paused) show("PAUSED", ink::kText, Face::Figure);
    if (view.speed != 1) {
        show(fmt::format("TIME ×{:g}", view.speed < 10 ? std::round(view.speed * 100) / 100 : std::round(view.speed)),
             ink::kAccent, Face::Figure);
    }
    if (!view.trouble.empty()) show("Autopilot: " + view.trouble, ink::kCaution, Face::Body);
    for (const std::string& line : view.verdict) {
        show(line, ink::kText, &line == view.verdict.data() ? Face::Figure : Face::Body);
    }
    show(view.notice, ink::kText, Face::Body);
    if (!view.hint.empty()) canvas.tag({clear.center().x, canvas.size().y - 16}, view.hint, ink::kDim);
}

}  // namespace

Box clear_area(const Canvas& canvas) {
    const Point inset(2 * kMargin + kColumnWidth, kMargin);
    return {inset, canvas.size() - inset - Point(0, 20)};
}

std::string clock_text(double time_s) {
    const auto tenths = static_cast<long>(std::round(time_s * 10));
    if (tenths < 36000) return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
    return fmt::format("{}:{:02}:{:02}", tenths / 36000, tenths / 600 % 60, tenths / 10 % 60);
}

std::array<Box, 5> hud_panels(const Canvas& canvas) {
    const auto panel = [](float left, float top, float height) {
        return Box{{left, top}, {left + kColumnWidth, top + height}};
    };
    const float right = canvas.size().x - kMargin - kColumnWidth;
    const float bottom = canvas.size().y - kMargin;
    return {panel(kMargin, kMargin, 106), panel(kMargin, bottom - 346, 346), panel(right, kMargin, 136),
            panel(right, bottom - 346, 232), panel(right, bottom - 106, 106)};
}

void draw_hud(const Canvas& canvas, const FlightView& view, const Viewpoint& viewpoint) {
    const Box clear = clear_area(canvas);
    draw_scene_labels(
        canvas,
        {clear.min,
         {clear.max.x,
          std::min<float>(clear.max.y, canvas.size().y * static_cast<float>(1 - view.scene.covered.bottom))}},
        view.scene, viewpoint);

    const std::array<Box, 5> panels = hud_panels(canvas);
    for (const Box& panel : panels) canvas.frame(panel.inset(-1), ink::kBezel, 4, 3);
    const auto& [status, motion, world, attitude, engine] = panels;
    draw_status(canvas, status.inset(kPadding), view);
    draw_motion(canvas, motion.inset(kPadding), view.scene);
    draw_world(canvas, world.inset(kPadding), view.scene);
    draw_attitude(canvas, attitude.inset(kPadding), view);
    draw_engine(canvas, engine.inset(kPadding), view.scene);
    draw_messages(canvas, clear, view);
}

}  // namespace lander
