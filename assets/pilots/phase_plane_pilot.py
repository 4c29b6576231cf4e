#!/usr/bin/env python3
"""Switches the thrusters on and off itself, by a phase-plane law. example_pilot.py says where to point.

    build/lander run --pilot-cmd 'python3 assets/pilots/phase_plane_pilot.py' --set pilot.period_s=0.01 \\
        --set attitude.thrusters=on_off
"""
import json
import math
import sys

from example_pilot import ExamplePilot, Json

AXES = [("pitch_rad", "pitch_rate_radps"), ("yaw_rad", "yaw_rate_radps"), ("angle_rad", "roll_rate_radps")]  # X, Y, Z
GENTLE_SHARE = 0.3  # of a jet's push: it turns back at the rate from which this much would stop it


def jet(error_rad: float, rate_radps: float, push_radps2: float, deadband_rad: float) -> int:
    """-1, 0 or 1. A push α stops a rate w after a further w²/2α."""
    if rate_radps < 0:
        return -jet(-error_rad, -rate_radps, push_radps2, deadband_rad)
    if error_rad + rate_radps**2 / (2 * push_radps2) > deadband_rad:
        return -1
    return 1 if error_rad + rate_radps**2 / (2 * GENTLE_SHARE * push_radps2) < -deadband_rad else 0


def main() -> None:
    briefing: Json = json.loads(sys.stdin.readline())
    guidance = ExamplePilot(briefing)
    vehicle, pilot = briefing["scenario"]["vehicle"], briefing["scenario"]["pilot"]
    deadband_rad = math.radians(pilot["params"].get("deadband_deg", 0.5))
    pushes_radps2 = [vehicle["rcs_thrust_n"] * arm_m / inertia_kgm2
                     for arm_m, inertia_kgm2 in zip(vehicle["rcs_arm_m"], vehicle["inertia_kgm2"])]
    for line in sys.stdin:
        seen = json.loads(line)
        answer = guidance.command(seen)
        errors_rad = [math.remainder(seen[angle] - answer.get(angle, 0), math.tau) for angle, _ in AXES]
        lightness = (vehicle["dry_mass_kg"] + vehicle["fuel_kg"]) / seen["mass_kg"]  # the inertia falls with the mass
        answer["rcs"] = [jet(error, seen[rate], lightness * push, deadband_rad)
                         for error, (_, rate), push in zip(errors_rad, AXES, pushes_radps2)]
        answer["signals"] = {"roll_error_deg": math.degrees(errors_rad[2])}
        answer["phase"] = "slewing" if abs(errors_rad[2]) > 4 * deadband_rad else "holding"
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
