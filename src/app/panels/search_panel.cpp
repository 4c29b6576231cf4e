#include "app/panels/search_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/panels/dialogs.hpp"
#include "app/panels/strip_charts.hpp"
#include "app/view/words.hpp"

namespace lander {
namespace {

constexpr std::size_t kSamples = 41;           // more would make a smoother curve, and take longer to appear
constexpr std::size_t kFramesPerTrial = 2;     // the search is over within one frame, so it is replayed slowly
constexpr double kLeastThrottleReach = 0.002;  // gives the chart a width when every trial is the same
constexpr double kReachMargin = 1.3;           // keeps the outermost trial off the edge

}  // namespace

void SearchPanel::adopt(const std::shared_ptr<const ThrottleSearch>& search) {
    search_ = search;
    const double best = search->best.throttle;
    double reach = kLeastThrottleReach;
    for (const ThrottleSearch::Trial& trial : search->trials) {
        reach = std::max(reach, kReachMargin * std::abs(trial.throttle - best));
    }
    throttles_ = {std::max(0.0, best - reach), std::min(1.0, best + reach)};
    objective_.clear();
    frames_ = 0;
}

std::size_t SearchPanel::trials_shown() const {
    return std::min(search_->trials.size(), 1 + frames_ / kFramesPerTrial);
}

Chart SearchPanel::chart() const {
    Chart chart{"", "",
                search_->phase == Phase::Brake ? "miss at the pad (m), against throttle (%)"
                                               : "touchdown error (m/s), against throttle (%)"};
    chart.x_range = {100 * throttles_.low, 100 * throttles_.high};
    Line tried;
    for (const ThrottleSearch::Trial& trial : search_->trials) tried.emplace_back(100 * trial.throttle, trial.miss);
    // The curve goes through the trials too, which pin down its narrow valley.
    Line curve = tried;
    curve.insert(curve.end(), objective_.begin(), objective_.end());
    std::sort(curve.begin(), curve.end(), [](const glm::dvec2& a, const glm::dvec2& b) { return a.x < b.x; });
    tried.resize(trials_shown());
    chart.series = {{"", {Role::Series, 0}, {curve}}, {"", {Role::Series, 1}, {tried}, Mark::Dots}};
    if (tried.size() == search_->trials.size()) {
        chart.series.push_back(
            {"", {Role::Series, 2, 3.5}, {{{100 * search_->best.throttle, search_->best.miss}}}, Mark::Dots});
    }
    return chart;
}

void SearchPanel::update(const std::shared_ptr<const ThrottleSearch>& latest) {
    if (latest && latest != search_) adopt(latest);
    if (!search_) return;
    if (objective_.size() < kSamples) {
        const double throttle =
            throttles_.low + throttles_.size() * static_cast<double>(objective_.size()) / (kSamples - 1);
        objective_.emplace_back(100 * throttle, search_->miss_at(throttle));
    }
    ++frames_;
}

void SearchPanel::draw(const Canvas& canvas, const Hints& hints) const {
    begin_tool_panel(canvas);
    if (!search_) {
        write(canvas, "SIMPLEX SEARCH", ink::kDim, Face::Small);
        write(canvas,
              fmt::format("None yet. Press {}, and the autopilot's search for a throttle shows here.",
                          hints.name({Action::Simplex, Action::Vertical})),
              ink::kText);
        return ImGui::End();
    }
    write(canvas, fmt::format("SIMPLEX SEARCH: {}, at {:.1f} s", phase_words(search_->phase), search_->time_s),
          ink::kDim, Face::Small);
    draw_chart(canvas.in_window(), chart(), reserve_box(canvas, 190));
    const std::size_t shown = trials_shown();
    write(canvas,
          shown < search_->trials.size()
              ? fmt::format("Trial flight {} of {} (amber)", shown, search_->trials.size())
              : fmt::format("{} trials chose {:.3f}% (green), {:.3f} {} off", shown, 100 * search_->best.throttle,
                            search_->best.miss, search_->phase == Phase::Brake ? "m" : "m/s"),
          ink::kText, Face::Small);
    ImGui::End();
}

}  // namespace lander
