// Flying Apollo's descent: the choice of site and program, the time to ignite, and redesignation.
#pragma once

#include "lander/pilots/pilot.hpp"
#include "pilots/apollo/descent_guidance.hpp"

namespace lander {

class PoweredDescent {
public:
    /// To this pad, or else the nearest that serves. None if Apollo's targets do not suit the lander or where it is.
    static std::optional<PoweredDescent> begin(const Scenario& model, const State& state, std::optional<int> pad);

    /// Call it a few times a second. None if it turns out, on nearing the site from orbit, that the targets do not
    /// suit.
    std::optional<Command> command(const Scenario& model, const State& state, PilotStatus& status);

    /// A click turns the line of sight to the site by half a degree. Only P64 takes them, and not in its last seconds.
    bool redesignate(const Scenario& model, const State& state, int clicks);

private:
    enum class Engine { Off, Trimming, Guided };

    PoweredDescent(SiteFrame frame, DescentProgram program, Engine engine, const State& state, int pad)
        : frame_(std::move(frame)), guidance_(program), engine_(engine), guided_s_(state.time_s), pad_(pad) {}

    SiteFrame frame_;
    DescentGuidance guidance_;
    Engine engine_;
    double guided_s_;
    std::optional<int> pad_;
};

}  // namespace lander
