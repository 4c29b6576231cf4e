// lander merge: joins the shards of a campaign into what one machine would have written.
#include "cli/commands/campaign_output.hpp"
#include "cli/commands/commands.hpp"
#include "lander/io/campaign_folder.hpp"

namespace lander {
namespace {

int merge_command(const std::vector<std::string>& shards, const CampaignOutput& output) {
    if (shards.empty()) throw InputError("merge", "needs the shards' folders");
    const MergedCampaign merged = merge_shards(shards);
    CampaignFolder folder(output.folder, merged.campaign, output.fresh);
    folder.write_runs(merged.results);
    return report_campaign(merged.campaign, merged.results, output);
}

}  // namespace

CommandAction define_merge(Options& options, CommonOptions& /*common*/) {
    const auto shards = std::make_shared<std::vector<std::string>>();
    const auto output = std::make_shared<CampaignOutput>();
    options.words("shards", "DIR", "The shards' folders", *shards);
    add_campaign_output_options(options, *output);
    return [=] { return merge_command(*shards, *output); };
}

}  // namespace lander
