#include "app/hud/hud.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/hud/cockpit.hpp"
#include "app/view/lab_view.hpp"
#include "app/view/words.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"
#include "render/ground/pad_markings.hpp"

namespace lander {
namespace {

constexpr float kMargin = 10;
constexpr float kColumnWidth = 196;
constexpr float kPadding = 11;
constexpr float kLampHeight = 26;
constexpr float kReadoutLine = 20;
constexpr float kDialHeight = 104;
constexpr double kLowFuelShare = 0.15;         // of the tank; below it the gauge is red
constexpr double kLeastShownDrift_mps = 0.05;  // less reads as 0.0, and so has no arrow

void draw_pair(const Canvas& canvas, const Box& box, float y, std::string_view name, std::string_view value,
               Color color = ink::kText) {
    // A pilot's own names may be of any length, so the longer of the two gives way.
    constexpr float kLeastGap = 6;
    std::string left(name);
    std::string right(value);
    const auto fits = [&](Face face) {
        return canvas.text_width(left, Face::Small) + kLeastGap + canvas.text_width(right, face) <= box.size().x;
    };
    const Face face = fits(Face::Body) ? Face::Body : Face::Small;
    while (!fits(face)) {
        std::string& longer = left.size() > right.size() ? left : right;
        longer = printable(longer.substr(0, longer.size() - 1));
    }
    canvas.text({box.min.x, box.min.y + y}, left, ink::kDim);
    canvas.text({box.max.x, box.min.y + y}, right, color, face, Align::Right);
}

float readouts_height(std::size_t count) {
    return kReadoutLine * static_cast<float>(count) + 2 * kPadding - 6;
}

void draw_readouts(const Canvas& canvas, const Box& box, std::span<const Readout> readouts) {
    float y = 7;
    for (const Readout& readout : readouts) {
        if (y > box.size().y) return;
        draw_pair(canvas, box, y, readout.name, readout.value, color_of(readout.tone));
        y += kReadoutLine;
    }
}

Box column_panel(float left, float top, float height) {
    return {{left, top}, {left + kColumnWidth, top + height}};
}

float right_column(const Canvas& canvas) {
    return canvas.size().x - kMargin - kColumnWidth;
}

Box world_panel(const Canvas& canvas) {
    return column_panel(right_column(canvas), kMargin, 136);
}

/// One player's panels, down both sides.
struct SoloLayout {
    SoloLayout(const Canvas& canvas, const FlightView& view) {
        const float right = right_column(canvas);
        const float bottom = canvas.size().y - kMargin;
        status = column_panel(kMargin, kMargin, 106);
        motion = column_panel(kMargin, bottom - 346, 346);
        world = world_panel(canvas);
        attitude = column_panel(right, bottom - 346, 232);
        engine = column_panel(right, bottom - 106, 106);
        if (!view.readouts.empty()) {
            guidance = column_panel(right, kMargin + 144, readouts_height(view.readouts.size()));
        } else if (has_target(*view.scene.scenario) && !can_stage(*view.scene.scenario, view.scene.state)) {
            guidance = column_panel(right, kMargin + 144, readouts_height(3) + kDialHeight);
        }
        if (!view.lab_readouts.empty()) lab = lab_panel(view.lab_readouts.size());
        if (view.scene.scenario->world.is_round()) {
            orbit = column_panel(kMargin, bottom - 354 - readouts_height(4), readouts_height(4));
        }
    }

    /// With as many lines as fit under the guidance, or else beside it.
    Box lab_panel(std::size_t lines) const {
        constexpr float kGap = 8;
        constexpr std::size_t kLeastLines = 4;
        const float top = guidance.value_or(world).max.y + kGap;
        const float room = attitude.min.y - kGap - top;
        if (room < readouts_height(std::min(lines, kLeastLines)))
            return column_panel(world.min.x - kGap - kColumnWidth, kMargin + 144,
                                readouts_height(std::min(lines, 2 * kLeastLines)));
        while (readouts_height(lines) > room) --lines;
        return column_panel(world.min.x, top, readouts_height(lines));
    }

