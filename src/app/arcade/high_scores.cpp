#include "app/arcade/high_scores.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::int64_t kHighScoresFormat = 1;
constexpr std::size_t kDateLength = 10;

void set_run_key(HighScore& run, const std::string& section, const Setting& setting) {
    const std::string_view name = std::string_view(setting.key).substr(section.size());
    if (name == "score") {
        run.score = integer_in(setting, 1, kHighestScore);
    } else if (name == "landings") {
        run.landings = integer_in(setting, 0, kHighestScore);
    } else if (name == "seed") {
        run.seed =
            integer_in(setting, std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max());
    } else if (name == "date") {
        run.date = printable(text_in(setting).substr(0, kDateLength));
    } else if (name == "assisted") {
        run.is_assisted = flag_in(setting);
    } else {
        refuse_unknown_key(setting, {section + "score", section + "landings", section + "seed", section + "date",
                                     section + "assisted"});
    }
}

/// Each section is a run, whatever its name.
std::vector<HighScore> parse_runs(const Settings& settings) {
    std::vector<HighScore> runs;
    std::map<std::string, std::size_t> places;
    for (const Setting& setting : settings) {
        const std::string section = setting.key.substr(0, setting.key.rfind('.') + 1);
        if (places.try_emplace(section, runs.size()).second) runs.emplace_back();
        set_run_key(runs[places[section]], section, setting);
    }
    std::ranges::stable_sort(runs, std::greater(), &HighScore::score);
    std::erase_if(runs, [](const HighScore& run) { return run.score == 0; });
    runs.resize(std::min(runs.size(), HighScores::kPlaces));
    return runs;
}

Settings runs_as_settings(const std::vector<HighScore>& runs) {
    Settings settings;
    for (const HighScore& run : runs) {
        const std::string section = fmt::format("place-{}.", &run - runs.data() + 1);
        settings.insert(settings.end(), {{section + "score", run.score},
                                         {section + "landings", run.landings},
                                         {section + "seed", run.seed},
                                         {section + "date", run.date},
                                         {section + "assisted", run.is_assisted}});
    }
    return settings;
}

}  // namespace

HighScores::HighScores(const UserFolders& folders, const Warn& warn)
    : file_(folders.in_data("arcade.toml"), kHighScoresFormat, warn) {
    read();
}

void HighScores::read() {
    file_.read([this](const Settings& settings) { runs_ = parse_runs(settings); });
}

std::optional<std::size_t> HighScores::submit(const HighScore& run, const std::optional<HighScore>& earlier) {
    read();  // another window may have added to it
    const auto own = std::find(runs_.rbegin(), runs_.rend(), earlier);
    if (own != runs_.rend()) runs_.erase(std::next(own).base());
    const auto beaten = std::ranges::find_if(runs_, [&](const HighScore& other) { return other.score < run.score; });
    const auto place = static_cast<std::size_t>(beaten - runs_.begin());
    if (run.score == 0 || place >= kPlaces) return std::nullopt;
    runs_.insert(beaten, run);
    runs_.resize(std::min(runs_.size(), kPlaces));
    file_.write(runs_as_settings(runs_));
    return place;
}

}  // namespace lander
