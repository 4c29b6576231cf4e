#include "app/session/preferences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/base/suggestion.hpp"
#include "lander/io/text.hpp"
#include "lander/io/user_files.hpp"

namespace lander {
namespace {

constexpr std::array<std::string_view, kLayers.size()> kLayerSections{"keyboard", "gamepad", "mouse", "left_keys",
                                                                      "right_keys"};

constexpr std::array<std::string_view, 3> kQualityNames{"auto", "low", "high"};

/// Release 0.1 had none of these, so its users may have put their default keys to other uses.
constexpr std::array kLaterActions{Action::ThrottleFull, Action::ThrottleCut, Action::Director,    Action::Replay,
                                   Action::Retry,        Action::Faults,      Action::PushForward, Action::PushBack,
                                   Action::Apollo,       Action::Stage};

/// One key of the file, and its place in some Preferences.
struct PreferenceKey {
    std::string name;
    SettingValue value;
    std::function<void(const Setting&)> set;
};

void bind_as_set(Bindings& bindings, Layer layer, Action action, const Setting& setting) {
    const std::string name = text_in(setting);
    const std::optional<Source> source = source_named(device_of(layer), name);
    if (!source) {
        std::vector<std::string> known;
        for (const NamedSource& named : sources_of(device_of(layer))) known.push_back(named.name);
        throw InputError(setting.origin, fmt::format("there is no key, button or axis {} here; {}", quote(name),
                                                     suggestion_for(name, known)));
    }
    const std::optional<Action> displaced = bindings.bind(layer, action, *source);
    if (displaced && std::ranges::count(kLaterActions, *displaced) > 0) bindings.bind(layer, *displaced, {});
}

std::optional<Quality> quality_in(const Setting& setting) {
    const std::string name = lower_case(text_in(setting));
    if (std::ranges::count(kQualityNames, name) == 0) {
        throw InputError(setting.origin, setting.key + " needs auto, low or high");
    }
    return name == kQualityNames[0] ? std::nullopt
                                    : std::optional(name == kQualityNames[1] ? Quality::Low : Quality::High);
}

std::vector<PreferenceKey> preference_keys(Preferences& chosen) {
    std::vector<PreferenceKey> keys;
    const auto flag = [&](const std::string& name, bool& place) {
        keys.push_back({name, place, [&place](const Setting& setting) { place = flag_in(setting); }});
    };
    const auto number = [&](const std::string& name, double& place, double low, double high) {
        keys.push_back(
            {name, place, [=, &place](const Setting& setting) { place = real_number_in(setting, low, high); }});
    };
    flag("game.fullscreen", chosen.fullscreen);
    flag("game.ghost", chosen.ghost);
    flag("game.mouse_flying", chosen.input.mouse_flying);
    flag("game.spreadsheet_csv", chosen.spreadsheet_csv);
    keys.push_back({"game.quality",
                    std::string(kQualityNames[chosen.quality ? 1 + static_cast<std::size_t>(*chosen.quality) : 0]),
                    [&chosen](const Setting& setting) { chosen.quality = quality_in(setting); }});
    number("sound.volume", chosen.volume, 0, 1);
    flag("sound.muted", chosen.muted);
    for (const AssistInfo& assist : kAssists) flag("assists." + std::string(assist.name), chosen.assists.*assist.flag);
    for (std::size_t axis = 0; axis < kAxisNames.size(); ++axis) {
        std::string section = lower_case(kAxisNames[axis]);
        std::replace(section.begin(), section.end(), ' ', '_');
        AxisShape& shape = chosen.input.shapes[axis];
        number(section + ".dead_zone", shape.dead_zone, 0, kWidestDeadZone);
        number(section + ".curve", shape.curve, kLeastCurve, kMostCurve);
        flag(section + ".inverted", shape.inverted);
    }
    Bindings& bindings = chosen.input.bindings;
    for (const Layer layer : kLayers) {
        for (const ActionInfo& info : all_actions()) {
            if (!info.is_in(layer)) continue;
            keys.push_back({fmt::format("{}.{}", kLayerSections[static_cast<std::size_t>(layer)], info.name),
                            name_of(bindings.source(layer, info.action)),
                            [&bindings, layer, action = info.action](const Setting& setting) {
                                bind_as_set(bindings, layer, action, setting);
                            }});
        }
    }
    return keys;
}

}  // namespace

Preferences parse_preferences(const Settings& settings) {
    Preferences chosen;
    const std::vector<PreferenceKey> keys = preference_keys(chosen);
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const PreferenceKey& key : keys) names.push_back(key.name);
    for (const Setting& setting : settings) {
        const auto name = std::find(names.begin(), names.end(), setting.key);
        if (name == names.end()) refuse_unknown_key(setting, names);
        keys[static_cast<std::size_t>(name - names.begin())].set(setting);
    }
    return chosen;
}

Settings settings_of(Preferences preferences) {
    Settings settings;
    for (const PreferenceKey& key : preference_keys(preferences)) settings.push_back({key.name, key.value});
    return settings;
}

}  // namespace lander
