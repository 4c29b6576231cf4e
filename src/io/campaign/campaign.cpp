// A campaign's description, as campaign.toml holds it.
#include "lander/io/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

/// TOML must be valid UTF-8, and a command may span lines.
std::string storable(std::string_view text) {
    std::string safe;
    for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos;
         text.remove_prefix(end + 1)) {
        safe += printable(text.substr(0, end)) + text[end];
    }
    return safe + printable(text);
}

/// All that decides the results.
Settings identity_of(const Campaign& campaign) {
    Settings all{{"campaign.format", std::int64_t{kCampaignFormat}},
                 {"campaign.runs", campaign.runs},
                 {"campaign.shard_first", campaign.shard.first},
                 {"campaign.shard_count", campaign.shard.count},
                 {"campaign.terrain_checksum", campaign.terrain_checksum}};
    for (std::size_t i = 0; i < campaign.pilots.size(); ++i) {
        const CampaignPilot& pilot = campaign.pilots[i];
        all.push_back({fmt::format("campaign.pilot_{}", i), pilot.name});
        if (pilot.command.empty()) continue;
        all.push_back({fmt::format("campaign.pilot_{}_command", i), pilot.command});
        all.push_back({fmt::format("campaign.pilot_{}_checksum", i), pilot.checksum});
    }
    for (const Settings& part : {settings_of(campaign.scenario), campaign.dispersions.settings()}) {
        all.insert(all.end(), part.begin(), part.end());
    }
    std::erase_if(all, [](const Setting& setting) { return setting.key == "pilot.name"; });
    for (Setting& setting : all) {
        if (auto* text = std::get_if<std::string>(&setting.value)) *text = storable(*text);
    }
    return all;
}

class Manifest {
public:
    explicit Manifest(const Path& path) : source_(path.string()), settings_(read_settings(path)) {}

    const Settings& settings() const { return settings_; }
    bool has(const std::string& key) const { return find_setting(settings_, key) != nullptr; }

    template <class Kind>
    Kind get(const std::string& key) const {
        const Setting* setting = find_setting(settings_, key);
        const Kind* value = setting != nullptr ? std::get_if<Kind>(&setting->value) : nullptr;
        if (value == nullptr) throw InputError(source_, "not a campaign's description: it has no proper " + key);
        return *value;
    }

    std::int64_t whole(const std::string& key, std::int64_t low, std::int64_t high) const {
        const auto value = get<std::int64_t>(key);
        if (value >= low && value <= high) return value;
        throw InputError(source_, fmt::format("{} is {}, and this version reads {} to {}", key, value, low, high));
    }

private:
    std::string source_;
    Settings settings_;
};

}  // namespace

std::string Shard::text() const {
    return fmt::format("{}/{}", first == 0 ? count : first, count);
}

std::string Campaign::command_to_fly(std::int64_t run, std::size_t pilot) const {
    std::vector<std::string> words = arguments;
    words.insert(words.begin() + 1, "run");
    const CampaignPilot& who = pilots[pilot];
    const bool is_built_in = who.command.empty();
    words.insert(words.end(), {is_built_in ? "--pilot" : "--pilot-cmd", is_built_in ? who.name : who.command, "--run",
                               std::to_string(run)});
    std::ranges::transform(words, words.begin(), shell_word);
    return joined(words, " ");
}

std::string checksum_of(std::string_view contents) {
    return fmt::format("{:016x}", text_hash(contents));
}

std::string to_toml(const Campaign& campaign) {
    Settings all = identity_of(campaign);
    for (std::size_t i = 0; i < campaign.arguments.size(); ++i) {
        all.push_back({fmt::format("arguments.{}", i), storable(campaign.arguments[i])});
    }
    return "# The campaign that this folder holds. Resuming and merging depend on it, so leave it as it is.\n" +
           to_toml(all);
}

Campaign read_campaign(const Path& path) {
    const Manifest manifest(path);
    manifest.whole("campaign.format", kCampaignFormat, kCampaignFormat);
    Campaign campaign;
    campaign.runs = manifest.whole("campaign.runs", 1, kMostRuns);
    campaign.shard.count = manifest.whole("campaign.shard_count", 1, kMostRuns);
    campaign.shard.first = manifest.whole("campaign.shard_first", 0, campaign.shard.count - 1);
    campaign.terrain_checksum = manifest.get<std::string>("campaign.terrain_checksum");
    for (std::string key = "campaign.pilot_0"; campaign.pilots.empty() || manifest.has(key);
         key = fmt::format("campaign.pilot_{}", campaign.pilots.size())) {
        CampaignPilot& pilot = campaign.pilots.emplace_back(CampaignPilot{printable(manifest.get<std::string>(key))});
        if (!manifest.has(key + "_command")) continue;
        pilot.command = manifest.get<std::string>(key + "_command");
        pilot.checksum = manifest.get<std::string>(key + "_checksum");
    }
    for (std::string key = "arguments.0"; campaign.arguments.empty() || manifest.has(key);
         key = fmt::format("arguments.{}", campaign.arguments.size())) {
        campaign.arguments.push_back(manifest.get<std::string>(key));
    }
    for (const Setting& setting : manifest.settings()) {
        const std::string section = setting.key.substr(0, setting.key.find('.') + 1);
        if (section == "campaign." || section == "arguments." || section == kDispersionsPrefix) continue;
        apply_setting(campaign.scenario, setting);
    }
    campaign.dispersions = read_dispersions(manifest.settings());
    return campaign;
}

std::optional<std::string> first_difference(const Campaign& stored, const Campaign& wanted) {
    const Settings there = identity_of(stored);
    const Settings here = identity_of(wanted);
    const auto value_in = [](const Settings& settings, const std::string& key) {
        const Setting* setting = find_setting(settings, key);
        return setting != nullptr ? setting->value : SettingValue();
    };
    std::optional<std::string> changed_file;
    for (const Settings* side : {&here, &there}) {
        for (const Setting& setting : *side) {
            const SettingValue old = value_in(there, setting.key);
            const SettingValue now = value_in(here, setting.key);
            if (old == now) continue;
            if (setting.key.starts_with("campaign.shard")) {
                return fmt::format("it is shard {}, not {}", stored.shard.text(), wanted.shard.text());
            }
            if (!setting.key.ends_with("_checksum")) {
                return fmt::format("its {} is {}, not {}", setting.key, to_text(old), to_text(now));
            }
            changed_file = setting.key.starts_with("campaign.pilot") ? "its pilot's program has changed"
                                                                     : "its terrain has changed";
        }
    }
    return changed_file;
}

}  // namespace lander
