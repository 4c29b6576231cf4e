#include "app/session/mission_attempt.hpp"

#include <algorithm>
#include <utility>

#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {

LoadedMission::LoadedMission(Mission read)
    : mission(std::move(read)),
      scenario(std::make_shared<const Scenario>(load_scenario(mission.settings))),
      key(mission.score_key(*scenario->terrain)) {}

bool LoadedMission::was_flown_in(const Scenario& flown) const {
    if (*flown.terrain != *scenario->terrain) return false;
    const Settings own = settings_of(*scenario);
    return std::ranges::all_of(settings_of(flown), [&](const Setting& setting) {
        // The window sets these for itself.
        if (setting.key.starts_with("pilot.") || setting.key == "limits.time_s" || setting.key == "world.seed")
            return true;
        const Setting* same_key = find_setting(own, setting.key);
        return same_key != nullptr && same_key->value == setting.value;
    });
}

Settings LoadedMission::settings_to_play() const {
    Settings settings = mission.settings;
    const Setting* pilot = find_setting(settings, "pilot.name");
    if (pilot != nullptr && pilot->folder == data_folder() / kScenarios.folder) {
        settings.push_back({"pilot.name", std::string("manual")});
    }
    return settings;
}

ScoreBook::Bests bests_of_other_versions(const ScoreBook& scores, const std::string& key) {
    ScoreBook::Bests bests{};
    for (const std::string& other : scores.other_versions(key)) {
        std::ranges::transform(bests, scores.bests(other), bests.begin(), std::ranges::max);
    }
    return bests;
}

std::int64_t best_by_hand(const ScoreBook::Bests& bests) {
    return std::max(bests[static_cast<std::size_t>(Aid::Unaided)], bests[static_cast<std::size_t>(Aid::Assisted)]);
}

MissionAttempt::MissionAttempt(Mission mission, const Terrain& terrain, ScoreBook& scores, const Warn& warn)
    : mission_(std::move(mission)), key_(mission_.score_key(terrain)), scores_(&scores) {
    try {
        if (std::optional<StoredFlight> best = scores.best_flight(key_)) ghost_.emplace(std::move(*best));
        for (const std::string& other : scores.other_versions(key_)) {
            std::optional<StoredFlight> best = ghost_ ? std::nullopt : scores.best_flight(other);
            if (best && best->record && *best->record->scenario.terrain == terrain) ghost_.emplace(std::move(*best));
        }
    } catch (const InputError& error) {
        if (warn) warn(std::string(error.what()) + "; so there is no ghost");
    }
}

void MissionAttempt::add_ghost(Scene& scene) const {
    if (!ghost_) return;
    Scene ghost = ghost_->view_at(scene.state.time_s + scene.since_contact_s).scene;
    ghost.livery = Livery::Ghost;
    ghost.crashed = false;
    ghost.descent_stage.reset();
    if (ghost.state.has_staged == scene.state.has_staged) scene.set_other(std::move(ghost));
}

MissionResult MissionAttempt::finish(const Flight& flight, const HelpUsed& help) {
    MissionResult result{mission_, help, bests()[static_cast<std::size_t>(help.aid())]};
    result.has_medal = mission_.score_of(flight.summary().value_or(Summary{})) > 0;
    if (result.has_medal) scores_->submit(key_, help.aid(), flight.rows(), flight.record());
    return result;
}

}  // namespace lander
