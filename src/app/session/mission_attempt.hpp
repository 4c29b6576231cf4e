// A mission as the game holds it, and one go at it: its ghost, and its place in the score book.
#pragma once

#include <memory>
#include <optional>

#include "app/session/assists.hpp"
#include "app/session/playback.hpp"
#include "lander/io/mission.hpp"
#include "lander/io/score_book.hpp"

namespace lander {

struct LoadedMission {
    /// Throws InputError.
    explicit LoadedMission(Mission read);

    /// Whether a flight of this scenario was one of this mission, whoever flew it.
    bool was_flown_in(const Scenario& flown) const;
    /// The shipped orbit missions name an autopilot, for the command line. From the menu a person flies them.
    Settings settings_to_play() const;

    Mission mission;
    std::shared_ptr<const Scenario> scenario;
    std::string key;  ///< In the score book.
};

/// The best score that a person flew, with assists or without; 0 for none.
std::int64_t best_by_hand(const ScoreBook::Bests& bests);
/// Over all the other versions of a mission.
ScoreBook::Bests bests_of_other_versions(const ScoreBook& scores, const std::string& key);

struct MissionResult {
    Mission mission;
    HelpUsed help;
    std::int64_t earlier_best = 0;  ///< Of its kind.
    bool has_medal = false;
};

class MissionAttempt {
public:
    MissionAttempt(Mission mission, const Terrain& terrain, ScoreBook& scores, const Warn& warn);

    const Mission& mission() const { return mission_; }
    ScoreBook::Bests bests() const { return scores_->bests(key_); }
    /// The best flight so far, at the same time into it. With none, that of another version over the same ground.
    void add_ghost(Scene& scene) const;
    /// For a flight that has ended.
    MissionResult finish(const Flight& flight, const HelpUsed& help);

private:
    Mission mission_;
    std::string key_;
    ScoreBook* scores_;
    std::optional<Playback> ghost_;
};

}  // namespace lander
