// The title, the main page, and those that start a flight.
#include <fmt/core.h>

#include <algorithm>

#include "app/menu/menu_pages.hpp"
#include "app/screens/screen.hpp"
#include "app/session/mission_attempt.hpp"
#include "app/session/players.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

constexpr const char* kArcadeNote = "One tank of fuel, and landing after landing. How far can you get?";

using Names = std::vector<std::string>;

/// One of several names, in a ring.
struct Choice {
    Names names;
    std::size_t chosen = 0;

    const std::string& name() const { return names[chosen]; }
    MenuItem item(std::string label, std::string note, const std::string& value = {}) {
        return {std::move(label), std::move(note), {}, value.empty() ? name() : value, [this](int step) {
                    chosen = (chosen + static_cast<std::size_t>(std::ssize(names) + step)) % names.size();
                }};
    }
};

struct WorldChoices {
    Choice terrain{shipped_names(kTerrains)};
    Choice vehicle{shipped_names(kVehicles)};

    WorldChoices() {
        terrain.names.insert(terrain.names.begin(), {"random", "flat"});
        std::stable_partition(vehicle.names.begin(), vehicle.names.end(),
                              [](const std::string& name) { return name == Vehicle().base; });
    }
    void add_to(MenuPage& page) {
        page.items.push_back(terrain.item("Terrain", "A random one is new each time."));
        page.items.push_back(vehicle.item(
            "Vehicle", "The classic is heavy and steady, the trainer small and lively, and Apollo's slow to turn."));
    }
    Settings settings() const {
        return {{"world.terrain", terrain.name(), "the menu", data_folder() / kTerrains.folder},
                {"vehicle.base", vehicle.name(), "the menu", data_folder() / kVehicles.folder}};
    }
};

void open_free_flight_page(Host& host, Menu& menu) {
    const auto world = std::make_shared<WorldChoices>();
    const auto pilot = std::make_shared<Choice>(Choice{autopilot_names()});
    pilot->names.insert(pilot->names.begin(), "manual");
    menu.open([&host, world, pilot] {
        MenuPage page{"FREE FLIGHT"};
        page.items.push_back({"Fly", "Land on any lit pad. Narrow ones score double.", [&host, world, pilot] {
                                  Settings settings = world->settings();
                                  settings.push_back({"pilot.name", pilot->name()});
                                  start_flight(host, std::move(settings));
                              }});
        world->add_to(page);
        const std::string& name = pilot->name();
        page.items.push_back(
            is_person(name)
                ? pilot->item("Pilot", "Touch a control at any time to take over from an autopilot.", "You")
                : pilot->item("Pilot",
                              std::string(find_built_in_pilot(name)->summary) + " Touch a control to take over.",
                              player_label(name)));
        return page;
    });
}

void open_two_players_page(Host& host, Menu& menu) {
    const auto world = std::make_shared<WorldChoices>();
    const auto players = std::make_shared<std::array<Choice, 2>>();
    for (Choice& choice : *players) choice.names = player_names(bool{host.session_options().make_own_pilot});
    // To begin with, whatever is in people's hands.
    std::array<std::string, 2> first{"left", "right"};
    if (host.hints().device() == Device::Gamepad)
        first = {"pad1", host.input().has_pad(Seat::SecondPad) ? "pad2" : "simplex"};
    if (host.hints().device() == Device::Touch) first[1] = "simplex";
    for (std::size_t i = 0; i < 2; ++i) {
        const Names& names = (*players)[i].names;
        (*players)[i].chosen =
            static_cast<std::size_t>(std::find(names.begin(), names.end(), first[i]) - names.begin());
    }
    menu.open([&host, world, players] {
        MenuPage page{"TWO PLAYERS"};
        page.items.push_back({"Fly", kTwoPlayerRules, [&host, world, players] {
                                  host.show(make_duel_screen(host, world->settings(),
                                                             {(*players)[0].name(), (*players)[1].name()},
                                                             FlightMode::Waiting));
                              }});
        for (std::size_t i = 0; i < 2; ++i) {
            Choice& choice = (*players)[i];
            page.items.push_back(choice.item(fmt::format("Player {}", i + 1),
                                             player_keys_text(choice.name(), host.hints(), host.input()),
                                             player_label(choice.name())));
        }
        world->add_to(page);
        return page;
    });
}

}  // namespace

