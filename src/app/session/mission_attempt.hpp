// One go at a mission: its ghost, how much help it has had, and its place in the score book.
#pragma once

#include "app/session/playback.hpp"
#include "lander/io/mission.hpp"
#include "lander/io/score_book.hpp"

namespace lander {

struct MissionResult {
    Mission mission;
    Aid aid = Aid::Unaided;
    std::int64_t earlier_best = 0;  ///< Of its kind.
};

/// The best score that a person flew, with assists or without; 0 for none.
std::int64_t best_by_hand(const ScoreBook::Bests& bests);

class MissionAttempt {
public:
    MissionAttempt(Mission mission, const Terrain& terrain, ScoreBook& scores, const Warn& warn);

    const Mission& mission() const { return mission_; }
    ScoreBook::Bests bests() const { return scores_->bests(key_); }
    void note(Aid aid) { aid_ = std::max(aid_, aid); }
    /// The best flight so far, at the same time into it.
    void add_ghost(Scene& scene) const;
    /// For a flight that has ended.
    MissionResult finish(const Flight& flight);

private:
    Mission mission_;
    std::string key_;
    ScoreBook* scores_;
    std::optional<Playback> ghost_;
    Aid aid_ = Aid::Unaided;
};

}  // namespace lander
