// The environments, and a policy as a pilot. The caller makes the arrays that are filled here.
#include <fmt/core.h>

#include <cmath>

#include "flight/periodic_pilot.hpp"
#include "io/base/system.hpp"
#include "lander/sim/staging.hpp"
#include "learning/episode_batch.hpp"
#include "learning/observation.hpp"
#include "learning/side_picture.hpp"
#include "python/binding.hpp"

namespace lander::python {
namespace {

using namespace learning;

template <class Value>
using Array = nb::ndarray<Value, nb::c_contig, nb::device::cpu>;

template <class Value>
std::span<Value> span_of(const Array<Value>& array, std::size_t size) {
    if (array.size() != size) throw std::invalid_argument(fmt::format("needs {} numbers, not {}", size, array.size()));
    return {array.data(), size};
}

nb::dict info_of(const Ending& ending, const Task& task) {
    const Summary& summary = ending.summary;
    nb::dict info;
    info["outcome"] = name_of(summary.outcome);
    info["is_success"] = ending.is_success;
    info["run"] = ending.run;
    info["time_s"] = summary.time_s;
    info["fuel_used_kg"] = summary.fuel_used_kg;
    info["score"] = summary.score;
    if (!task.compares_fuel) return info;
    info["planned_fuel_kg"] = ending.fuel ? ending.fuel->planned_kg : std::nan("");
    info["fuel_over_plan"] = ending.fuel ? ending.fuel->excess.value_or(std::nan("")) : std::nan("");
    return info;
}

nb::object picture_of(const Episode& episode, const Task& task) {
    return to_array(side_picture(episode, task.skill), {kPictureHeight_px, kPictureWidth_px, 3});
}

/// An episode that keeps its task alive, and its actions.
class OwnedEpisode {
public:
    OwnedEpisode(std::shared_ptr<Task> task, std::int64_t seed, std::int64_t run)
        : task_(std::move(task)), size_(observation_names(task_->skill).size()), episode_(*task_, {seed, run}, true) {}

    Episode& episode() { return episode_; }
    const Task& task() const { return *task_; }

    void observe(const Array<float>& observation) { episode_.observe(span_of(observation, size_)); }

    nb::tuple step(const Array<const double>& action, const Array<float>& observation) {
        if (episode_.is_over()) throw std::logic_error("the episode is over; reset it first");
        const Action numbers(action.data(), action.size());
        if (!episode_.controls().accepts(numbers)) throw std::invalid_argument(episode_.controls().refusal(numbers));
        const double reward = episode_.step(numbers);
        observe(observation);
        if (!episode_.is_over()) return nb::make_tuple(reward, false, false, nb::dict());
        const Ending& ending = episode_.ending();
        return nb::make_tuple(reward, !ending.is_truncated(), ending.is_truncated(), info_of(ending, *task_));
    }

private:
    std::shared_ptr<Task> task_;
    std::size_t size_;
    Episode episode_;
};

/// It works without the interpreter's lock, so it must keep a second Python thread out by itself.
class GuardedBatch {
public:
    GuardedBatch(std::shared_ptr<Task> task, std::size_t landers, std::size_t threads, Autoreset autoreset)
        : task_(std::move(task)), autoreset_(autoreset), batch_(*task_, landers, threads, autoreset) {}

    void reset(const std::vector<std::optional<std::int64_t>>& seeds, const Array<const bool>& chosen,
               const Array<float>& observations) {
        if (seeds.size() != batch_.size()) throw std::invalid_argument("needs a seed for each lander");
        const Turn turn(is_busy_);
        const Unlocked unlocked;
        batch_.reset(seeds, span_of(chosen, batch_.size()),
                     span_of(observations, batch_.size() * batch_.observation_size()));
    }

    /// Gives the number and the info of each lander whose episode has just ended.
    nb::list step(const Array<const double>& actions, const Array<float>& observations, const Array<double>& rewards,
                  const Array<bool>& terminated, const Array<bool>& truncated) {
        const std::size_t landers = batch_.size();
        const BatchResults results{span_of(observations, landers * batch_.observation_size()),
                                   span_of(rewards, landers), span_of(terminated, landers),
                                   span_of(truncated, landers)};
        const Turn turn(is_busy_);
        {
            const Unlocked unlocked;
            batch_.step(span_of(actions, landers * batch_.controls().width()), results);
        }
        nb::list endings;
        for (std::size_t lander = 0; lander < landers; ++lander) {
            if (!results.terminated[lander] && !results.truncated[lander]) continue;
            const std::span<const float> last = batch_.last_observation(lander);
            endings.append(nb::make_tuple(lander, info_of(batch_.ending(lander), *task_),
                                          autoreset_ == Autoreset::SameStep
                                              ? to_array(std::vector(last.begin(), last.end()), {last.size()})
                                              : nb::none()));
        }
        return endings;
    }

