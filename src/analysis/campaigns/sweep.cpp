#include "analysis/campaigns/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lander {

SweptKeys swept_keys(const Dispersions& dispersions) {
    SweptKeys keys;
    for (const Spread& spread : dispersions.spreads) {
        if (spread.distribution == Distribution::Values) keys.push_back(&spread);
    }
    return keys;
}

SweepCells sweep_cells(const Campaign& campaign, const PilotFindings& pilot, const SweptKeys& keys) {
    SweepCells cells;
    std::vector<double> values(keys.size());
    for (const RunResult* result : pilot.results) {
        if (!result->is_valid) continue;
        for (std::size_t i = 0; i < keys.size(); ++i) values[i] = campaign.dispersions.draw(*keys[i], result->run);
        cells[values].push_back(result);
    }
    return cells;
}

std::optional<double> SweepMeasure::mean_in(std::span<const RunResult* const> runs) const {
    std::vector<double> figures;
    for (const RunResult* result : runs) {
        if (const std::optional<double> figure = of(*result)) figures.push_back(*figure);
    }
    const std::size_t never = std::erase_if(figures, [](double figure) { return std::isinf(figure); });
    return figures.empty() || never > figures.size() ? std::nullopt : std::optional(mean_of(figures));
}

std::vector<SweepMeasure> sweep_measures(std::span<const PilotFindings> findings) {
    using Mean = std::optional<double>;
    const bool any_landed =
        std::ranges::any_of(findings, [](const PilotFindings& pilot) { return pilot.landed.hits > 0; });
    std::vector<SweepMeasure> measures{
        {"landed_percent", "Landed (%)", "", true, [](const RunResult& run) { return run.landed() ? 100 : 0; }},
        {"fuel_used_kg", any_landed ? "Fuel in a landing (kg)" : "Fuel used (kg)", "", false,
         [any_landed](const RunResult& run) {
             return run.landed() || !any_landed ? run.summary.fuel_used_kg : Mean();
         }},
        {"score", "Score", "", true, [](const RunResult& run) { return static_cast<double>(run.summary.score); }}};
    const auto add_for_axes = [&](const char* key, const char* label, Mean (*figure_of)(const StepMetrics&)) {
        for (std::size_t axis = 0; axis < kAttitudeAxes.size(); ++axis) {
            measures.push_back({std::string(kAttitudeAxes[axis]) + key, label, kAttitudeAxes[axis], false,
                                [=](const RunResult& run) -> Mean {
                                    if (!run.attitude) return {};
                                    const std::optional<StepMetrics>& step = run.attitude->first_steps[axis];
                                    return step ? figure_of(*step).value_or(std::numeric_limits<double>::infinity())
                                                : Mean();
                                }});
        }
    };
    add_for_axes("_rise_s", "Rise (s)", [](const StepMetrics& step) { return step.rise_s; });
    add_for_axes("_overshoot_percent", "Overshoot (%)",
                 [](const StepMetrics& step) { return Mean(100 * step.overshoot); });
    add_for_axes("_settling_s", "Settling (s)", [](const StepMetrics& step) { return step.settling_s; });
    measures.push_back({"tracking_deg", "Tracking error (°)", "", false,
                        [](const RunResult& run) { return run.attitude ? run.attitude->tracking_deg : Mean(); }});
    return measures;
}

}  // namespace lander
