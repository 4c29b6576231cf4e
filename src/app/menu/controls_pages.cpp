// The pages that rebind the controls, and shape and show the axes.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/menu/menu_pages.hpp"
#include "app/screens/screen.hpp"
#include "app/view/words.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::array<const char*, kLayers.size()> kLayerLabels{"Keyboard", "Gamepad", "Mouse", "Left player's keys",
                                                               "Right player's keys"};

/// Whether the source has been pressed, or pushed well over, since `before`.
bool was_worked(const Source& source, const Keys& pressed, const RawInput& before, const RawInput& now) {
    constexpr double kPush = 0.6;  // so that neither drift nor a nudge is taken for the answer
    if (source.kind == Source::Kind::Key) return pressed[source.code];
    if (source.kind == Source::Kind::MouseButton) return now.mouse_pressed[source.code];
    const double sign = source.kind == Source::Kind::AxisMinus ? -1 : 1;
    if (source.is_axis() && source.code >= kMouseAcross) {
        if (!before.cursor || !now.cursor) return false;
        const glm::dvec2 moved = (*now.cursor - *before.cursor) / kMouseReach;
        return (source.code == kMouseAcross ? sign * moved.x : std::abs(moved.y)) > kPush;
    }
    for (std::size_t slot = 0; slot < now.gamepads.size(); ++slot) {
        const std::optional<GamepadState>& pad = now.gamepads[slot];
        const std::optional<GamepadState>& was = before.gamepads[slot];
        if (!pad || !was) continue;
        const std::size_t code = source.code;
        if (source.is_axis() ? sign * pad->axes[code] > kPush && sign * was->axes[code] <= kPush
                             : pad->buttons[code] && !was->buttons[code]) {
            return true;
        }
    }
    return false;
}

void rebind(Host& host, Layer layer, Action action, const Source& source) {
    Bindings& bindings = host.profile().preferences().input.bindings;
    Bindings changed = bindings;
    const std::optional<Action> displaced = changed.bind(layer, action, source);
    if (layer <= Layer::Gamepad && changed.source(layer, Action::Menu) == Source{}) {
        return host.notify("That would leave no way to open the menu; bind the menu to something else first");
    }
    bindings = changed;
    if (!displaced) return;
    const std::string given = host.hints().label_of(layer, bindings.source(layer, *displaced));
    host.notify(fmt::format("{} is now {}", info_of(*displaced).label, given.empty() ? "unbound" : "on " + given));
}

Listener binding_listener(Host& host, const Menu& menu, Layer layer, const ActionInfo& info) {
    constexpr std::array kAsked{"Press a key", "Press a button or push an axis", "Click or move the mouse"};
    const Device device = device_of(layer);
    return {fmt::format("{} for: {}", kAsked[static_cast<std::size_t>(device)], info.label),
            [&host, layer, device, action = info.action, before = menu.latest_input()](const RawInput& now) mutable {
                const Keys pressed = goes_by_place(layer) ? presses_by_place(now) : keys_by_name(now).pressed;
                for (const NamedSource& named : sources_of(device)) {
                    if (!was_worked(named.source, pressed, before, now)) continue;
                    rebind(host, layer, action, named.source);
                    return true;
                }
                before.gamepads = now.gamepads;
                return false;
            }};
}

void open_bindings_page(Host& host, Menu& menu, Layer layer) {
    menu.open([&host, &menu, layer] {
        Bindings& bindings = host.profile().preferences().input.bindings;
        MenuPage page{capitals(kLayerLabels[static_cast<std::size_t>(layer)])};
        for (const ActionInfo& info : all_actions()) {
            if (!info.is_in(layer)) continue;
            const std::string name = host.hints().label_of(layer, bindings.source(layer, info.action));
            page.items.push_back(
                {std::string(info.label),
                 "Choose it to rebind it. The left arrow clears it, and the right restores it.",
                 [&host, &menu, layer, &info] { menu.listen(binding_listener(host, menu, layer, info)); },
                 name.empty() ? "·" : name,
                 [&host, layer, &info](int step) {
                     rebind(host, layer, info.action, step < 0 ? Source{} : Bindings().source(layer, info.action));
                 }});
        }
        page.items.push_back({"Restore all of these", "", [&bindings, layer] { bindings.reset(layer); }});
        return page;
    });
}

/// Of the gamepad that is furthest from rest; none if there is no such device.
std::optional<double> live_reading(const RawInput& raw, std::size_t axis) {
    if (axis >= kMouseAcross) return raw.cursor ? std::optional(mouse_axis(*raw.cursor, axis)) : std::nullopt;
    const double rest = is_lever(axis) ? -1 : 0;
    std::optional<double> furthest;
    for (const std::optional<GamepadState>& pad : raw.gamepads) {
        if (pad && std::abs(pad->axes[axis] - rest) >= std::abs(furthest.value_or(rest) - rest))
            furthest = pad->axes[axis];
    }
    return furthest;
}

