// The paths that a campaign keeps, and their file.
#pragma once

#include <map>

#include "lander/io/campaign.hpp"

namespace lander {

inline constexpr const char* kPathsHeader = "run,pilot,x_m,y_m\n";

/// A line for each point, and none for a run that has no path.
std::string path_rows(const Campaign& campaign, const RunResult& result);

/// Gives the results their paths. Those of other runs are dropped, since the program may have been killed between
/// writing a path and its run. Throws InputError.
void read_paths(const Path& path, const Campaign& campaign, RunResults& results);

/// Drops the paths that are not wanted, as runs come in. They come nearly in order, so it lets a few too many through.
class PathQuota {
public:
    void apply(RunResult& result);

private:
    struct Kept {
        std::size_t count = 0;
        std::int64_t last_run = 0;
    };
    std::map<std::pair<std::size_t, bool>, Kept> kept_;  ///< By pilot, and whether it landed.
};

/// In run order, the quota is exact. So what is kept does not depend on how the work was shared.
void drop_extra_paths(RunResults& results_in_order);

}  // namespace lander
