// What is kept for the user between runs, and the missions that they can fly.
#pragma once

#include <optional>
#include <vector>

#include "app/arcade/high_scores.hpp"
#include "app/session/mission_attempt.hpp"
#include "app/session/preferences.hpp"

namespace lander {

class Profile {
public:
    /// Trouble with a file is reported, and never thrown.
    Profile(UserFolders folders, const Warn& warn);

    const UserFolders& folders() const { return folders_; }
    Preferences& preferences() { return preferences_; }
    const Preferences& preferences() const { return preferences_; }
    ScoreBook& scores() { return scores_; }
    HighScores& high_scores() { return high_scores_; }
    /// Read when they are first asked for.
    const std::vector<LoadedMission>& missions();
    /// The mission that a flight of this scenario was one of, or null.
    const Mission* mission_flown_in(const Scenario& flown);
    /// The place of the first mission that the user has not landed by hand, or failing that, not won gold on.
    std::optional<std::size_t> next_mission();

    /// Finishes reading a file of format 1, whose keys cannot be named until the keyboard is known. Call it every
    /// frame.
    void meet_keyboard(const KeyLayout& layout);
    /// Writes the preferences, if they have changed.
    void save();

private:
    UserFolders folders_;
    Warn warn_;
    VersionedFile file_;
    Preferences preferences_;
    Preferences saved_;
    bool has_keys_by_place_ = false;
    ScoreBook scores_;
    HighScores high_scores_;
    std::optional<std::vector<LoadedMission>> missions_;
};

}  // namespace lander