/// The bar is what the game gets, and the tick what the device says.
void draw_axis_bar(const Canvas& canvas, const Box& row, std::size_t axis, const AxisShape& shape,
                   std::optional<double> reading) {
    if (!reading) return canvas.text(row.center(), "no gamepad", ink::kDim, Face::Small, Align::Center);
    const Box bar{row.min + Point(0, 10), row.max - Point(48, 10)};
    const bool lever = is_lever(axis);
    const auto x_at = [&](double value) { return std::lerp(bar.min.x, bar.max.x, static_cast<float>(value + 1) / 2); };
    const auto fill = [&](double from, double to, Color color) {
        const auto [low, high] = std::minmax({lever ? 2 * from - 1 : from, lever ? 2 * to - 1 : to});
        canvas.fill({{x_at(low), bar.min.y}, {x_at(high), bar.max.y}}, color);
    };
    const double output = shape.apply(*reading, lever);
    canvas.fill(bar, ink::kSolid);
    fill(lever ? 0 : -shape.dead_zone, shape.dead_zone, ink::kBezel);
    fill(0, output, ink::kAccent);
    canvas.frame(bar, ink::kLine);
    canvas.line({x_at(*reading), bar.min.y - 3}, {x_at(*reading), bar.max.y + 3}, ink::kText, 2);
    canvas.text({row.max.x, row.center().y}, fmt::format("{:.0f}%", 100 * output), ink::kText, Face::Small,
                Align::Right);
}

void draw_axis_curve(const Canvas& canvas, const Box& box, std::size_t axis, const AxisShape& shape,
                     std::optional<double> reading) {
    const auto at = [&](double value) {
        const double output = shape.apply(value, is_lever(axis));
        return box.center() + Point(value, is_lever(axis) ? 1 - 2 * output : -output) * (box.size() / 2.0F - 5.0F);
    };
    canvas.fill(box, ink::kSolid, 3);
    canvas.frame(box, ink::kLine, 3);
    std::array<Point, 81> curve{};
    for (std::size_t i = 0; i < curve.size(); ++i) curve[i] = at(static_cast<double>(i) / 40 - 1);
    canvas.path(curve, ink::kAccent, 1.5F);
    if (reading) canvas.disc(at(*reading), 4, ink::kText);
}

MenuItem live_axis_item(std::string label, const Menu& menu, std::size_t axis, const AxisShape& shape) {
    const std::optional<double> reading = live_reading(menu.latest_input(), axis);
    MenuItem item{std::move(label), "The white tick is what the device says, and the bar is what the game gets."};
    item.draw_value = [=](const Canvas& canvas, const Box& box) { draw_axis_bar(canvas, box, axis, shape, reading); };
    item.draw_picture = [=](const Canvas& canvas, const Box& box) {
        draw_axis_curve(canvas, box, axis, shape, reading);
    };
    return item;
}

void open_axis_page(Host& host, Menu& menu, std::size_t axis) {
    menu.open([&host, &menu, axis] {
        AxisShape& shape = host.profile().preferences().input.shapes[axis];
        MenuPage page{
            capitals(kAxisNames[axis]),
            {number_item("Dead zone", "How far it moves before anything happens. Widen it if a stick drifts.",
                         fmt::format("{:.0f}%", 100 * shape.dead_zone), shape.dead_zone, 0.02, 0, kWidestDeadZone),
             number_item("Response curve", "At 1 the response is a straight line. Higher makes small movements finer.",
                         fmt::format("{:.1f}", shape.curve), shape.curve, 0.1, kLeastCurve, kMostCurve),
             switch_item("Inverted", "Swaps its two ends.", shape.inverted), live_axis_item("Now", menu, axis, shape)},
            {},
            true};
        // Every row shows the curve that it changes.
        for (std::size_t i = 0; i + 1 < page.items.size(); ++i)
            page.items[i].draw_picture = page.items.back().draw_picture;
        return page;
    });
}

void open_axes_page(Host& host, Menu& menu) {
    menu.open([&host, &menu] {
        MenuPage page{"AXES", {}, {}, true};
        for (std::size_t axis = 0; axis < kAxisNames.size(); ++axis) {
            page.items.push_back(live_axis_item(std::string(kAxisNames[axis]), menu, axis,
                                                host.profile().preferences().input.shapes[axis]));
            page.items.back().choose = [&host, &menu, axis] { open_axis_page(host, menu, axis); };
        }
        return page;
    });
}

}  // namespace

void open_controls_page(Host& host, Menu& menu) {
    menu.open([&host, &menu] {
        InputMap& input = host.profile().preferences().input;
        MenuPage page{"CONTROLS"};
        page.items.push_back(
            switch_item("Fly with the mouse",
                        "The pointer's height is the throttle. Left or right of the middle leans the lander that way.",
                        input.mouse_flying));
        for (const Layer layer : kLayers) {
            page.items.push_back({kLayerLabels[static_cast<std::size_t>(layer)], "Rebind any of its actions.",
                                  [&host, &menu, layer] { open_bindings_page(host, menu, layer); }});
        }
        page.items.push_back({"Axes", "A live view of each, with its dead zone, response curve and inversion.",
                              [&host, &menu] { open_axes_page(host, menu); }});
        if (const std::optional<JoystickName>& joystick = menu.latest_input().unmapped_joystick) {
            page.items.push_back({printable(joystick->name),
                                  "Add a line for its GUID, " + printable(joystick->guid) + ", to " +
                                      printable(host.profile().folders().in_config("gamecontrollerdb.txt").string()),
                                  {},
                                  "has no mapping"});
        }
        return page;
    });
}

}  // namespace lander
