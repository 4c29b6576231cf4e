// What is kept for the user between runs, and the missions that they can fly.
#pragma once

#include "app/session/preferences.hpp"
#include "lander/io/mission.hpp"
#include "lander/io/score_book.hpp"

namespace lander {

class Profile {
public:
    /// Trouble with a file is reported, and never thrown.
    Profile(UserFolders folders, const Warn& warn);

    const UserFolders& folders() const { return folders_; }
    Preferences& preferences() { return preferences_; }
    const Preferences& preferences() const { return preferences_; }
    ScoreBook& scores() { return scores_; }
    /// Read when they are first asked for.
    const std::vector<Mission>& missions();
    /// Writes the preferences, if they have changed.
    void save();

private:
    UserFolders folders_;
    Warn warn_;
    VersionedFile file_;
    Preferences preferences_;
    Preferences saved_;
    ScoreBook scores_;
    std::optional<std::vector<Mission>> missions_;
};

}  // namespace lander
