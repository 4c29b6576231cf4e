#include "lander/io/score_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "lander/io/flight_log.hpp"

namespace lander {
namespace {

constexpr std::int64_t kScoresFormat = 1;

using BestsByKey = std::map<std::string, ScoreBook::Bests>;

BestsByKey parse_scores(const Settings& settings) {
    BestsByKey found;
    for (const Setting& setting : settings) {
        const std::size_t dot = setting.key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-");
        if (dot == 0 || dot == std::string::npos || setting.key[dot] != '.') {
            throw InputError(setting.origin, "a score belongs under a mission's name, in a-z, 0-9 and dashes");
        }
        const std::string key = setting.key.substr(0, dot);
        const auto aid = std::find(kAidNames.begin(), kAidNames.end(), setting.key.substr(dot + 1));
        if (aid == kAidNames.end()) {
            refuse_unknown_key(setting, {key + ".unaided", key + ".assisted", key + ".autopilot"});
        }
        found[key][static_cast<std::size_t>(aid - kAidNames.begin())] = integer_in(setting, 0, kHighestScore);
    }
    return found;
}

Settings scores_as_settings(const BestsByKey& all) {
    Settings settings;
    for (const auto& [key, bests] : all) {
        for (std::size_t aid = 0; aid < bests.size(); ++aid) {
            if (bests[aid] > 0) settings.push_back({fmt::format("{}.{}", key, kAidNames[aid]), bests[aid]});
        }
    }
    return settings;
}

}  // namespace

ScoreBook::ScoreBook(UserFolders folders, Warn warn)
    : folders_(std::move(folders)),
      warn_(std::move(warn)),
      file_(folders_.in_data("scores.toml"), kScoresFormat, warn_) {
    merge_file();
}

void ScoreBook::merge_file() {
    file_.read([this](const Settings& settings) {
        for (const auto& [key, stored] : parse_scores(settings)) {
            Bests& known = bests_[key];
            for (std::size_t aid = 0; aid < known.size(); ++aid) known[aid] = std::max(known[aid], stored[aid]);
        }
    });
}

ScoreBook::Bests ScoreBook::bests(const std::string& key) const {
    const auto found = bests_.find(key);
    return found != bests_.end() ? found->second : Bests{};
}

std::vector<std::string> ScoreBook::other_versions(const std::string& key) const {
    const auto title_in = [](std::string_view whole) { return whole.substr(0, whole.rfind('-') + 1); };
    std::vector<std::string> keys;
    for (const auto& [other, bests] : bests_) {
        if (other != key && !title_in(key).empty() && title_in(other) == title_in(key)) keys.push_back(other);
    }
    return keys;
}

Path ScoreBook::flight_path(const std::string& key, Aid aid) const {
    return flights_folder() / fmt::format("{}-{}.csv", key, kAidNames[static_cast<std::size_t>(aid)]);
}

bool ScoreBook::submit(const std::string& key, Aid aid, Rows rows, const FlightRecord& record) {
    merge_file();  // another window may have added to it
    const std::int64_t score = record.summary && !record.summary->has_missed_goal ? record.summary->score : 0;
    if (score <= bests(key)[static_cast<std::size_t>(aid)]) return false;
    bests_[key][static_cast<std::size_t>(aid)] = score;
    if (!file_.is_writable()) return true;
    try {
        save_flight(flight_path(key, aid), rows, record, CsvDialect::CommasAndPoints);
    } catch (const std::system_error& error) {
        if (warn_) warn_(error.what());
    }
    file_.write(scores_as_settings(bests_));
    return true;
}

std::optional<StoredFlight> ScoreBook::best_flight(const std::string& key) const {
    const Bests scores = bests(key);
    Aid aid = scores[0] >= scores[1] ? Aid::Unaided : Aid::Assisted;
    if (scores[0] == 0 && scores[1] == 0) aid = Aid::Autopilot;
    const Path path = flight_path(key, aid);
    std::error_code ignored;
    if (scores == Bests{} || folders_.data.empty() || !std::filesystem::is_regular_file(path, ignored)) {
        return std::nullopt;
    }
    try {
        return load_flight(path, RecordNeed::Required, {});
    } catch (const InputError& error) {
        set_aside(path, error.what(), warn_);
        set_aside(record_path(path), {}, {});
    }
    return std::nullopt;
}

}  // namespace lander
