// The pilot `none`: the engine stays off, and the attitude control keeps the lander upright.
#include "lander/pilots/pilot.hpp"

namespace lander {
namespace {

class IdlePilot final : public Pilot {
public:
    IdlePilot() { status_.phase = Phase::Off; }
    std::string_view name() const override { return "none"; }
    Command command(const State& /*seen*/) override { return {}; }
};

}  // namespace

std::unique_ptr<Pilot> make_idle_pilot(const Scenario& /*briefing*/) {
    return std::make_unique<IdlePilot>();
}

}  // namespace lander
