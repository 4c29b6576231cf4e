// A sweep's results: the mean of each figure, for each value or combination of values.
#pragma once

#include <functional>

#include "lander/analysis/campaign_findings.hpp"

namespace lander {

using SweptKeys = std::vector<const Spread*>;

SweptKeys swept_keys(const Dispersions& dispersions);

/// The valid runs, by the values that they drew for these keys.
using SweepCells = std::map<std::vector<double>, std::vector<const RunResult*>>;
SweepCells sweep_cells(const Campaign& campaign, const PilotFindings& pilot, const SweptKeys& keys);

struct SweepMeasure {
    std::string key;    ///< In summary.json.
    std::string label;  ///< With its unit. The three axes' figures of a step share one.
    std::string_view axis;
    bool is_more_better = false;
    /// None for a run that it does not apply to, and infinity for a time that never came.
    std::function<std::optional<double>(const RunResult&)> of;

    /// None if no run has it, or if it never came in most of them.
    std::optional<double> mean_in(std::span<const RunResult* const> runs) const;
    /// "Rise in roll (s)"
    std::string whole_label() const {
        return axis.empty() ? label : std::string(label).insert(label.find(" ("), " in " + std::string(axis));
    }
    bool is_rate() const { return key == "landed_percent"; }
    bool is_of_attitude() const { return !axis.empty() || key == "tracking_deg"; }
};

/// The landing rate comes first. Fuel is that of the landings, unless no run landed.
std::vector<SweepMeasure> sweep_measures(std::span<const PilotFindings> findings);

}  // namespace lander
