// What a campaign's runs say about each of its pilots.
#pragma once

#include <map>

#include "lander/analysis/statistics.hpp"
#include "lander/io/campaign.hpp"

namespace lander {

/// A figure that each run may have, such as its fuel.
struct Measure {
    std::string_view key;
    std::string_view label;
    std::optional<double> (*of)(const RunResult&);
};

extern const std::array<Measure, 6> kMeasures;
inline constexpr std::array<double, 7> kPercents{0, 1, 5, 50, 95, 99, 100};

/// The runs' values of each of kMeasures, sorted from least to most.
using Samples = std::array<std::vector<double>, 6>;

/// Whether a dispersed input goes with failure. The runs are sorted by its value, and cut into five equal groups.
struct InputEffect {
    std::string key;
    Fifths failures{};
    std::array<double, 6> edges{};  ///< The input's values at the ends of the groups.
    double chance = 1;              ///< Of groups so uneven, if the input did not matter.
    bool stands_out = false;        ///< Too uneven for chance, given how many inputs were tried.
};

/// Against the campaign's first pilot, on the runs that both flew.
struct Pairing {
    std::size_t only_first_landed = 0;
    std::size_t only_this_landed = 0;
    std::vector<double> extra_fuel_kg;  ///< For each run that both landed.
};

using Counts = std::map<std::string, std::size_t>;

struct PilotFindings {
    std::size_t pilot = 0;
    std::size_t runs = 0;
    Tally landed;  ///< Of the valid runs.
    Counts outcomes;
    Counts reasons;   ///< A crash counts for each of its reasons.
    Counts troubles;  ///< By outcome and stated cause: what the pilot said, or why the run was not valid.
    Samples landings;
    Samples crashes;
    std::vector<InputEffect> inputs;  ///< The most telling first. Empty unless some runs landed and some failed.
    /// The worst failure of each kind, then the other failures, then the landings nearest to a limit.
    std::vector<const RunResult*> worst;
    Pairing pairing;
    Counts trouble_codes;
    std::vector<const RunResult*> results;  ///< All of this pilot's, in run order.
};

/// One for each pilot. They point into `results`, which must be in run order.
std::vector<PilotFindings> examine_campaign(const Campaign& campaign, const RunResults& results);

}  // namespace lander
