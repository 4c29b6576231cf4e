#include "lander/flight/duel.hpp"

#include <algorithm>
#include <utility>

#include "io/base/overwriting.hpp"
#include "io/log/log_pair.hpp"
#include "lander/pilots/aim.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/collision.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

constexpr double kStartOffset_radii = 4;  // to each side, so that both can lean without touching

Scenario duel_start(Scenario scenario, std::size_t player) {
    const double radius_m = outline_radius_m(scenario.vehicle);
    const double offset_m = kStartOffset_radii * radius_m;
    Start& start = scenario.start;
    const double ground_m =
        scenario.terrain->highest_m(start.x_m - offset_m - radius_m, start.x_m + offset_m + radius_m);
    start.height_m = std::max(initial_state(scenario).position_m.y, ground_m + 2 * radius_m);
    start.datum = HeightDatum::Zero;
    start.x_m = wrap_positive(start.x_m + (player == 0 ? -offset_m : offset_m), scenario.terrain->width_m());
    return scenario;
}

Logging duel_logging(Logging logging, std::size_t player) {
    if (!logging.target) return logging;
    LogTarget& target = *logging.target;
    // A device cannot be made into two. And the user did not name the two files, so they must be ours to replace.
    if (is_stream(target.path) ||
        (!target.keep_earlier && !is_free_or_ours(log_of_player(target.path, player), is_own_log))) {
        target = LogTarget{};
    }
    target.path = log_of_player(target.path, player);
    return logging;
}

bool is_in_one_piece(const Flight& flight) {
    const std::optional<Summary>& summary = flight.summary();
    return !summary || summary->outcome == Outcome::Landed;
}

}  // namespace

Duel::Duel(const Scenario& scenario, std::array<PilotMaker, 2> makers, const Logging& logging)
    : makers_(std::move(makers)) {
    for (std::size_t player = 0; player < 2; ++player) {
        const Scenario own = duel_start(scenario, player);
        flights_[player] =
            std::make_unique<Flight>(own, pilot_for(own, makers_[player]), duel_logging(logging, player));
    }
}

void Duel::tick() {
    const std::array before{flight(0).state(), flight(1).state()};
    for (const std::unique_ptr<Flight>& each : flights_) each->tick();
    if (is_in_one_piece(flight(0)) && is_in_one_piece(flight(1)) &&
        landers_touch(flight(0).scenario(), {before[0], flight(0).state()}, {before[1], flight(1).state()})) {
        for (const std::unique_ptr<Flight>& each : flights_) each->collide();
    }
    for (std::size_t player = 0; player < 2; ++player) {
        if (const std::optional<int> taken = pad_taken_by(1 - player)) {
            flight(player).close_pad(*taken);
            give_way(player, *taken);
        }
    }
    // Of two autopilots that choose one pad, the second looks for another.
    if (const std::optional<int> claimed = flight(0).pilot().status().target_pad; claimed && !flight(0).ended()) {
        give_way(1, *claimed);
    }
}

void Duel::give_way(std::size_t player, int pad) {
    Flight& own = flight(player);
    if (own.ended() || own.pilot().status().target_pad != pad || std::exchange(avoided_pads_[player], pad) == pad) {
        return;
    }
    Scenario diverted = briefing_of(own.scenario());
    const Terrain& terrain = *diverted.terrain;
    std::vector<Aim> aims = aims_on_pads(diverted, own.state());
    std::erase_if(aims, [&](const Aim& aim) { return aim.pad == pad; });
    // On its own side if it can, so that the two paths do not cross.
    const double side = terrain.offset_m(flight(1 - player).state().position_m.x, own.state().position_m.x);
    const auto crosses = [&](const Aim& aim) {
        return terrain.offset_m(terrain.pad(pad).center_m(), aim.x_m) * side < 0;
    };
    if (!std::all_of(aims.begin(), aims.end(), crosses)) std::erase_if(aims, crosses);
    if (const std::optional<Aim> aim = quickest_hop(diverted, own.state(), aims)) {
        diverted.pilot.pad = aim->pad;
        own.hand_over(pilot_for(diverted, makers_[player]));
    }
}

void Duel::stop() {
    for (const std::unique_ptr<Flight>& each : flights_) each->stop();
}

std::optional<int> Duel::pad_taken_by(std::size_t player) const {
    const std::optional<Summary>& summary = flight(player).summary();
    if (!summary || summary->outcome != Outcome::Landed || !summary->pad) return std::nullopt;
    const Terrain& terrain = *flight(player).scenario().terrain;
    return terrain.is_endless(terrain.pad(*summary->pad)) ? std::nullopt : summary->pad;
}

std::optional<std::size_t> Duel::winner() const {
    const std::optional<Summary>& first = flight(0).summary();
    const std::optional<Summary>& second = flight(1).summary();
    if (!first || !second || first->score == second->score) return std::nullopt;
    return first->score > second->score ? 0 : 1;
}

}  // namespace lander
