#include "lander/io/campaign_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "lander/io/input_error.hpp"

namespace lander {
namespace {

constexpr const char* kManifestName = "campaign.toml";
constexpr const char* kRunsName = "runs.csv";
constexpr std::array kResultNames{kRunsName, "summary.json", "index.html"};

RunResults runs_in(const Path& folder, const Campaign& campaign) {
    return exists(folder / kRunsName) ? read_runs(folder / kRunsName, campaign) : RunResults();
}

Descriptor locked_folder(const Path& path) {
    std::error_code failure;
    create_directories(path, failure);
    Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!folder.is_open()) {
        throw InputError(path.string(), "cannot use it as a folder: " +
                                            (failure ? failure.message() : std::generic_category().message(errno)));
    }
    // A network file system may have no locks, which is no reason to stop.
    if (flock(folder.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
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
    } else if (fresh) {
        for (const char* name : kResultNames) remove(path_ / name);
    } else if (const auto difference = first_difference(read_campaign(path_ / kManifestName), campaign)) {
        throw InputError(
            path_.string(),
            fmt::format("it holds a different campaign ({}); choose another folder, or discard that one with --fresh",
                        *difference));
    }
    write_file_atomically(path_ / kManifestName, to_toml(campaign));
}

RunResults CampaignFolder::finished_runs() const {
    return runs_in(path_, campaign_);
}

void CampaignFolder::write_runs(const RunResults& results) {
    std::string line;
    auto next = results.begin();
    write_pieces_atomically(path_ / kRunsName, [&]() -> std::string_view {
        if (line.empty()) return line = runs_header(campaign_);
        if (next == results.end()) return {};
        return line = runs_row(campaign_, *next++);
    });
    runs_ = Descriptor(open((path_ / kRunsName).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

void CampaignFolder::append(const RunResult& result) {
    const std::string row = runs_row(campaign_, result);
    for (std::string_view rest = row; !rest.empty();) {
        const ssize_t count = write(runs_.number(), rest.data(), rest.size());
        if (count >= 0) {
            rest.remove_prefix(static_cast<std::size_t>(count));
        } else if (const int cause = errno; cause != EINTR) {
            runs_ = Descriptor();  // a part of a row can be dropped only while it is the last
            throw std::system_error(cause, std::generic_category(), "cannot write " + (path_ / kRunsName).string());
        }
    }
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
            if (runs_row(merged.campaign, a) == runs_row(merged.campaign, b)) return true;
            throw InputError("merge", fmt::format("two folders have different results for run {}", a.run));
        });
    merged.results.erase(repeats, merged.results.end());
    refuse_gaps(merged, last_shard);
    return merged;
}

}  // namespace lander
