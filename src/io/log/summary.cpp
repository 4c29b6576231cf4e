#include "lander/io/summary.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lander/io/text.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

/// With as many decimals as it takes to show that the value is over its limit.
std::string over_limit(double value, double limit) {
    constexpr int kMostDecimals = 6;
    for (int decimals = 1;; ++decimals) {
        std::string text = fmt::format("{:.{}f}", std::abs(value), decimals);
        if (parse_number(text) > limit || decimals == kMostDecimals) return text;
    }
}

std::string phrase(CrashReason reason, const Summary& summary, const Limits& limits) {
    switch (reason) {
        case CrashReason::VerticalSpeed:
            return fmt::format("{} {} m/s, limit {:g}", summary.vy_mps < 0 ? "down" : "up",
                               over_limit(summary.vy_mps, limits.vertical_mps), limits.vertical_mps);
        case CrashReason::HorizontalSpeed:
            return fmt::format("sideways {} m/s, limit {:g}", over_limit(summary.vx_mps, limits.horizontal_mps),
                               limits.horizontal_mps);
        case CrashReason::Stroke:
            return fmt::format("a leg ran out of stroke, from {:.1f} m/s down", std::abs(summary.vy_mps));
        case CrashReason::DockingAngle: return fmt::format("the hatch was over {:g}° from the port", kDockingAngle_deg);
        case CrashReason::Tilt:
            if (summary.stroke_m) return "it tipped over";
            return fmt::format("tilted {}°, limit {:g}", over_limit(summary.tilt_deg, limits.tilt_deg),
                               limits.tilt_deg);
        case CrashReason::OffPad: return "both feet must be on one pad";
        case CrashReason::Hull: return "the hull hit the ground";
        case CrashReason::Collision: return "hit the other lander";
        case CrashReason::PadTaken: return "the other lander had taken that pad";
        case CrashReason::DockingSpeed:
            return fmt::format("met the target at {} m/s, limit {:g}",
                               over_limit(summary.target_speed_mps.value_or(0), kDockingSpeed_mps), kDockingSpeed_mps);
    }
    return {};
}

}  // namespace

std::string headline(const Summary& summary) {
    switch (summary.outcome) {
        case Outcome::Landed:
            if (summary.goal == Outcome::InOrbit) return "Landed without reaching orbit";
            if (summary.has_missed_goal) return "Landed without docking";
            if (!summary.pad) return "Landed off the pads";
            return fmt::format("Landed on pad {} ({}x)", summary.pad.value_or(0), summary.multiplier);
        case Outcome::Docked: return summary.has_missed_goal ? "Docked without landing" : "Docked";
        case Outcome::InOrbit: return summary.has_missed_goal ? "Aborted into orbit" : "In orbit";
        case Outcome::Crashed: return "Crashed";
        case Outcome::Timeout: return "Out of time";
        case Outcome::Aborted: return "Stopped in flight";
        case Outcome::PilotError: return "The pilot failed";
    }
    return {};
}

std::vector<std::string> reason_phrases(const Summary& summary, const Limits& limits) {
    std::vector<std::string> phrases;
    phrases.reserve(summary.reasons.size());
    for (const CrashReason reason : summary.reasons) phrases.push_back(phrase(reason, summary, limits));
    return phrases;
}

std::string describe(const Summary& summary, const Limits& limits) {
    std::string text = fmt::format("{} after {:.2f} s", headline(summary), summary.time_s);
    if (summary.outcome == Outcome::Landed) {
        text += fmt::format(": down {:.2f} m/s, sideways {:.2f} m/s, tilt {:.1f}°", std::abs(summary.vy_mps),
                            std::abs(summary.vx_mps), summary.tilt_deg);
        if (summary.stroke_m) text += fmt::format(", stroke {:.2f} m", *summary.stroke_m);
    } else if (summary.outcome == Outcome::InOrbit) {
        text += fmt::format(": {:.1f} by {:.1f} km", summary.periapsis_m.value_or(0) / 1000,
                            summary.apoapsis_m.value_or(0) / 1000);
    } else if (summary.outcome == Outcome::Docked) {
        text += fmt::format(" at {:.2f} m/s", summary.target_speed_mps.value_or(0));
    } else if (!summary.reasons.empty()) {
        text += ": " + joined(reason_phrases(summary, limits), "; ");
    }
    text += fmt::format(".\nFuel used {:.1f} kg, {:.1f}% left. Score {}.\n", summary.fuel_used_kg,
                        100 * summary.fuel_fraction, summary.score);
    if (!summary.pilot_trouble.empty()) {
        text += (summary.outcome == Outcome::PilotError ? "Cause: " : "Autopilot: ") + summary.pilot_trouble + ".\n";
    }
    return text;
}

}  // namespace lander
