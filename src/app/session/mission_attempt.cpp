#include "app/session/mission_attempt.hpp"

#include <algorithm>
#include <utility>

namespace lander {

std::int64_t best_by_hand(const ScoreBook::Bests& bests) {
    return std::max(bests[static_cast<std::size_t>(Aid::Unaided)], bests[static_cast<std::size_t>(Aid::Assisted)]);
}

MissionAttempt::MissionAttempt(Mission mission, const Terrain& terrain, ScoreBook& scores, const Warn& warn)
    : mission_(std::move(mission)), key_(mission_.score_key(terrain)), scores_(&scores) {
    try {
        if (std::optional<StoredFlight> best = scores.best_flight(key_)) ghost_.emplace(std::move(*best));
    } catch (const InputError& error) {
        if (warn) warn(std::string(error.what()) + "; so there is no ghost");
    }
}

void MissionAttempt::add_ghost(Scene& scene) const {
    if (!ghost_) return;
    Scene ghost = ghost_->view_at(scene.state.time_s + scene.since_contact_s).scene;
    ghost.livery = Livery::Ghost;
    ghost.crashed = false;
    scene.set_other(std::move(ghost));
}

MissionResult MissionAttempt::finish(const Flight& flight) {
    MissionResult result{mission_, aid_, bests()[static_cast<std::size_t>(aid_)]};
    scores_->submit(key_, aid_, flight.rows(), flight.record());
    return result;
}

}  // namespace lander
