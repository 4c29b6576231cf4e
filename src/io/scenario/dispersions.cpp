#include "lander/io/dispersions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lander/io/input_error.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"

namespace lander {
namespace {

constexpr std::array<std::string_view, 4> kDistributionNames{"uniform", "normal", "log_uniform", "values"};
constexpr std::string_view kNewTerrainKey = "dispersions.new_terrain";

Random stream_for(std::int64_t seed, std::int64_t run, std::string_view purpose) {
    return Random(Random(static_cast<std::uint64_t>(seed), static_cast<std::uint64_t>(run)).bits(), text_hash(purpose));
}

std::string_view name_of(Distribution distribution) {
    return kDistributionNames[static_cast<std::size_t>(distribution)];
}

/// The three starting heights are one quantity, and a vector's axes belong to it.
void drop_spreads_of(std::vector<Spread>& spreads, const std::string& key, const std::string& origin) {
    const bool is_height = kind_of_key(key, origin) == KeyKind::StartHeight;
    std::erase_if(spreads, [&](const Spread& spread) {
        return spread.key == key || spread.key.starts_with(key + ".") ||
               (is_height && kind_of_key(spread.key, origin) == KeyKind::StartHeight);
    });
}

void check_figures(const Spread& spread, const std::string& origin) {
    const auto [first, second] = spread.figures;
    const bool is_uniform = spread.distribution != Distribution::Normal;
    Scenario scratch;
    if (spread.distribution == Distribution::Values) {
        for (const double value : spread.values) apply_setting(scratch, {spread.key, value, origin});
        return;
    }
    apply_setting(scratch, {spread.key, first, origin});
    if (is_uniform) apply_setting(scratch, {spread.key, second, origin});
    if (is_uniform && first > second) {
        throw InputError(origin, fmt::format("{}: {} = [low, high] has them the wrong way round", spread.key,
                                             name_of(spread.distribution)));
    }
    if (spread.distribution == Distribution::LogUniform && !(first > 0)) {
        throw InputError(origin, fmt::format("{}: log_uniform = [low, high] needs a low over 0", spread.key));
    }
    if (!is_uniform && !(second >= 0 && second <= 1e15)) {
        throw InputError(origin,
                         fmt::format("{}: the sigma of normal = [mean, sigma] must be from 0 to 1e15", spread.key));
    }
}

Spread spread_of(const Setting& setting) {
    const std::string path = setting.key.substr(kDispersionsPrefix.size());
    const std::size_t dot = path.rfind('.');
    if (dot == std::string::npos || std::ranges::count(kDistributionNames, path.substr(path.find('.') + 1)) > 0) {
        throw InputError(setting.origin, fmt::format(R"({} is not new_terrain, nor a whole key such as "start.vx_mps")",
                                                     quote(path.substr(0, dot))));
    }
    const auto name = std::ranges::find(kDistributionNames, path.substr(dot + 1));
    const auto* figures = std::get_if<std::vector<double>>(&setting.value);
    const auto distribution = static_cast<Distribution>(name - kDistributionNames.begin());
    const bool is_sweep = distribution == Distribution::Values;
    if (name == kDistributionNames.end() || figures == nullptr ||
        (is_sweep ? figures->empty() : figures->size() != 2)) {
        throw InputError(setting.origin,
                         quote(path) +
                             ": a spread is { uniform = [low, high] }, { log_uniform = [low, high] }, "
                             "{ normal = [mean, sigma] } or { values = [a, b, ...] }, with numbers only");
    }
    const std::string key = path.substr(0, dot);
    const KeyKind kind = kind_of_key(key, setting.origin);
    if (kind == KeyKind::Vector) {
        throw InputError(setting.origin, fmt::format("{0} has three numbers; spread {0}.x, .y or .z", key));
    }
    if (kind == KeyKind::Other) throw InputError(setting.origin, key + " is not a number, so it cannot have a spread");
    Spread spread{key, distribution, {figures->front(), figures->back()}, kind == KeyKind::Whole};
    if (is_sweep) spread.values = *figures;
    check_figures(spread, setting.origin);
    return spread;
}

}  // namespace

bool Dispersions::has_sweep() const {
    return std::ranges::count(spreads, Distribution::Values, &Spread::distribution) > 0;
}

std::int64_t Dispersions::seed_of(std::int64_t run) const {
    // Few enough digits to come through a spreadsheet or a JSON reader.
    constexpr std::uint64_t kSeeds = 100'000'000'000'000;
    return static_cast<std::int64_t>(stream_for(seed, run, "seed").bits() % kSeeds);
}

double Dispersions::draw(const Spread& spread, std::int64_t run) const {
    if (spread.distribution == Distribution::Values) {
        auto place = static_cast<std::size_t>(run);
        for (auto later = spreads.rbegin(); later != spreads.rend() && later->key != spread.key; ++later)
            place /= std::max<std::size_t>(later->values.size(), 1);
        return spread.values.at(place % std::max<std::size_t>(spread.values.size(), 1));
    }
    Random random = stream_for(seed, run, spread.key);
    const auto [first, second] = spread.figures;
    if (spread.distribution == Distribution::Normal) {
        const double value = random.normal(first, second);
        return spread.is_whole ? std::round(value) : value;
    }
    const double end = spread.is_whole ? second + 1 : second;
    const double value =
        spread.distribution == Distribution::Uniform
            ? random.uniform(first, end)
            : std::clamp(exponential(random.uniform(natural_log(first), natural_log(end))), first, second);
    return spread.is_whole ? std::floor(value) : value;
}

Settings Dispersions::draws(std::int64_t run) const {
    const std::string origin = fmt::format("run {}", run);
    Settings drawn{{"world.seed", seed_of(run), origin}};
    if (new_terrain) drawn.push_back({"world.terrain", std::string("random"), origin});
    if (!new_terrain || terrain_seed) {
        drawn.push_back({"world.terrain_seed", new_terrain ? seed_of(run) : terrain_seed.value_or(seed), origin});
    }
    for (const Spread& spread : spreads) drawn.push_back({spread.key, draw(spread, run), origin});
    return drawn;
}

Settings Dispersions::settings() const {
    Settings all{{std::string(kNewTerrainKey), new_terrain}};
    for (const Spread& spread : spreads) {
        const bool is_sweep = spread.distribution == Distribution::Values;
        all.push_back({fmt::format("{}{}.{}", kDispersionsPrefix, spread.key, name_of(spread.distribution)),
                       is_sweep ? spread.values : std::vector(spread.figures.begin(), spread.figures.end())});
    }
    return all;
}

Dispersions read_dispersions(const Settings& settings) {
    Dispersions dispersions;
    Scenario seeded;
    std::string last_spread_origin;
    for (const Setting& setting : settings) {
        const bool is_option = setting.origin == kArgumentOrigin ||
                               (setting.origin.starts_with('-') && setting.origin.find(':') == std::string::npos);
        if (setting.key == kNewTerrainKey) {
            const bool* wanted = std::get_if<bool>(&setting.value);
            if (wanted == nullptr) throw InputError(setting.origin, setting.key + " must be true or false");
            dispersions.new_terrain = *wanted;
        } else if (setting.key.starts_with(kDispersionsPrefix)) {
            const Spread spread = spread_of(setting);
            const bool repeats =
                !is_option && setting.origin == last_spread_origin && dispersions.spreads.back().key == spread.key;
            if (repeats) throw InputError(setting.origin, spread.key + " has two spreads; keep one");
            drop_spreads_of(dispersions.spreads, spread.key, setting.origin);
            dispersions.spreads.push_back(spread);
            last_spread_origin = setting.origin;
        } else if (setting.key == "world.seed" || setting.key == "world.terrain_seed") {
            apply_setting(seeded, setting);
            if (is_option && setting.key == "world.terrain_seed") dispersions.new_terrain = false;
        } else if (is_option && !setting.key.starts_with("mission.")) {
            drop_spreads_of(dispersions.spreads, setting.key, setting.origin);
            last_spread_origin.clear();
            if (setting.key == "world.terrain" && setting.value != SettingValue(std::string("random"))) {
                dispersions.new_terrain = false;
            }
        }
    }
    dispersions.seed = seeded.world.seed;
    dispersions.terrain_seed = seeded.world.terrain_seed;
    return dispersions;
}

Settings settings_for_run(Settings settings, std::int64_t run) {
    const Settings drawn = read_dispersions(settings).draws(run);
    std::erase_if(settings, [](const Setting& setting) { return setting.key.starts_with(kDispersionsPrefix); });
    settings.insert(settings.end(), drawn.begin(), drawn.end());
    return settings;
}

}  // namespace lander
