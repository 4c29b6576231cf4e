// The user's own pilot: another program, in lockstep over its standard input and output. See docs/own-pilots.md.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "lander/pilots/pilot.hpp"
#include "lander/sim/ending.hpp"

namespace lander {

struct PilotProgram {
    std::string command;                  ///< For /bin/sh, or on Windows for cmd.exe.
    double timeout_s = 5;                 ///< For each answer; the first gets twice this, for starting up.
    bool shows_errors = true;             ///< Passes its standard error on to ours.
    std::function<bool()> should_stop{};  ///< Ends a wait early.
    std::optional<double> budget_s{};     ///< For all of a flight's answers together.
    bool is_debugged = false;             ///< It may take any time, and use the terminal.
};

/// Whether the pilot failed by passing its `timeout_s` or its `budget_s`.
bool was_too_slow(const Summary& summary);

/// The program starts at the first command, and is gone when the pilot fails or is destroyed.
std::unique_ptr<Pilot> make_external_pilot(PilotProgram program, const Scenario& scenario);

/// The other end: call it from `main` to make a program for --pilot-cmd out of any Pilot, which is then asked for a
/// command once every `pilot.period_s`. Returns the exit status.
int serve_pilot(const PilotMaker& make);

}  // namespace lander
