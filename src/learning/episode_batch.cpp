#include "learning/episode_batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "learning/observation.hpp"

namespace lander::learning {
namespace {

constexpr std::size_t kLandersInPart = 16;  // few enough that the threads finish together

template <class Value>
std::span<Value> row_of(std::span<Value> table, std::size_t row, std::size_t width) {
    return table.subspan(row * width, width);
}

}  // namespace

EpisodeBatch::EpisodeBatch(const Task& task, std::size_t landers, std::size_t threads, Autoreset autoreset)
    : task_(task),
      controls_(task.campaign.scenario, task.skill, task.is_discrete),
      observation_size_(observation_names(task.skill).size()),
      autoreset_(autoreset),
      lanes_(landers),
      team_(std::max<std::size_t>(1, (landers + kLandersInPart - 1) / kLandersInPart), threads) {}

void EpisodeBatch::for_each_lander(const std::function<void(std::size_t)>& work, const std::function<void()>& poll) {
    team_.run([&](std::size_t part, bool is_on_calling_thread) {
        if (poll && is_on_calling_thread) poll();
        const std::size_t end = std::min(size(), (part + 1) * kLandersInPart);
        for (std::size_t lander = part * kLandersInPart; lander < end; ++lander) work(lander);
    });
}

void EpisodeBatch::check_started() const {
    if (!is_started_) throw std::logic_error("the landers have no episodes; reset them all first");
}

const Episode& EpisodeBatch::episode(std::size_t lander) const {
    check_started();
    return lanes_.at(lander).episode.value();
}

void EpisodeBatch::start_next(Lane& lane) {
    const Draw last = lane.episode.value().draw();
    lane.episode.emplace(task_, Draw{last.seed, last.run + 1}, false);
}

void EpisodeBatch::reset(std::span<const std::optional<std::int64_t>> seeds, std::span<const bool> chosen,
                         std::span<float> observations) {
    for (std::size_t lander = 0; lander < size(); ++lander) {
        if (!lanes_[lander].episode && !(chosen[lander] && seeds[lander]))
            throw std::invalid_argument("the first reset must be of every lander");
    }
    is_started_ = false;  // until it is known that no draw has failed
    for_each_lander([&](std::size_t lander) {
        Lane& lane = lanes_[lander];
        if (const std::optional<std::int64_t>& seed = seeds[lander]; chosen[lander] && seed) {
            lane.episode.emplace(task_, Draw{*seed, 0}, false);
        } else if (chosen[lander]) {
            start_next(lane);
        }
        lane.episode.value().observe(row_of(observations, lander, observation_size_));
    });
    is_started_ = true;
}

void EpisodeBatch::step_lander(std::size_t lander, Action action, const BatchResults& results) {
    Lane& lane = lanes_[lander];
    const std::span<float> observation = row_of(results.observations, lander, observation_size_);
    results.rewards[lander] = 0;
    results.terminated[lander] = results.truncated[lander] = false;
    if (lane.episode.value().is_over()) {
        start_next(lane);
        return lane.episode.value().observe(observation);
    }
    Episode& episode = lane.episode.value();
    results.rewards[lander] = episode.step(action);
    episode.observe(observation);
    if (!episode.is_over()) return;
    lane.ending = episode.ending();
    (lane.ending.is_truncated() ? results.truncated : results.terminated)[lander] = true;
    if (autoreset_ != Autoreset::SameStep) return;
    lane.last_observation.assign(observation.begin(), observation.end());
    start_next(lane);
    lane.episode.value().observe(observation);
}

void EpisodeBatch::step(std::span<const double> actions, const BatchResults& results) {
    check_started();
    const std::size_t width = controls_.width();
    for (std::size_t lander = 0; lander < size(); ++lander) {
        if (const Action action = row_of(actions, lander, width); !controls_.accepts(action))
            throw std::invalid_argument(fmt::format("lander {}: {}", lander, controls_.refusal(action)));
        if (autoreset_ == Autoreset::Disabled && episode(lander).is_over())
            throw std::logic_error(fmt::format("the episode of lander {} is over; reset it first", lander));
    }
    is_started_ = false;
    for_each_lander([&](std::size_t lander) { step_lander(lander, row_of(actions, lander, width), results); });
    is_started_ = true;
}

void EpisodeBatch::expert_actions(const std::string& pilot, std::span<double> actions,
                                  const std::function<void()>& poll) {
    check_started();
    for_each_lander(
        [&](std::size_t lander) {
            std::ranges::copy(lanes_[lander].episode.value().expert_action(pilot),
                              row_of(actions, lander, controls_.width()).begin());
        },
        poll);
}

}  // namespace lander::learning
