#!/usr/bin/env python3
"""Fires the thrusters itself, by a linear-quadratic regulator about each axis. example_pilot.py says where to point.

    build/lander run --pilot-cmd 'python3 assets/pilots/lqr_pilot.py' --set pilot.period_s=0.01
"""
import json
import math
import sys

from example_pilot import ExamplePilot, Json

AXES = [("pitch_rad", "pitch_rate_radps"), ("yaw_rad", "yaw_rate_radps"), ("angle_rad", "roll_rate_radps")]  # X, Y, Z


def lqr_gains(push_radps2: float, period_s: float, error_rad: float, rate_radps: float) -> tuple[float, float]:
    """The gains that make the sum of (e/error_rad)² + (w/rate_radps)² + level² least, from Riccati's recursion.

    In a period T a level u takes the error e to e + T·w + ½·α·T²·u, and the rate w to w + α·T·u.
    """
    b1, b2 = push_radps2 * period_s**2 / 2, push_radps2 * period_s
    p11 = p12 = p22 = k1 = k2 = 0.0
    for _ in range(round(20 / period_s)):  # 20 s is as good as for ever
        pb1, pb2 = p11 * b1 + p12 * b2, p12 * b1 + p22 * b2
        weight = 1 + b1 * pb1 + b2 * pb2
        k1, k2 = pb1 / weight, (pb1 * period_s + pb2) / weight
        p22 += 1 / rate_radps**2 + period_s * (2 * p12 + period_s * p11) - weight * k2 * k2
        p12 += period_s * p11 - weight * k1 * k2
        p11 += 1 / error_rad**2 - weight * k1 * k1
    return k1, k2


def main() -> None:
    briefing: Json = json.loads(sys.stdin.readline())
    guidance = ExamplePilot(briefing)
    vehicle, pilot = briefing["scenario"]["vehicle"], briefing["scenario"]["pilot"]
    # Bryson's rule: an error or a rate of this size costs as much as a thruster at full level.
    error_rad = math.radians(pilot["params"].get("error_deg", 8))
    rate_radps = math.radians(pilot["params"].get("rate_dps", 15))
    gains = [lqr_gains(vehicle["rcs_thrust_n"] * arm_m / inertia_kgm2, pilot["period_s"], error_rad, rate_radps)
             for arm_m, inertia_kgm2 in zip(vehicle["rcs_arm_m"], vehicle["inertia_kgm2"])]
    for line in sys.stdin:
        seen = json.loads(line)
        answer = guidance.command(seen)
        errors_rad = [math.remainder(seen[angle] - answer.get(angle, 0), math.tau) for angle, _ in AXES]
        answer["rcs"] = [-k1 * error - k2 * seen[rate] for (k1, k2), error, (_, rate) in zip(gains, errors_rad, AXES)]
        answer["signals"] = {"roll_error_deg": math.degrees(errors_rad[2]), "roll_demand": answer["rcs"][2]}
        answer["phase"] = "saturated" if abs(answer["rcs"][2]) > 1 else "linear"
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
