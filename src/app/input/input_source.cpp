#include "app/input/input_source.hpp"

#include <algorithm>
#include <cmath>

#include "lander/io/text.hpp"

namespace lander {
namespace {

using NamedSources = std::vector<NamedSource>;

/// Of codes that follow one another.
void add_sources(NamedSources& sources, Source::Kind kind, std::size_t first_code, std::string_view names) {
    for (const std::string_view name : split(names, '|')) sources.push_back({{kind, first_code++}, std::string(name)});
}

NamedSources keyboard_sources() {
    NamedSources keys;
    const auto add = [&](std::size_t first, std::string_view names) {
        add_sources(keys, Source::Kind::Key, first, names);
    };
    add(kTypedPlus, "+|-");  // first, so that they are found before the keys that type them
    add(kKeySpace, "Space");
    add(kKeyApostrophe, "'");
    add(kKeyComma, "Comma|Minus|Period|/|0|1|2|3|4|5|6|7|8|9");
    add(kKeySemicolon, ";");
    add(kKeyEqual, "Equals");
    add(kKeyA, "A|B|C|D|E|F|G|H|I|J|K|L|M|N|O|P|Q|R|S|T|U|V|W|X|Y|Z|[|Backslash|]");
    add(kKeyGraveAccent, "`");
    add(kKeyWorld1, "World 1|World 2");
    add(kKeyEscape, "Esc|Enter|Tab|Backspace|Insert|Delete|Right|Left|Down|Up|Page Up|Page Down|Home|End");
    add(kKeyCapsLock, "Caps Lock|Scroll Lock|Num Lock|Print Screen|Pause");
    for (std::size_t i = 0; i < 25; ++i) add(kKeyF1 + i, "F" + std::to_string(i + 1));
    for (std::size_t i = 0; i < 10; ++i) add(kKeypad0 + i, "Keypad " + std::to_string(i));
    add(kKeypadDecimal, "Keypad .|Keypad /|Keypad *|Keypad -|Keypad +|Keypad Enter|Keypad =");
    add(kKeyLeftShift, "Left Shift|Left Ctrl|Left Alt|Left Super|Right Shift|Right Ctrl|Right Alt|Right Super|Menu");
    return keys;
}

NamedSources gamepad_sources() {
    NamedSources pad;
    add_sources(pad, Source::Kind::PadButton, 0,
                "A|B|X|Y|Left bumper|Right bumper|Back|Start|Guide|Left stick click|Right stick click|D-pad up|"
                "D-pad right|D-pad down|D-pad left");
    add_sources(pad, Source::Kind::AxisMinus, 0, "Left stick left|Left stick up|Right stick left|Right stick up");
    add_sources(pad, Source::Kind::AxisPlus, 0,
                "Left stick right|Left stick down|Right stick right|Right stick down|Left trigger|Right trigger");
    return pad;
}

NamedSources mouse_sources() {
    NamedSources mouse;
    add_sources(mouse, Source::Kind::MouseButton, 0,
                "Left click|Right click|Middle click|Button 4|Button 5|Button 6|Button 7|Button 8");
    add_sources(mouse, Source::Kind::AxisMinus, kMouseAcross, "Mouse left");
    add_sources(mouse, Source::Kind::AxisPlus, kMouseAcross, "Mouse right|Mouse height");
    return mouse;
}

std::optional<std::size_t> sign_typed_as(char32_t character) {
    switch (character) {
        case U'+':
        case U'=': return kTypedPlus;
        case U'-': return kTypedMinus;
        case U'[': return kKeyLeftBracket;
        case U']': return kKeyRightBracket;
        default: return std::nullopt;
    }
}

}  // namespace

KeyStates keys_by_name(const RawInput& raw, const Keys& taken) {
    KeyStates keys;
    for (std::size_t place = 0; place < taken.size(); ++place) {
        if (taken[place]) continue;
        keys.held[raw.layout.name_at(place)] = raw.held[place];
        keys.pressed[raw.layout.name_at(place)] = raw.pressed[place];
    }
    for (const auto& [character, place] : raw.typed) {
        const std::optional<std::size_t> sign = sign_typed_as(character);
        const std::size_t name = raw.layout.name_at(place);
        if (!sign || sign == name || taken[place] || taken[*sign]) continue;
        keys.pressed[*sign] = true;
        // These are free unless the settings file binds them by name.
        const bool is_signs_own_key =
            name == kKeyEqual || name == kKeyMinus || name == kKeypadAdd || name == kKeypadSubtract;
        if (!is_signs_own_key) keys.held[name] = keys.pressed[name] = false;
    }
    return keys;
}

Keys presses_by_place(const RawInput& raw) {
    Keys pressed = raw.pressed;
    const Keys named = keys_by_name(raw).pressed;
    for (const std::size_t sign : {kTypedPlus, kTypedMinus}) pressed[sign] = named[sign];
    return pressed;
}

double AxisShape::apply(double reading, bool lever) const {
    const double turned = inverted ? -reading : reading;
    const double value = lever ? std::max(0.0, (turned + 1) / 2) : turned;
    if (!(std::abs(value) > dead_zone)) return 0;
    // Rescaled, so that the response starts from zero at the dead zone's edge.
    return std::copysign(std::pow(std::min((std::abs(value) - dead_zone) / (1 - dead_zone), 1.0), curve), value);
}

double mouse_axis(const glm::dvec2& cursor, std::size_t axis) {
    return std::clamp(axis == kMouseAcross ? (cursor.x - 0.5) / kMouseReach.x : (0.5 - cursor.y) / kMouseReach.y, -1.0,
                      1.0);
}

const NamedSources& sources_of(Device device) {
    static const std::array kSources{keyboard_sources(), gamepad_sources(), mouse_sources(), NamedSources()};
    return kSources[static_cast<std::size_t>(device)];
}

std::string name_of(const Source& source) {
    for (const Device device : {Device::Keyboard, Device::Gamepad, Device::Mouse}) {
        for (const NamedSource& named : sources_of(device)) {
            if (named.source == source) return named.name;
        }
    }
    return {};
}

std::optional<Source> source_named(Device device, std::string_view name) {
    if (name.empty()) return Source{};
    for (const NamedSource& named : sources_of(device)) {
        if (named.name.size() == name.size() && lower_case(named.name) == lower_case(name)) return named.source;
    }
    return std::nullopt;
}

}  // namespace lander
