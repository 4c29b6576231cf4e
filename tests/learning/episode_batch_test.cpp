#include "learning/episode_batch.hpp"

#include <atomic>

#include "lander/sim/random.hpp"
#include "learning/tasks.hpp"

namespace lander::learning {
namespace {

constexpr std::size_t kLanders = 70;

/// Every observation and reward of a while of falling about.
std::vector<double> flown_on(std::size_t threads, Autoreset autoreset) {
    const Task task = task_of("learn-landing", {"start.vy_mps=-20", "limits.time_s=5"});
    EpisodeBatch batch(task, kLanders, threads, autoreset);
    std::vector<std::optional<std::int64_t>> seeds(kLanders);
    for (std::size_t i = 0; i < kLanders; ++i) seeds[i] = i;
    std::array<bool, kLanders> all{};
    all.fill(true);
    std::array<bool, kLanders> terminated{};
    std::array<bool, kLanders> truncated{};
    std::vector<float> observations(kLanders * batch.observation_size());
    std::vector<double> rewards(kLanders);
    std::vector<double> actions(2 * kLanders);
    batch.reset(seeds, all, observations);
    std::vector<double> history;
    Random random(1);
    for (int step = 0; step < 120; ++step) {
        for (double& level : actions) level = random.uniform(-1, 1);
        batch.step(actions, {observations, rewards, terminated, truncated});
        history.insert(history.end(), observations.begin(), observations.end());
        history.insert(history.end(), rewards.begin(), rewards.end());
    }
    CHECK(batch.episode(kLanders - 1).draw().run >= 2);
    return history;
}

TEST_CASE("A batch flies the same on any number of threads", "[learning]") {
    for (const Autoreset autoreset : {Autoreset::NextStep, Autoreset::SameStep}) {
        const std::vector<double> alone = flown_on(1, autoreset);
        for (const std::size_t threads : {2U, 3U, 64U}) CHECK((flown_on(threads, autoreset) == alone));
    }
}

TEST_CASE("A team does each part once, and goes on after one that throws", "[learning]") {
    constexpr int kJobs = 2000;
    WorkTeam team(7, 3);
    std::array<std::atomic<int>, 7> counts{};
    for (int job = 0; job < kJobs; ++job) {
        team.run([&](std::size_t part, bool /*is_on_calling_thread*/) { ++counts.at(part); });
        if (job % 100 != 0) continue;
        const auto fail = [](std::size_t /*part*/, bool /*is_on_calling_thread*/) { throw std::runtime_error("no"); };
        CHECK_THROWS_WITH(team.run(fail), "no");
    }
    for (const std::atomic<int>& count : counts) CHECK(count == kJobs);
}

}  // namespace
}  // namespace lander::learning
