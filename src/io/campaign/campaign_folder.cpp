#include "lander/io/campaign_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "io/base/overwriting.hpp"
#include "io/base/system.hpp"
#include "io/campaign/run_paths.hpp"
#include "lander/io/input_error.hpp"

namespace lander {
namespace {

constexpr const char* kManifestName = "campaign.toml";
constexpr const char* kRunsName = "runs.csv";
constexpr const char* kPathsName = "run-paths.csv";
constexpr std::array kResultNames{kRunsName, kPathsName, "summary.json", "index.html"};

/// Claims the files of a campaign, each known by text that only a campaign puts at its head.
void claim_campaign_files(const Path& folder) {
    const auto claim = [&](const char* name, const IsOurs& is_ours) {
        claim_implied_output(folder / name, "-o", "a campaign's", is_ours);
    };
    claim(kManifestName, begins_with_mark("\nterrain_checksum = "));
    // A spreadsheet may have saved it again, with other separators.
    claim(kRunsName, [](const Path& path) {
        return std::ranges::all_of(std::array{"run", "pilot", "seed"},
                                   [&](const char* column) { return begins_with_mark(column)(path); });
    });
    claim(kPathsName, begins_with_mark(kPathsHeader));
    claim("summary.json", begins_with_mark("\"planned_runs\""));
    claim("index.html", begins_with_mark("<title>Campaign report</title>"));
}

RunResults runs_in(const Path& folder, const Campaign& campaign) {
    RunResults results = exists(folder / kRunsName) ? read_runs(folder / kRunsName, campaign) : RunResults();
    if (exists(folder / kPathsName)) read_paths(folder / kPathsName, campaign, results);
    return results;
}

/// Replaces the file, and opens it for more.
Descriptor rewritten(const Path& path, std::string header, const RunResults& results,
                     const std::function<std::string(const RunResult&)>& rows_of) {
    std::string rows;
    auto next = results.begin();
    write_pieces_atomically(path, [&]() -> std::string_view {
        for (rows = std::exchange(header, {}); rows.empty() && next != results.end();) rows = rows_of(*next++);
        return rows;
    });
    std::error_code failure;
    Descriptor file = open_path(path, OpenFor::Appending, failure);
    if (failure) throw std::system_error(failure, "cannot write " + path.string());
    return file;
}

Descriptor locked_folder(const Path& path) {
    std::error_code not_made;
    create_directories(path, not_made);
    std::error_code not_opened;
    Descriptor folder = open_path(path, OpenFor::LockingFolder, not_opened);
    if (not_opened) {
        throw InputError(path.string(), "cannot use it as a folder: " + (not_made ? not_made : not_opened).message());
    }
    if (!try_lock(folder)) {
        throw InputError(path.string(), "a campaign is being flown in it now; each shard needs a folder of its own");
    }
    return folder;
}

void refuse_gaps(const MergedCampaign& merged, const Shard& usual_shard) {
    const auto& [campaign, results] = merged;
    if (results.size() == campaign.flights()) return;
    const std::size_t pilots = campaign.pilots.size();
    std::size_t place = 0;
    while (place < results.size() &&
           static_cast<std::size_t>(results[place].run) * pilots + results[place].pilot == place)
        ++place;
    const auto run = static_cast<std::int64_t>(place / pilots);
    throw InputError("merge", fmt::format("{} of {} flights are missing; the first is run {}, of shard {}",
                                          campaign.flights() - results.size(), campaign.flights(), run,
                                          Shard{run % usual_shard.count, usual_shard.count}.text()));
}

}  // namespace

CampaignFolder::CampaignFolder(Path path, const Campaign& campaign, bool fresh)
    : path_(std::move(path)), campaign_(campaign), lock_(locked_folder(path_)) {
    if (!exists(path_ / kManifestName)) {
        for (const char* name : kResultNames) {
            if (!exists(path_ / name)) continue;
            throw InputError(path_.string(), fmt::format("it holds {} but no campaign; choose another folder", name));
        }
    }
    claim_campaign_files(path_);
    if (fresh || !exists(path_ / kManifestName)) {
        for (const char* name : kResultNames) remove(path_ / name);
        write_file_atomically(path_ / kManifestName, to_toml(campaign));
        return;
    }
    // A run does not depend on how many there are, so more can be added.
    Campaign stored = read_campaign(path_ / kManifestName);
    stored.runs = std::max(stored.runs, campaign.runs);
    if (const auto difference = first_difference(stored, campaign)) {
        throw InputError(
            path_.string(),
            fmt::format("it holds a different campaign ({}); choose another folder, or discard that one with --fresh",
                        *difference));
    }
}

RunResults CampaignFolder::finished_runs() const {
    return runs_in(path_, campaign_);
}

bool CampaignFolder::is_from_first_release() const {
    bool has_first_header = false;
    for_each_line(path_ / kRunsName, [&, is_header = true](std::string_view line, bool /*is_whole*/) mutable {
        if (std::exchange(is_header, false)) has_first_header = is_first_runs_header(line);
    });
    return has_first_header;
}

void CampaignFolder::write_runs(const RunResults& results) {
    // Only now, so that a campaign which is not taken up after all keeps its own number of runs.
    write_file_atomically(path_ / kManifestName, to_toml(campaign_));
    // Windows cannot replace a file that is open.
    paths_ = Descriptor();
    runs_ = Descriptor();
    paths_ = rewritten(path_ / kPathsName, kPathsHeader, results, std::bind_front(path_rows, std::cref(campaign_)));
    runs_ =
        rewritten(path_ / kRunsName, runs_header(campaign_), results, std::bind_front(runs_row, std::cref(campaign_)));
}

void CampaignFolder::append(const RunResult& result) {
    const auto add = [&](const Descriptor& file, const char* name, const std::string& rows) {
        std::error_code failure;
        if (!rows.empty()) write_all(file, rows, failure);
        if (!failure) return;
        // Nothing may follow a row that was cut short, or it could not be dropped on resuming.
        runs_ = Descriptor();
        paths_ = Descriptor();
        throw std::system_error(failure, "cannot write " + (path_ / name).string());
    };
    // The path goes first, so that a run which is there is whole.
    add(paths_, kPathsName, path_rows(campaign_, result));
    add(runs_, kRunsName, runs_row(campaign_, result));
}

std::optional<Campaign> campaign_in(const Path& folder) {
    if (std::error_code ignored; !exists(folder / kManifestName, ignored)) return std::nullopt;
    const FileWatch apart;  // whoever asks may go on to replace it
    return read_campaign(folder / kManifestName);
}

MergedCampaign merge_shards(std::span<const std::string> folders) {
    MergedCampaign merged;
    Shard last_shard;
    for (const std::string& folder : folders) {
        if (!exists(Path(folder) / kManifestName)) throw InputError(folder, "it holds no campaign");
        Campaign part = read_campaign(Path(folder) / kManifestName);
        const RunResults results = runs_in(folder, part);
        last_shard = std::exchange(part.shard, {});
        if (&folder == folders.data()) merged.campaign = part;
        if (const auto difference = first_difference(part, merged.campaign)) {
            throw InputError(folder, fmt::format("it holds a different campaign from {}: {}", folders[0], *difference));
        }
        merged.results.insert(merged.results.end(), results.begin(), results.end());
    }
    sort_by_run(merged.results);
    const auto repeats =
        std::unique(merged.results.begin(), merged.results.end(), [&](const RunResult& a, const RunResult& b) {
            if (a.order() != b.order()) return false;
            if (end_alike(a, b)) return true;
            throw InputError("merge", fmt::format("two folders have different results for run {}", a.run));
        });
    merged.results.erase(repeats, merged.results.end());
    refuse_gaps(merged, last_shard);
    drop_extra_paths(merged.results);
    return merged;
}

}  // namespace lander
