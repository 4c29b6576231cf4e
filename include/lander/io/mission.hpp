// A mission: a scenario file whose [mission] section gives it a title, a briefing and medals.
#pragma once

#include <array>

#include "lander/io/input_error.hpp"
#include "lander/io/setting.hpp"
#include "lander/sim/ending.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

enum class Medal { None, Bronze, Silver, Gold };

inline constexpr std::array<std::string_view, 4> kMedalNames{"No medal", "Bronze", "Silver", "Gold"};

struct Mission {
    std::string title;
    std::string briefing;
    std::int64_t number = 0;  ///< Its place in the list. Those with none come last.
    std::int64_t silver = 0;  ///< The least score for it. Any landing earns bronze.
    std::int64_t gold = 0;
    Settings settings;         ///< Of the whole scenario.
    std::optional<int> pad{};  ///< The only one that counts, if the mission is to reach it.

    /// A flight's score, or 0 if it did not do what the mission is for.
    std::int64_t score_of(const Summary& summary) const;
    Medal medal_for(std::int64_t score) const;
    /// Names the mission and all that decides its flight, so that a changed one does not share the original's scores.
    std::string score_key(const Terrain& terrain) const;
};

/// None if there is no mission.* key. Throws InputError for one that is unknown, missing or out of range.
std::optional<Mission> read_mission(const Settings& settings);

/// The shipped missions in order, then those in `own_folder`. A file that is wrong is reported and left out.
std::vector<Mission> list_missions(const Path& own_folder, const Warn& warn);

}  // namespace lander