    Box status{}, motion{}, world{}, attitude{}, engine{};
    std::optional<Box> lab;
    std::optional<Box> guidance;
    std::optional<Box> orbit;
};

/// The column of one of two players.
struct PlayerLayout {
    PlayerLayout(const Canvas& canvas, std::size_t player) {
        const float left = player == 0 ? kMargin : right_column(canvas);
        const float bottom = canvas.size().y - kMargin;
        status = column_panel(left, kMargin, 106);
        world = column_panel(left, kMargin + 114, 130);
        motion = column_panel(left, bottom - 448, 334);
        engine = column_panel(left, bottom - 106, 106);
    }

    Box status{}, world{}, motion{}, engine{};
};

void draw_guidance(const Canvas& canvas, const Box& box, const FlightView& view) {
    if (!view.readouts.empty()) return draw_readouts(canvas, box, view.readouts);
    draw_readouts(canvas, box, target_readouts(view.scene));
    draw_docking_dial(canvas, {{box.min.x, box.max.y - kDialHeight + 8}, box.max}, view.scene);
}

void draw_status(const Canvas& canvas, const Box& box, const FlightView& view) {
    const bool automatic = is_automatic(view.pilot);
    draw_pair(canvas, box, 7, "AUTOPILOT", automatic ? capitals(view.pilot) : "OFF",
              automatic ? ink::kAccent : ink::kText);
    draw_pair(canvas, box, 28, "NOW", view.summary ? outcome_word(view.summary->outcome) : view.phase,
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
    canvas.text(box.min + Point(0, 7), is_altitude_in_km(scene) ? "HEIGHT km" : "HEIGHT m", ink::kDim);
    draw_altitude_tape(canvas, {box.min + Point(0, 20), {middle - 4, tapes_end}}, scene);
    canvas.text({middle + 4, box.min.y + 7}, "CLIMB m/s", ink::kDim);
    draw_limit_mark(canvas, {box.max.x - 5, box.min.y + 7}, scene, velocity_mps.y, limits.vertical_mps);
    draw_vertical_speed_tape(canvas, {{middle + 4, box.min.y + 20}, {box.max.x, tapes_end}}, scene);
    canvas.text({box.min.x, tapes_end + 17}, "DRIFT m/s", ink::kDim);
    if (std::abs(velocity_mps.x) > kLeastShownDrift_mps) {
        const Point way(velocity_mps.x > 0 ? 1 : -1, 0);
        canvas.arrowhead(Point(middle, tapes_end + 17) + way * 6.0F, way, 10,
                         limit_color(scene, velocity_mps.x, limits.horizontal_mps));
    }
    draw_limit_mark(canvas, {box.max.x - 5, tapes_end + 17}, scene, velocity_mps.x, limits.horizontal_mps);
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

void draw_lamp(const Canvas& canvas, const Box& box, const Lamp& lamp) {
    canvas.fill(box, color_of(lamp.tone), 4);
    canvas.frame(box, ink::kBezel, 4, 2);
    canvas.text(box.center(), lamp.text, ink::kSolid, Face::Body, Align::Center);
}

void draw_engine(const Canvas& canvas, const Box& box, const FlightView& view) {
    const Scene& scene = view.scene;
    const Vehicle& vehicle = scene.scenario->vehicle;
    const Actuation& actuation = scene.state.actuation;
    draw_pair(canvas, box, 7, actuation.afterburner ? "AFTERBURNER" : "THROTTLE",
              fmt::format("{:.0f}%", 100 * actuation.throttle), actuation.afterburner ? ink::kCaution : ink::kText);
    draw_gauge(canvas, {box.min + Point(0, 18), {box.max.x, box.min.y + 30}}, actuation.throttle,
               actuation.afterburner ? ink::kCaution : ink::kAccent);
    const double hover = scene.scenario->world.gravity_mps2 * vehicle.mass_kg(scene.state.fuel_kg) /
                         with_announced_faults(*scene.scenario, scene.state.time_s).vehicle.full_thrust_n();
    if (hover <= 1 && is_landing_near(scene)) {
        const Point mark(std::lerp(box.min.x, box.max.x, static_cast<float>(hover)), box.min.y + 30);
        canvas.arrowhead(mark, {0, -1}, 8, ink::kText);
        canvas.text(mark + Point(hover < 0.7 ? 8 : -8, 8), "hover", ink::kDim, Face::Small,
                    hover < 0.7 ? Align::Left : Align::Right);
    }
    if (view.directed) {
        const float x = std::lerp(box.min.x, box.max.x, static_cast<float>(view.directed->throttle));
        canvas.fill({{x - 2, box.min.y + 15}, {x + 2, box.min.y + 33}}, ink::kDirector);
    }
    const double fuel = scene.state.fuel_kg / vehicle.fuel_kg;
    // A rendezvous starts with what the launch has left.
    const double full =
        scene.state.has_staged ? 0.2 : (has_target(*scene.scenario) ? scene.scenario->start.fuel_fraction : 1);
    const bool low = fuel < kLowFuelShare * full && !vehicle.unlimited_fuel;
    draw_pair(canvas, box, 59, low ? "FUEL LOW" : "FUEL",
              vehicle.unlimited_fuel ? "unlimited" : fmt::format("{:.0f} kg", scene.state.fuel_kg),
              low ? ink::kDanger : ink::kText);
    draw_gauge(canvas, {box.min + Point(0, 70), {box.max.x, box.min.y + 82}}, fuel, low ? ink::kDanger : ink::kGood);
}

void draw_world(const Canvas& canvas, const Box& box, const FlightView& view) {
    const Scene& scene = view.scene;
    const World& world = scene.scenario->world;
    canvas.push_clip(box.inset(-2));
    const std::string terrain = world.terrain == "random" ? fmt::format("random, seed {}", world.seed)
                                                          : Path(world.terrain).filename().string();
    canvas.text(box.min + Point(0, 6), view.title.empty() ? terrain : view.title, ink::kDim);
    canvas.pop_clip();
    draw_map(canvas, {box.min + Point(0, 16), box.max}, scene, view.reach);
}

void draw_player_status(const Canvas& canvas, const Box& box, const FlightView& view, std::size_t player) {
    canvas.text(box.min + Point(0, 8), fmt::format("PLAYER {}", player + 1), ink::kPlayers[player], Face::Figure);
    canvas.text(box.min + Point(0, 29), view.player, ink::kDim);
    canvas.line(box.min + Point(0, 42), {box.max.x, box.min.y + 42}, ink::kLine);
    if (view.summary) {
        draw_pair(canvas, box, 56, capitals(outcome_word(view.summary->outcome)), std::to_string(view.summary->score));
    } else {
        draw_pair(canvas, box, 56, "GAME CLOCK", clock_text(view.scene.state.time_s));
    }
    const double tilt_deg = degrees(tilt_rad(view.scene.state.attitude));
    const double limit_deg = view.scene.scenario->limits.tilt_deg;
    draw_pair(canvas, {box.min, box.max - Point(16, 0)}, 76, "TILT", fmt::format("{:.1f}°", tilt_deg),
              tilt_color(view.scene));
    draw_limit_mark(canvas, {box.max.x - 5, box.min.y + 76}, view.scene, tilt_deg, limit_deg);
}

void draw_solo_panels(const Canvas& canvas, const FlightView& view) {
    const SoloLayout layout(canvas, view);
    draw_status(canvas, layout.status.inset(kPadding), view);
    draw_motion(canvas, layout.motion.inset(kPadding), view.scene);
    draw_world(canvas, layout.world.inset(kPadding), view);
    draw_attitude(canvas, layout.attitude.inset(kPadding), view);
    draw_engine(canvas, layout.engine.inset(kPadding), view);
    if (layout.guidance) draw_guidance(canvas, layout.guidance->inset(kPadding), view);
    if (layout.lab) draw_readouts(canvas, layout.lab->inset(kPadding), view.lab_readouts);
    if (layout.orbit) draw_readouts(canvas, layout.orbit->inset(kPadding), orbit_readouts(view.scene));
    const Point top = menu_button_box(canvas, view).min;
    Point corner = top;
    for (const Lamp& lamp : view.lamps) {
        corner.y += kLampHeight + 5;
        if (corner.y + kLampHeight > layout.orbit.value_or(layout.motion).min.y)
            corner = {corner.x + kColumnWidth + kMargin, top.y};
        draw_lamp(canvas, {corner, corner + Point(kColumnWidth, kLampHeight)}, lamp);
    }
}

void draw_player_panels(const Canvas& canvas, const FlightView& view, std::size_t player) {
    constexpr float kLampWidth = 140;
    const PlayerLayout layout(canvas, player);
    draw_player_status(canvas, layout.status.inset(kPadding), view, player);
    draw_world(canvas, layout.world.inset(kPadding), view);
    draw_motion(canvas, layout.motion.inset(kPadding), view.scene);
    draw_engine(canvas, layout.engine.inset(kPadding), view);
    // The column is full, so the lamps stand beside it.
    const Box clear = clear_area(canvas);
    Point corner(player == 0 ? clear.min.x : clear.max.x - kLampWidth, clear.max.y);
    for (const Lamp& lamp : view.lamps) {
        corner.y -= kLampHeight + 5;
        draw_lamp(canvas, {corner, corner + Point(kLampWidth, kLampHeight)}, lamp);
    }
}

/// The instruments show what the navigator believes.
FlightView as_known(FlightView view) {
    view.scene.state = view.known_state();
    return view;
}

void draw_over_pane(const Canvas& canvas, const FlightView& first, const Pane& pane, bool is_alone) {
    Box clear = clear_area(canvas);
    const float covered_top =
        canvas.size().y * static_cast<float>(first.scene.covered.top) + messages_height(canvas, first);
    clear.min.y = std::max(clear.min.y + covered_top, pane.box.min.y);
    clear.max.y = std::min(
        clear.max.y, is_alone ? canvas.size().y * static_cast<float>(1 - first.scene.covered.bottom) : pane.box.max.y);
    canvas.push_clip({{clear.min.x - kMargin, pane.box.min.y}, {clear.max.x + kMargin, pane.box.max.y}});
    draw_scene_signs(canvas, clear, pane, is_alone ? first.rival.get() : nullptr);
    canvas.pop_clip();
}

}  // namespace

Color color_of(Tone tone) {
    constexpr std::array kTones{ink::kText, ink::kGood, ink::kCaution, ink::kDanger, ink::kAccent};
    return kTones[static_cast<std::size_t>(tone)];
}

Color color_of_pad(const Scene& scene, int pad) {
    const glm::vec3 color = pad_color(scene, pad);
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1});
}

Box clear_area(const Point& canvas_size) {
    const Point inset(2 * kMargin + kColumnWidth, kMargin);
    return {inset, canvas_size - inset - Point(0, 20)};
}

std::vector<Box> hud_panels(const Canvas& canvas, const FlightView& view) {
    if (!view.shows_hud) return {};
    if (view.rival) {
        const PlayerLayout left(canvas, 0);
        const PlayerLayout right(canvas, 1);
        return {left.status,  left.world,  left.motion,  left.engine,
                right.status, right.world, right.motion, right.engine};
    }
    const SoloLayout layout(canvas, view);
    std::vector<Box> panels{layout.status, layout.motion, layout.world, layout.attitude, layout.engine};
    if (layout.guidance) panels.push_back(*layout.guidance);
    if (layout.lab) panels.push_back(*layout.lab);
    if (layout.orbit) panels.push_back(*layout.orbit);
    return panels;
}

Box map_box(const Canvas& canvas) {
    return world_panel(canvas).inset(kPadding);
}

Box menu_button_box(const Canvas& canvas, const FlightView& view, bool has_cockpit) {
    if (has_cockpit) {
        const Point foot(kMargin, canvas.size().y - kMargin);
        return {foot - Point(0, kLampHeight), foot + Point(kColumnWidth, 0)};
    }
    const Point corner = view.rival ? clear_area(canvas).min : Point(kMargin, kMargin + 114);
    return {corner, corner + Point(view.rival ? 60 : kColumnWidth, kLampHeight)};
}

void draw_hud(const Canvas& canvas, const FlightView& view, std::span<const Pane> panes) {
    if (!view.rival && panes[0].seen.is_inside) return draw_cockpit(canvas, as_known(view), panes[0]);
    for (const Pane& pane : panes) draw_over_pane(canvas, view, pane, panes.size() == 1);
    if (panes.size() > 1) {
        const Box clear = clear_area(canvas);
        const float y = panes[1].box.min.y;
        canvas.fill({{clear.min.x - kMargin, y - 2}, {clear.max.x + kMargin, y + 2}}, ink::kBezel);
    }
    for (const Box& panel : hud_panels(canvas, view)) canvas.frame(panel.inset(-1), ink::kBezel, 4, 3);
    if (view.rival) {
        draw_player_panels(canvas, as_known(view), 0);
        draw_player_panels(canvas, as_known(*view.rival), 1);
    } else {
        draw_solo_panels(canvas, as_known(view));
    }
    draw_messages(canvas, clear_area(canvas), view);
}

}  // namespace lander
