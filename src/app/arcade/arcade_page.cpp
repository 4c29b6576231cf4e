// The menu's pages for the arcade game: its seed, and its high scores.

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "app/arcade/arcade_panels.hpp"
#include "app/menu/menu_pages.hpp"
#include "app/screens/screen.hpp"

namespace lander {
namespace {

using Seed = std::shared_ptr<std::int64_t>;

void start_arcade(Host& host, std::int64_t seed) {
    host.show(make_arcade_screen(host, seed, FlightMode::Waiting));
}

/// For a gamepad or the mouse, which cannot type.
void open_digits_page(Menu& menu, const Seed& seed) {
    menu.open([seed] {
        MenuPage page{fmt::format("SEED {:06}", *seed)};
        for (std::int64_t unit = (kHighestFreshSeed + 1) / 10; unit > 0; unit /= 10) {
            const std::int64_t digit = *seed / unit % 10;
            page.items.push_back(
                {fmt::format("Digit {}", page.items.size() + 1), "", {}, std::to_string(digit), [=](int step) {
                     *seed += ((digit + 10 + step) % 10 - digit) * unit;
                 }});
        }
        return page;
    });
}

void open_high_scores_page(Host& host, Menu& menu) {
    MenuPage page{"HIGH SCORES"};
    for (const HighScore& run : host.profile().high_scores().runs()) {
        page.items.push_back({fmt::format("{}.  {}", page.items.size() + 1, run_text(run.score, run.landings)),
                              fmt::format("Choose it to play its seed, {}.", run.seed),
                              [&host, seed = run.seed] { start_arcade(host, seed); },
                              run.date + (run.is_assisted ? ", assisted" : ", unaided")});
    }
    if (page.items.empty()) page.items.push_back({"No scores yet", "Any landing scores."});
    menu.open([page] { return page; });
}

}  // namespace

void open_arcade_page(Host& host, Menu& menu) {
    menu.open([&host, &menu, seed = std::make_shared<std::int64_t>(fresh_seed()),
               has_typed = std::make_shared<bool>(false)] {
        MenuItem seed_item{
            "Seed",
            "The same seed gives a friend the same game. Type one and press Enter, or choose this row to set each "
            "digit.",
            [&host, &menu, seed, has_typed] { *has_typed ? start_arcade(host, *seed) : open_digits_page(menu, seed); },
            fmt::format("{:06}", *seed)};
        seed_item.type = [seed, has_typed](int digit) {
            *seed = ((std::exchange(*has_typed, true) ? *seed * 10 : 0) + digit) % (kHighestFreshSeed + 1);
        };
        return MenuPage{
            "ARCADE",
            {{"Play", kArcadeRules, [&host, seed] { start_arcade(host, *seed); }},
             seed_item,
             {"High scores", "The ten best games.", [&host, &menu] { open_high_scores_page(host, menu); }}}};
    });
}

}  // namespace lander
