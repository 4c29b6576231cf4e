#include "app/view/pad_reach.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/view/lab_view.hpp"
#include "io/base/system.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/landing_plan.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

// More pads, or a shorter period, would take processor time from drawing.
constexpr std::size_t kMostPadsTried = 10;
constexpr auto kReachPeriod = std::chrono::milliseconds(700);

}  // namespace

std::vector<std::function<PadReach()>> reach_questions(const Scenario& scenario, const State& state) {
    if (has_ended(state) || goal_of(scenario) != Outcome::Landed || state.has_staged || state.gear.is_settling)
        return {};
    const Scenario model = briefing_of(with_announced_faults(scenario, state.time_s));
    const Terrain& terrain = *model.terrain;
    const auto distance_m = [&](int number) {
        return std::abs(terrain.offset_m(state.position_m.x, terrain.pad(number).center_m())) -
               terrain.pad(number).width_m() / 2;
    };
    std::vector<int> pads(terrain.pads().size());
    std::iota(pads.begin(), pads.end(), 0);
    std::ranges::sort(pads, {}, distance_m);
    pads.resize(std::min(pads.size(), kMostPadsTried));

    std::vector<std::function<PadReach()>> questions;
    for (const int pad : pads) {
        // In the last metres a person's landing is good enough long after the planner's would be.
        if (distance_m(pad) < 0 && height_over_ground_m(model, state) < 2 * outline_radius_m(model.vehicle)) continue;
        questions.emplace_back([=] { return PadReach{pad, plan_landing(model, state, pad).plan.has_value()}; });
    }
    return questions;
}

std::optional<bool> is_in_reach(std::span<const PadReach> reach, int pad) {
    const auto found = std::ranges::find(reach, pad, &PadReach::pad);
    return found != reach.end() ? std::optional(found->is_in_reach) : std::nullopt;
}

void ReachWatcher::update(const Flight& flight) {
    if (pending_.valid()) {
        if (pending_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return;
        answers_.push_back(pending_.get());
    }
    if (answers_.size() < questions_.size()) {
        pending_ = std::async(kHasThreads ? std::launch::async : std::launch::deferred, questions_[answers_.size()]);
        return;
    }
    latest_ = answers_;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_start_ || flight.state().tick == planned_tick_) return;
    next_start_ = now + kReachPeriod;
    planned_tick_ = flight.state().tick;
    questions_ = reach_questions(flight.scenario(), flight.believed_state());
    answers_.clear();
}

}  // namespace lander