void open_title_page(Host& host, Menu& menu) {
    Profile& profile = host.profile();
    const std::vector<LoadedMission>& missions = profile.missions();
    const bool is_new = std::ranges::none_of(
        missions, [&](const LoadedMission& each) { return best_by_hand(profile.scores().bests(each.key)) > 0; });
    const auto starting = [&](std::size_t place) {
        return [&host, settings = missions[place].settings_to_play()] { start_flight(host, settings); };
    };

    MenuPage page{"LUNAR LANDER"};
    if (const std::optional<std::size_t> next = profile.next_mission(); next && !is_new) {
        page.items.push_back({"Next mission: " + missions[*next].mission.title,
                              fmt::format("Mission {} of {}.", *next + 1, missions.size()), starting(*next)});
    }
    page.items.push_back({"Learn to fly", "Missions that teach one skill at a time.",
                          [&host, &menu] { open_missions_page(host, menu); }});
    if (is_new && !missions.empty()) page.items.back().choose = starting(0);
    page.items.push_back(
        {"Free flight", "New ground each time. Land on any lit pad.", [&host] { start_flight(host, {}); }});
    page.items.push_back({"Watch the autopilot", "Touch a control at any time to take over.", [&host] {
                              start_flight(host, {{"pilot.name", std::string("simplex")}}, FlightMode::Flying);
                          }});
    if (!is_new) page.items.push_back({"Arcade", kArcadeNote, [&host, &menu] { open_arcade_page(host, menu); }});
    page.items.push_back(
        {"More", "The arcade game, two players, replays and settings.", [&host] { host.request(Action::Menu); }});
    menu.open_title([&host, page]() mutable {
        page.footnote.clear();
        for (const Hint& hint : {Hint{kThrottleActions, "throttle"}, Hint{kTurnActions, "turn"},
                                 Hint{{Action::Camera}, "change the camera"}}) {
            page.footnote += host.hints().line({hint}) + "\n";
        }
        page.keys = host.hints().line({{{Action::Help}, "all the controls"}, {{Action::Menu}, "menu"}});
        return page;
    });
}

void open_main_page(Host& host, Menu& menu, bool before_first_flight) {
    const auto opening = [&](void (*open)(Host&, Menu&)) { return [&host, &menu, open] { open(host, menu); }; };
    const auto asking = [&](Action action) { return [&host, action] { host.request(action); }; };
    MenuPage page{
        "LUNAR LANDER",
        {{before_first_flight ? "Back" : "Resume", "", [&host] { host.resume(); }},
         {"Missions", "They teach you to land, and then test you. Start here.", opening(open_missions_page)},
         {"Arcade", kArcadeNote, opening(open_arcade_page)},
         {"Free flight", "Any terrain, vehicle and pilot.", opening(open_free_flight_page)},
         {"Two players", "Race a friend, or an autopilot, to the best pad.", opening(open_two_players_page)},
         {"Replays", "Watch an earlier flight, and fly on from any moment of it.", opening(open_replays_page)},
         {"Settings", "Assists, controls, sound and picture.", opening(open_settings_page)},
         {"Restart", "The same flight, from the beginning.", asking(Action::Restart)},
         {"Help", "Every key and button.", asking(Action::Help)},
         {"Quit", "", asking(Action::Quit)}}};
    if (before_first_flight) std::erase_if(page.items, [](const MenuItem& item) { return item.label == "Restart"; });
    if (!host.can_quit()) page.items.pop_back();
    constexpr std::size_t kMissionsRow = 1;
    menu.open([page] { return page; }, before_first_flight ? kMissionsRow : 0);
}

}  // namespace lander
