// Many landers, stepped at once on several threads. Each goes by its own seed and actions alone, so the results are the
// same however many threads there are.
#pragma once

#include "learning/episode.hpp"
#include "learning/work_team.hpp"

namespace lander::learning {

/// When a lander whose episode is over starts its next, as Gymnasium's vector environments have it.
enum class Autoreset {
    NextStep,  ///< In place of the next step, whose action is ignored.
    SameStep,  ///< At once. The old episode's last observation is given apart.
    Disabled   ///< Only when it is reset.
};

/// Each has a row for every lander.
struct BatchResults {
    std::span<float> observations;
    std::span<double> rewards;
    std::span<bool> terminated;
    std::span<bool> truncated;
};

class EpisodeBatch {
public:
    /// `task` must outlive it.
    EpisodeBatch(const Task& task, std::size_t landers, std::size_t threads, Autoreset autoreset);

    std::size_t size() const { return lanes_.size(); }
    std::size_t observation_size() const { return observation_size_; }
    const Controls& controls() const { return controls_; }

    /// Starts those that are `chosen`: from run 0 of a seed, or with none, on their next run. Gives every lander's
    /// observation. Throws std::invalid_argument if any would be left with no episode.
    void reset(std::span<const std::optional<std::int64_t>> seeds, std::span<const bool> chosen,
               std::span<float> observations);

    /// Throws std::invalid_argument for a bad action, and std::logic_error if a reset is due, with nothing stepped.
    void step(std::span<const double> actions, const BatchResults& results);

    /// `poll` is called now and then on this thread, and may throw to stop it.
    void expert_actions(const std::string& pilot, std::span<double> actions, const std::function<void()>& poll);

    /// Throws std::logic_error before a reset.
    const Episode& episode(std::size_t lander) const;
    /// Of the latest episode that this lander has finished.
    const Ending& ending(std::size_t lander) const { return lanes_[lander].ending; }
    std::span<const float> last_observation(std::size_t lander) const { return lanes_[lander].last_observation; }

private:
    struct Lane {
        std::optional<Episode> episode;
        Ending ending;
        std::vector<float> last_observation;
    };

    void for_each_lander(const std::function<void(std::size_t lander)>& work, const std::function<void()>& poll = {});
    void start_next(Lane& lane);
    void step_lander(std::size_t lander, Action action, const BatchResults& results);
    void check_started() const;

    const Task& task_;
    Controls controls_;
    std::size_t observation_size_;
    Autoreset autoreset_;
    bool is_started_ = false;
    std::vector<Lane> lanes_;
    WorkTeam team_;
};

}  // namespace lander::learning
