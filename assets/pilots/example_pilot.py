#!/usr/bin/env python3
"""A small pilot that lands: it stays above the peaks until it is over a pad, and then comes straight down.

    build/lander run --pilot-cmd 'python3 assets/pilots/example_pilot.py'
"""
import json
import math
import sys
from typing import Any

Json = dict[str, Any]

SIDEWAYS_MPS2 = 0.9  # the braking that it plans on
UPWARD_MPS2 = 1.5
CLEARANCE_M = 20.0


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def closing_speed_mps(gap_m: float, gain_ps: float, braking_mps2: float) -> float:
    """In proportion to a small gap, and never more than the braking can stop."""
    return math.copysign(min(gain_ps * abs(gap_m), math.sqrt(2 * braking_mps2 * abs(gap_m))), gap_m)


class ExamplePilot:
    def __init__(self, briefing: Json) -> None:
        self.scenario: Json = briefing["scenario"]
        self.terrain: Json = briefing["terrain"]
        self.peak_m: float = max(point[1] for point in self.terrain["points"])
        self.pad: int | None = self.scenario["pilot"]["pad"]

    def gap_m(self, pad: int, x_m: float) -> float:
        """To the nearest place that is well inside the pad, the short way round the world."""
        left_m, right_m = self.terrain["pads"][pad]["left_m"], self.terrain["pads"][pad]["right_m"]
        gap_m = math.remainder((left_m + right_m) / 2 - x_m, self.terrain["width_m"])
        spare_m = max(0.0, (right_m - left_m) / 2 - self.scenario["vehicle"]["foot_span_m"])
        return gap_m - clamp(gap_m, -spare_m, spare_m)

    def command(self, seen: Json) -> Json:
        vehicle, gravity_mps2 = self.scenario["vehicle"], self.scenario["world"]["gravity_mps2"]
        x_m, vx_mps = seen["x_m"], seen["vx_mps"]
        if not self.terrain["pads"]:
            return {"throttle": 0, "trouble": "there is no pad"}
        if self.pad is None:
            stop_m = x_m + vx_mps * (3 + abs(vx_mps) / (2 * SIDEWAYS_MPS2))
            self.pad = min(range(len(self.terrain["pads"])), key=lambda pad: abs(self.gap_m(pad, stop_m)))

        # Where to be, then how fast to get there...
        gap_m = self.gap_m(self.pad, x_m)
        feet_m = seen["y_m"] - vehicle["center_height_m"]
        height_m = feet_m - self.terrain["pads"][self.pad]["y_m"]
        goal_vx_mps = closing_speed_mps(gap_m, 0.2, SIDEWAYS_MPS2)
        if abs(gap_m) < vehicle["foot_span_m"] and abs(vx_mps) < 2:
            goal_vy_mps = -0.8 - closing_speed_mps(max(height_m - 2, 0), 0.3, UPWARD_MPS2)
        else:
            goal_vy_mps = closing_speed_mps(self.peak_m + CLEARANCE_M - feet_m, 0.3, UPWARD_MPS2)

        # ...then the push that gives that speed. Some lift is kept, since only thrust can steer.
        right_mps2 = 0.6 * (goal_vx_mps - vx_mps)
        up_mps2 = max(gravity_mps2 + 1.2 * (goal_vy_mps - seen["vy_mps"]), 0.7 * gravity_mps2)
        most_lean_rad = clamp(0.03 * (height_m - 2), 0.05, 0.9)
        full_mps2 = vehicle["burn_rate_kgps"] * vehicle["exhaust_mps"] / seen["mass_kg"]
        return {
            "throttle": clamp(up_mps2 / (full_mps2 * max(math.cos(seen["angle_rad"]), 0.3)), 0, 1),
            "angle_rad": clamp(math.atan2(-right_mps2, up_mps2), -most_lean_rad, most_lean_rad),
            "pad": self.pad,
        }


def main() -> None:
    pilot = ExamplePilot(json.loads(sys.stdin.readline()))
    for line in sys.stdin:
        print(json.dumps(pilot.command(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
