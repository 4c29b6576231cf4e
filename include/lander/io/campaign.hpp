// What a campaign is and what its runs gave, with their forms in campaign.toml and runs.csv.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lander/io/dispersions.hpp"
#include "lander/io/summary.hpp"
#include "lander/sim/step_metrics.hpp"

namespace lander {

inline constexpr int kCampaignFormat = 1;

struct CampaignPilot {
    std::string name;
    std::string command{};   ///< Empty for a built-in pilot. One that was read from a file is only ever shown.
    std::string checksum{};  ///< Of the command's program, so that an edited pilot does not resume an old campaign.
};

/// Every `count`-th run.
struct Shard {
    std::int64_t first = 0;
    std::int64_t count = 1;

    bool holds(std::int64_t run) const { return run % count == first; }
    /// As --shard takes it.
    std::string text() const;
};

struct TerrainSource;

struct Campaign {
    Scenario scenario;  ///< Before any draw. One that was read from a file has no terrain.
    std::string terrain_checksum;
    Dispersions dispersions;
    std::int64_t runs = 0;
    Shard shard;
    std::vector<CampaignPilot> pilots;   ///< Each flies every run; the others are compared with the first.
    std::vector<std::string> arguments;  ///< The program, and the options that describe the flights.
    /// Set by load_campaign, so that a run which draws another world gets its terrain without reading a file.
    std::shared_ptr<const TerrainSource> terrain_source{};

    std::int64_t runs_in_shard() const { return (runs - shard.first + shard.count - 1) / shard.count; }
    std::size_t flights() const { return static_cast<std::size_t>(runs_in_shard()) * pilots.size(); }
    /// For a shell.
    std::string command_to_fly(std::int64_t run, std::size_t pilot) const;
};

/// A few dozen points, to the centimetre: from the centre of the run's pad, or from the target of a rendezvous. On
/// `flat`, x is from the start.
using RunPath = std::vector<glm::dvec2>;

/// Each pilot keeps the paths of this many landings, and of as many failures: those with the lowest numbers.
inline constexpr std::size_t kMostKeptPaths = 50;

struct RunResult {
    std::int64_t run = 0;
    std::size_t pilot = 0;
    bool is_valid = true;  ///< False if the draw made no scenario; then only `summary.pilot_trouble` is set, to why.
    Summary summary{};
    std::optional<double> miss_m{};  ///< Of a touchdown, to the right of its pad's centre.
    std::shared_ptr<const RunPath> path{};
    std::shared_ptr<const AttitudeFigures> attitude{};  ///< Only in a campaign that has a sweep.

    std::pair<std::int64_t, std::size_t> order() const { return {run, pilot}; }
    /// In a rendezvous, this is whether it docked.
    bool landed() const { return summary.succeeded(); }
    std::string_view outcome_name() const { return is_valid ? name_of(summary.outcome) : "invalid"; }
    /// The names of its reasons, with spaces between.
    std::string reason_names() const;
    /// Of the pilot's stated cause; empty if there is none.
    std::string_view trouble_code() const;
};

using RunResults = std::vector<RunResult>;

void sort_by_run(RunResults& results);

std::string checksum_of(std::string_view contents);

std::string to_toml(const Campaign& campaign);
/// Throws InputError.
Campaign read_campaign(const Path& path);
/// The first thing that would make their results differ, in words.
std::optional<std::string> first_difference(const Campaign& stored, const Campaign& wanted);

/// Both give a whole line.
std::string runs_header(const Campaign& campaign);
std::string runs_row(const Campaign& campaign, const RunResult& result);
/// The header as release 0.1 wrote it, with no `trouble_code`.
bool is_first_runs_header(std::string_view line);
/// Whether two flights of one run agree, but for rounding, which may differ between versions of the program.
bool end_alike(const RunResult& one, const RunResult& other);
/// In run order. A last row that was cut off is dropped. Throws InputError for a row that this campaign would not
/// write.
RunResults read_runs(const Path& path, const Campaign& campaign);

}  // namespace lander
