#include "app/session/profile.hpp"

#include <utility>

namespace lander {

Profile::Profile(UserFolders folders, const Warn& warn)
    : folders_(std::move(folders)),
      warn_(warn),
      file_(folders_.in_config("settings.toml"), kPreferencesFormat, warn),
      scores_(folders_, warn) {
    file_.read([this](const Settings& settings) { saved_ = preferences_ = parse_preferences(settings); });
}

const std::vector<Mission>& Profile::missions() {
    if (!missions_) missions_ = list_missions(folders_.in_config("missions"), warn_);
    return *missions_;
}

void Profile::save() {
    if (preferences_ == saved_) return;
    saved_ = preferences_;
    file_.read(parse_preferences);  // it may have been damaged since the start
    file_.write(settings_of(preferences_));
}

}  // namespace lander
