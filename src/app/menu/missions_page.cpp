// The page that lists the missions, with their medals.

#include <fmt/core.h>

#include "app/hud/instruments.hpp"
#include "app/hud/medals.hpp"
#include "app/menu/menu_pages.hpp"
#include "app/screens/screen.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

MenuItem mission_item(Host& host, const LoadedMission& loaded, std::size_t place) {
    const Mission& mission = loaded.mission;
    const ScoreBook::Bests bests = host.profile().scores().bests(loaded.key);
    const ScoreBook::Bests others = bests_of_other_versions(host.profile().scores(), loaded.key);
    MenuItem item{fmt::format("{}  {}", place + 1, mission.title), mission.briefing + "\n" + medal_scores_text(mission),
                  [&host, &loaded] { start_flight(host, loaded.settings_to_play()); }};
    for (std::size_t aid = 0; aid < bests.size(); ++aid) {
        if (others[aid] <= bests[aid]) continue;
        item.note += fmt::format("\n* {}, {}, was flown on another version.", others[aid], kAidNames[aid]);
        break;
    }
    item.draw_value = [bests, others, &mission](const Canvas& canvas, const Box& box) {
        for (std::size_t aid = 0; aid < bests.size(); ++aid) {
            const Point at(box.min.x + box.size().x * (static_cast<float>(aid) + 0.5F) / 3, box.center().y);
            const bool is_own = bests[aid] > 0;
            const std::int64_t score = is_own ? bests[aid] : others[aid];
            draw_medal(canvas, at - Point(32, 0), 9, mission.medal_for(score));
            if (score > 0)
                canvas.text(at - Point(18, 0), fmt::format("{}{}", score, is_own ? "" : "*"),
                            is_own ? ink::kText : ink::kDim);
        }
    };
    item.draw_picture = [&loaded](const Canvas& canvas, const Box& box) {
        Scene scene;
        scene.scenario = loaded.scenario.get();
        scene.state = initial_state(*loaded.scenario);
        scene.target_pad = likely_pad(*loaded.scenario, scene.state);
        draw_map(canvas, box, scene);
    };
    return item;
}

}  // namespace

void open_missions_page(Host& host, Menu& menu) {
    MenuPage page{"MISSIONS", {}, {"UNAIDED", "ASSISTED", "AUTOPILOT"}};
    page.footnote = "Assisted means flown with an assist on, such as the predicted path. They are in Settings.";
    for (const LoadedMission& mission : host.profile().missions()) {
        page.items.push_back(mission_item(host, mission, page.items.size()));
    }
    menu.open([page] { return page; }, host.profile().next_mission().value_or(0));
}

}  // namespace lander
