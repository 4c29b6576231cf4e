// Many pilots on the same starts, best first: as a page, a CSV file and a few lines of text.
#pragma once

#include "lander/analysis/campaign_findings.hpp"

namespace lander {

struct Standing {
    std::string name;
    Path report{};             ///< Its own campaign's page, from the ranking's folder. Empty if it could not be run.
    bool is_built_in = false;  ///< It is there to compare with, and takes no rank.
    std::optional<std::size_t> rank{};
    Tally landed{};  ///< A run that was not flown, because the pilot was given up on, is not a landing.
    std::size_t flown = 0;
    double mean_score = 0;
    std::optional<double> mean_fuel_kg{};  ///< Of its landings.
    std::optional<std::int64_t> error_run{};
    std::string first_error{};    ///< The first time that its program failed, or else that it did not land.
    std::string error_command{};  ///< Flies that run again.
};

/// Fills in the figures of one of the campaign's pilots.
void take_results(Standing& standing, const Campaign& campaign, const PilotFindings& findings);

/// By landing rate, then by score, then by fuel. Equals share a rank.
void put_in_rank_order(std::vector<Standing>& standings);

inline constexpr const char* kRankingTitle = "Ranking";
inline constexpr const char* kRankingHeader =
    "rank,name,runs,flown,landed,landing_rate,mean_score,mean_fuel_kg,first_error_run,first_error,command\n";

/// `campaign` is what they all flew.
std::string ranking_page(const Campaign& campaign, std::span<const Standing> standings);
std::string ranking_csv(std::span<const Standing> standings);
std::string ranking_text(std::span<const Standing> standings);

}  // namespace lander
