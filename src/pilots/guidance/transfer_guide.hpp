// Flying an orbital transfer: choosing one, correcting it on the way, and handing over near the target.
#pragma once

#include <optional>
#include <string>

#include "lander/pilots/handling.hpp"
#include "pilots/guidance/orbital_transfer.hpp"

namespace lander {

class TransferGuide {
public:
    /// False if there is none that the fuel allows. If none is in time, it takes one that is late.
    bool choose(const Scenario& model, const State& state);

    /// Brings the chosen one up to date, or failing that chooses again.
    bool update(const Scenario& model, const State& state);

    /// The change of velocity that is still wanted, if that is worth a pulse. `owed_mps` is what a lagging engine has
    /// yet to deliver.
    std::optional<glm::dvec2> correction_mps(const Scenario& model, const State& state, const glm::dvec2& owed_mps);

    /// When the transfer is next to be looked at.
    double next_look_s(const Handling& handling, const State& state) const;

    /// When it is over: early enough to turn round and brake.
    double hand_over_s(const Handling& handling) const;

    /// Why it does not expect to arrive in time; otherwise empty.
    std::string trouble(const Scenario& model, const State& state) const;

private:
    std::optional<OrbitalTransfer> transfer_;
    bool is_affordable_ = false;
    bool is_correcting_ = false;
};

}  // namespace lander
