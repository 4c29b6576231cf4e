// The arcade game's best runs, and their form in arcade.toml.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lander/io/user_files.hpp"

namespace lander {

struct HighScore {
    std::int64_t score = 0;
    std::int64_t landings = 0;
    std::int64_t seed = 0;
    std::string date;  ///< Such as 2031-07-20, in UTC.
    bool is_assisted = false;

    bool operator==(const HighScore&) const = default;
};

class HighScores {
public:
    static constexpr std::size_t kPlaces = 10;

    /// Trouble with the file is reported, and never thrown.
    HighScores(const UserFolders& folders, const Warn& warn);

    /// The best first. Of two that are equal, the earlier.
    const std::vector<HighScore>& runs() const { return runs_; }
    /// Returns its place, from 0, unless it has no points or too few. It replaces `earlier`, a stage of the same game.
    std::optional<std::size_t> submit(const HighScore& run, const std::optional<HighScore>& earlier = {});

private:
    void read();

    VersionedFile file_;
    std::vector<HighScore> runs_;
};

}  // namespace lander