    void expert_actions(const std::string& pilot, const Array<double>& actions) {
        const Turn turn(is_busy_);
        Unlocked unlocked;
        batch_.expert_actions(pilot, span_of(actions, batch_.size() * batch_.controls().width()),
                              [&] { unlocked.check_signals(); });
    }

    nb::object picture(std::size_t lander) {
        const Turn turn(is_busy_);
        return picture_of(batch_.episode(lander), *task_);
    }

private:
    /// Made and ended under the lock.
    class Turn {
    public:
        explicit Turn(bool& is_busy) : is_busy_(is_busy) {
            if (std::exchange(is_busy, true)) throw std::logic_error("another thread is using this environment");
        }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { is_busy_ = false; }

    private:
        bool& is_busy_;
    };

    std::shared_ptr<Task> task_;
    Autoreset autoreset_;
    EpisodeBatch batch_;
    bool is_busy_ = false;
};

/// Stands between a policy and the protocol of the user's own pilot.
class Interpreter {
public:
    Interpreter(std::string_view briefing, Skill skill)
        : whole_(parse_briefing(briefing)), skill_(skill), size_(observation_names(skill).size()) {}

    nb::object observe(std::string_view observation) {
        seen_ = parse_observation(observation);
        if (needs_staged(whole_, seen_) && !staged_) staged_ = staged(whole_);
        const Scenario& scenario = staged_ ? *staged_ : whole_;
        if (!course_) course_.emplace(scenario, seen_);
        std::vector<float> figures(size_);
        learning::observe(skill_, scenario, *course_, seen_, figures);
        return to_array(std::move(figures), {size_});
    }

    std::string answer(const Array<const double>& action, bool is_discrete) const {
        const Controls controls(whole_, skill_, is_discrete);
        const Action numbers(action.data(), action.size());
        if (!controls.accepts(numbers)) throw BadAnswer("the policy went wrong: " + controls.refusal(numbers));
        return answer_line({controls.command_for(numbers, seen_), course_.value().pad(), {}});
    }

private:
    Scenario whole_;
    std::optional<Scenario> staged_;
    Skill skill_;
    std::size_t size_;
    std::optional<Course> course_;
    State seen_;
};

void bind_task(nb::module_& module) {
    nb::enum_<Skill>(module, "Skill").value("flying", Skill::Flying).value("attitude", Skill::Attitude);
    nb::class_<Task>(module, "Task")
        .def(nb::new_([](const Request& request, Skill skill, bool is_discrete, bool compares_fuel) {
            Task task = load_task(request.settings, skill, is_discrete, warn);
            task.compares_fuel = compares_fuel;
            return task;
        }))
        .def("observation_names", [](const Task& task) { return observation_names(task.skill); })
        .def("action_names",
             [](const Task& task) { return Controls(task.campaign.scenario, task.skill, task.is_discrete).names(); })
        .def("step_s", [](const Task& task) { return periodic_briefing_of(task.campaign.scenario).pilot.period_s; });
}

void bind_episode(nb::module_& module) {
    nb::class_<OwnedEpisode>(module, "Episode")
        .def(nb::init<std::shared_ptr<Task>, std::int64_t, std::int64_t>())
        .def("copy", [](const OwnedEpisode& owned) { return owned; })
        .def("run", [](OwnedEpisode& owned) { return owned.episode().draw().run; })
        .def("observe", &OwnedEpisode::observe)
        .def("step", &OwnedEpisode::step)
        .def("expert_action",
             [](OwnedEpisode& owned, const std::string& pilot) {
                 const Action action = owned.episode().expert_action(pilot);
                 return std::vector(action.begin(), action.end());
             })
        .def("flight", [](OwnedEpisode& owned) { return owned.episode().flight(); })
        .def("picture", [](OwnedEpisode& owned) { return picture_of(owned.episode(), owned.task()); });
}

}  // namespace

void bind_learning(nb::module_& module) {
    bind_task(module);
    bind_episode(module);
    module.def("usable_cores", usable_cores);
    nb::enum_<Autoreset>(module, "Autoreset")
        .value("NEXT_STEP", Autoreset::NextStep)
        .value("SAME_STEP", Autoreset::SameStep)
        .value("DISABLED", Autoreset::Disabled);
    nb::class_<GuardedBatch>(module, "Batch")
        .def(nb::init<std::shared_ptr<Task>, std::size_t, std::size_t, Autoreset>())
        .def("reset", &GuardedBatch::reset)
        .def("step", &GuardedBatch::step)
        .def("expert_actions", &GuardedBatch::expert_actions)
        .def("picture", &GuardedBatch::picture);
    nb::class_<Interpreter>(module, "Interpreter")
        .def(nb::init<std::string_view, Skill>())
        .def("observe", &Interpreter::observe)
        .def("answer", &Interpreter::answer);
}

}  // namespace lander::python
