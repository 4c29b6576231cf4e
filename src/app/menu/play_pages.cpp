// The main page, and those that start a flight.
#include <fmt/core.h>

#include <algorithm>

#include "app/hud/instruments.hpp"
#include "app/hud/medals.hpp"
#include "app/menu/menu_pages.hpp"
#include "app/screens/screen.hpp"
#include "app/session/mission_attempt.hpp"
#include "app/session/players.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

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

void open_orbits_page(Host& host, Menu& menu) {
    const auto is_watching = std::make_shared<bool>(false);
    menu.open([&host, is_watching] {
        const auto flight = [&](const char* label, const char* note, const char* scenario, const char* autopilot) {
            return MenuItem{label, note, [&host, is_watching, scenario, autopilot] {
                                Settings settings = read_settings(
                                    find_file(kScenarios, scenario, data_folder() / kScenarios.folder, "the menu"));
                                settings.push_back({"pilot.name", std::string(*is_watching ? autopilot : "manual")});
                                start_flight(host, std::move(settings));
                            }};
        };
        return MenuPage{
            "ORBITS",
            {flight("Small moon", "Lift off, lean over until the map shows an orbit, coast, and land on the far side.",
                    "small-moon", "optimal"),
             flight("Apollo 11", "Eagle's powered descent, from 15 km up and 480 km out.", "apollo11", "optimal"),
             flight("Rendezvous", "Catch the command module from 20 km behind, and dock.", "rendezvous", "rendezvous"),
             {"Pilot",
              "Touch a control at any time to take over from an autopilot.",
              {},
              *is_watching ? "Autopilot" : "You",
              [is_watching](int /*step*/) { *is_watching = !*is_watching; }}}};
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
                                             player_keys_text(choice.name(), host.hints().bindings(), host.input()),
                                             player_label(choice.name())));
        }
        world->add_to(page);
        return page;
    });
}

MenuItem mission_item(Host& host, const Mission& mission, std::size_t place,
                      const std::shared_ptr<const Scenario>& scenario, const ScoreBook::Bests& bests) {
    MenuItem item{fmt::format("{}  {}", place + 1, mission.title), mission.briefing + "\n" + medal_scores_text(mission),
                  [&host, &mission] { start_flight(host, mission.settings); }};
    item.draw_value = [bests, &mission](const Canvas& canvas, const Box& box) {
        for (std::size_t aid = 0; aid < bests.size(); ++aid) {
            const Point at(box.min.x + box.size().x * (static_cast<float>(aid) + 0.5F) / 3, box.center().y);
            draw_medal(canvas, at - Point(32, 0), 9, mission.medal_for(bests[aid]));
            if (bests[aid] > 0) canvas.text(at - Point(18, 0), std::to_string(bests[aid]), ink::kText);
        }
    };
    item.draw_picture = [scenario](const Canvas& canvas, const Box& box) {
        Scene scene;
        scene.scenario = scenario.get();
        scene.state = initial_state(*scenario);
        draw_map(canvas, box, scene);
    };
    return item;
}

void open_missions_page(Host& host, Menu& menu) {
    MenuPage page{"MISSIONS", {}, {"UNAIDED", "ASSISTED", "AUTOPILOT"}};
    std::optional<std::size_t> first_unflown;
    for (const Mission& mission : host.profile().missions()) {
        const auto scenario = std::make_shared<const Scenario>(load_scenario(mission.settings));
        const ScoreBook::Bests bests = host.profile().scores().bests(mission.score_key(*scenario->terrain));
        if (!first_unflown && best_by_hand(bests) == 0) first_unflown = page.items.size();
        page.items.push_back(mission_item(host, mission, page.items.size(), scenario, bests));
    }
    menu.open([page] { return page; }, first_unflown.value_or(0));
}

}  // namespace

void open_main_page(Host& host, Menu& menu, bool before_first_flight) {
    const auto opening = [&](void (*open)(Host&, Menu&)) { return [&host, &menu, open] { open(host, menu); }; };
    const auto asking = [&](Action action) {
        return [&host, &menu, action] {
            menu.close();
            host.request(action);
        };
    };
    MenuPage page{
        "LUNAR LANDER",
        {{"Resume", "", [&menu] { menu.close(); }},
         {"Missions", "They teach you to land, and then test you. Start here.", opening(open_missions_page)},
         {"Free flight", "Any terrain, vehicle and pilot.", opening(open_free_flight_page)},
         {"Orbits", "The round Moon: a small world, Apollo 11, and a rendezvous.", opening(open_orbits_page)},
         {"Two players", "Race a friend, or an autopilot, to the best pad.", opening(open_two_players_page)},
         {"Replays", "Watch an earlier flight, and fly on from any moment of it.", opening(open_replays_page)},
         {"Settings", "Assists, controls, sound and fullscreen.", opening(open_settings_page)},
         {"Restart", "The same flight, from the beginning.", asking(Action::Restart)},
         {"Help", "Every key and button.", [&host] { host.request(Action::Help); }},
         {"Quit", "", asking(Action::Quit)}}};
    constexpr std::size_t kMissionsRow = 1;
    menu.open([page] { return page; }, before_first_flight ? kMissionsRow : 0);
}

}  // namespace lander
