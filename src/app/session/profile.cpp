#include "app/session/profile.hpp"

#include <algorithm>
#include <utility>

namespace lander {

Profile::Profile(UserFolders folders, const Warn& warn)
    : folders_(std::move(folders)),
      warn_(warn),
      file_(folders_.in_config("settings.toml"), kPreferencesFormat, warn),
      scores_(folders_, warn),
      high_scores_(folders_, warn) {
    file_.read([this](const Settings& settings) { saved_ = preferences_ = parse_preferences(settings); });
    has_keys_by_place_ = file_.format_read() == 1;
}

const std::vector<LoadedMission>& Profile::missions() {
    if (missions_) return *missions_;
    std::vector<LoadedMission> loaded;
    for (Mission& mission : list_missions(folders_.in_config("missions"), warn_))
        loaded.emplace_back(std::move(mission));
    return missions_.emplace(std::move(loaded));
}

const Mission* Profile::mission_flown_in(const Scenario& flown) {
    for (const LoadedMission& each : missions()) {
        if (each.was_flown_in(flown)) return &each.mission;
    }
    return nullptr;
}

std::optional<std::size_t> Profile::next_mission() {
    for (const Medal lacking : {Medal::Bronze, Medal::Gold}) {
        const auto next = std::ranges::find_if(missions(), [&](const LoadedMission& each) {
            return each.mission.medal_for(best_by_hand(scores_.bests(each.key))) < lacking;
        });
        if (next != missions().end()) return next - missions().begin();
    }
    return std::nullopt;
}

void Profile::meet_keyboard(const KeyLayout& layout) {
    if (!std::exchange(has_keys_by_place_, false)) return;
    preferences_.input.bindings.rename_chosen_keys(layout);
}

void Profile::save() {
    if (preferences_ == saved_) return;
    saved_ = preferences_;
    file_.read(parse_preferences);  // it may have been damaged since the start
    file_.write(settings_of(preferences_));
}

}  // namespace lander
