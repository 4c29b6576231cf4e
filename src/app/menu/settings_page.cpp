// The page of assists, sound and display.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/menu/menu_pages.hpp"
#include "app/screens/screen.hpp"

namespace lander {
namespace {

MenuItem quality_item(Host& host) {
    static constexpr std::array<std::optional<Quality>, 3> kQualities{std::nullopt, Quality::Low, Quality::High};
    constexpr std::array kLabels{"Automatic", "Low", "High"};
    const std::ptrdiff_t place = std::ranges::find(kQualities, host.quality()) - kQualities.begin();
    return {"Picture quality",
            "Low is quicker. Automatic is high with a graphics card that can keep up.",
            {},
            kLabels[static_cast<std::size_t>(place)],
            [&host, place](int step) {
                host.set_quality(
                    kQualities[static_cast<std::size_t>(place + std::ssize(kQualities) + step) % kQualities.size()]);
            }};
}

}  // namespace

MenuItem switch_item(std::string label, std::string note, bool& flag) {
    return {std::move(label), std::move(note), {}, flag ? "On" : "Off", [&flag](int /*step*/) { flag = !flag; }};
}

MenuItem number_item(std::string label, std::string note, std::string value, double& number, double step, double low,
                     double high) {
    return {std::move(label), std::move(note), {}, std::move(value), [=, &number](int steps) {
                // Rounded to hundredths, so that repeated steps leave a tidy number in the settings file.
                number = std::clamp(std::round((number + steps * step) * 100) / 100, low, high);
            }};
}

void open_settings_page(Host& host, Menu& menu) {
    menu.open([&host, &menu] {
        Preferences& chosen = host.profile().preferences();
        MenuPage page{"SETTINGS"};
        for (const AssistInfo& assist : kAssists) {
            page.items.push_back(
                switch_item(std::string(assist.label), std::string(assist.note), chosen.assists.*assist.flag));
        }
        page.items.push_back(switch_item("Ghost", "Your best flight of a mission flies beside you.", chosen.ghost));
        page.items.push_back(
            number_item("Volume", "", fmt::format("{:.0f}%", 100 * chosen.volume), chosen.volume, 0.1, 0, 1));
        page.items.push_back(switch_item("Mute", "", chosen.muted));
        page.items.push_back({"Fullscreen", "", {}, host.is_fullscreen() ? "On" : "Off", [&host](int /*step*/) {
                                  host.request(Action::Fullscreen);
                              }});
        page.items.push_back(quality_item(host));
        page.items.push_back({"Numbers in saved flights",
                              "To suit your spreadsheet. With decimal commas, semicolons divide the columns.",
                              {},
                              chosen.spreadsheet_csv ? "Decimal commas" : "Decimal points",
                              [&chosen](int /*step*/) { chosen.spreadsheet_csv = !chosen.spreadsheet_csv; }});
        page.items.push_back({"Controls",
                              "Fly with the mouse; rebind keys, buttons and axes; set dead zones and curves.",
                              [&host, &menu] { open_controls_page(host, menu); }});
        return page;
    });
}

}  // namespace lander
