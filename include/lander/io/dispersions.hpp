// A scenario's [dispersions] section, and what it draws for each run of a campaign.
#pragma once

#include <array>
#include <optional>

#include "lander/io/setting.hpp"

namespace lander {

inline constexpr std::int64_t kMostRuns = 1'000'000'000;

enum class Distribution { Uniform, Normal, LogUniform, Values };

struct Spread {
    std::string key;
    Distribution distribution = Distribution::Uniform;
    std::array<double, 2> figures{};  ///< Low and high, or mean and sigma.
    bool is_whole = false;
    std::vector<double> values{};  ///< Of a sweep, which are taken in turn.
};

/// A draw depends only on the seed, the run and the key, so adding a spread leaves the others' draws as they were.
/// Sweeps are the exception: run k takes the k-th combination of all their values, with the last sweep changing
/// fastest.
struct Dispersions {
    std::int64_t seed = 1;
    std::optional<std::int64_t> terrain_seed;
    bool new_terrain = false;
    std::vector<Spread> spreads;

    bool has_sweep() const;
    /// The run's own `world.seed`.
    std::int64_t seed_of(std::int64_t run) const;
    double draw(const Spread& spread, std::int64_t run) const;
    /// What turns the scenario into this run's.
    Settings draws(std::int64_t run) const;
    /// What read_dispersions would make this from, without the seeds.
    Settings settings() const;
};

/// An option that sets a key fixes it, and so ends an earlier spread of that key. Throws InputError.
Dispersions read_dispersions(const Settings& settings);

/// With the run's draws in place of the dispersions. Throws InputError.
Settings settings_for_run(Settings settings, std::int64_t run);

}  // namespace lander
