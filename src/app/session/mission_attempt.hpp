// One go at a mission: its ghost, how much help it has had, and its place in the score book.
#pragma once

#include "app/panels/debrief.hpp"
#include "app/session/playback.hpp"

namespace lander {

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
