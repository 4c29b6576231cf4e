// The folder that a campaign keeps its results in, from one sitting to the next.
#pragma once

#include <span>

#include "lander/io/campaign.hpp"
#include "lander/io/descriptor.hpp"

namespace lander {

/// Holds the folder against other programs for as long as it lives.
class CampaignFolder {
public:
    /// Makes the folder if need be. One that holds anything but this campaign, or fewer runs of it, is refused with an
    /// InputError, unless `fresh` says to discard another campaign. `campaign` must outlive this.
    CampaignFolder(Path path, const Campaign& campaign, bool fresh);

    /// The runs that were finished before. Throws InputError.
    RunResults finished_runs() const;
    /// Whether release 0.1 wrote them. Its autopilots flew otherwise.
    bool is_from_first_release() const;
    /// Replaces runs.csv and run-paths.csv, and leaves them open for `append`. Both throw std::system_error.
    void write_runs(const RunResults& results);
    /// At once, so that a program that is killed loses nothing.
    void append(const RunResult& result);

private:
    Path path_;
    const Campaign& campaign_;
    Descriptor lock_;
    Descriptor runs_;
    Descriptor paths_;
};

/// The campaign that a folder holds, if it holds one. Throws InputError.
std::optional<Campaign> campaign_in(const Path& folder);

struct MergedCampaign {
    Campaign campaign;
    RunResults results;
};

/// Throws InputError unless the folders hold one campaign, and all of its runs.
MergedCampaign merge_shards(std::span<const std::string> folders);

}  // namespace lander
