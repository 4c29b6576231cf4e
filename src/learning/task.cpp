#include "learning/task.hpp"

#include <fmt/core.h>

#include "io/scenario/resolve.hpp"
#include "lander/flight/campaign_flights.hpp"
#include "lander/sim/math.hpp"

namespace lander::learning {

Task load_task(const Settings& settings, Skill skill, bool is_discrete, const Warn& warn) {
    Task task{load_campaign(settings, warn), skill, is_discrete};
    const Scenario& scenario = task.campaign.scenario;
    if (skill == Skill::Attitude && scenario.attitude.model != AttitudeModel::Rcs)
        throw InputError(origin_of_last(settings, {"attitude.model"}), "thrusters need attitude.model = rcs");
    // A learner's seed changes the starts and the noise, and leaves alone a terrain that the scenario keeps.
    Dispersions& dispersions = task.campaign.dispersions;
    if (!dispersions.new_terrain) dispersions.terrain_seed = dispersions.terrain_seed.value_or(dispersions.seed);
    return task;
}

Scenario draw_scenario(const Task& task, Draw& draw) {
    constexpr int kMostTries = 1000;
    const Campaign& campaign = task.campaign;
    Dispersions dispersions = campaign.dispersions;
    dispersions.seed = draw.seed;
    for (int tries = 1;; ++tries, ++draw.run) {
        try {
            const Settings drawn = dispersions.draws(draw.run);
            Scenario scenario = resolve_scenario(campaign.scenario, *campaign.terrain_source, drawn);
            if (scenario.world.ticks_in(scenario.limits.time_s.value_or(1)) > 0) return scenario;
            throw InputError("limits.time_s", "it leaves no time for a step");
        } catch (const InputError& error) {
            if (tries == kMostTries)
                throw InputError("scenario",
                                 fmt::format("{} draws in a row are not valid; the last says {}", tries, error.what()));
        }
    }
}

Scales scales_of(const World& world) {
    return world.is_round() ? Scales{20'000, 500, kPi} : Scales{200, 20, kPi / 2};
}

}  // namespace lander::learning
