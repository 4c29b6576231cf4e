"""Checks logged flights against the laws of motion, with none of the simulator's code."""
import math
import unittest

from support.program import ProgramTest

THRUSTERS = ("rcs_left", "rcs_right", "rcs_front", "rcs_back", "rcs_yaw_left", "rcs_yaw_right")


def push_direction(row):
    in_plane = math.cos(row["pitch_rad"])
    return -math.sin(row["angle_rad"]) * in_plane, math.cos(row["angle_rad"]) * in_plane


def residuals(scenario, before, after):
    """How far one tick is from each law, by the trapezoid rule."""
    vehicle = scenario["vehicle"]
    step_s = after["time_s"] - before["time_s"]

    def rate(column):
        return (after[column] - before[column]) / step_s

    def mean(column):
        return (before[column] + after[column]) / 2

    push_x, push_y = ((a + b) / 2 * before["thrust_n"] / mean("mass_kg")
                      for a, b in zip(push_direction(before), push_direction(after)))
    ix, iy, iz = (each * mean("mass_kg") / (vehicle["dry_mass_kg"] + vehicle["fuel_kg"])
                  for each in vehicle["inertia_kgm2"])
    found = {
        "thrust, N": before["thrust_n"] - before["throttle"] * vehicle["burn_rate_kgps"] * vehicle["exhaust_mps"],
        "vx, m/s": rate("downrange_m") - mean("vx_mps"),
        "vy, m/s": rate("y_m") - mean("vy_mps"),
        "ax, m/s2": rate("vx_mps") - push_x,
        "ay, m/s2": rate("vy_mps") - push_y + scenario["world"]["gravity_mps2"],
    }
    if scenario["attitude"]["model"] == "ideal":
        turning_kgps = abs(rate("angle_rad")) * vehicle["turn_fuel_kgprad"]
    else:
        turning_kgps = sum(before[name] for name in THRUSTERS) * vehicle["rcs_thrust_n"] / vehicle["rcs_exhaust_mps"]
        gyroscopic_nm = (ix - iy) * mean("pitch_rate_radps") * mean("yaw_rate_radps")
        found["roll, rad/s2"] = rate("roll_rate_radps") - (before["torque_roll_nm"] + gyroscopic_nm) / iz
    found["flow, kg/s"] = rate("mass_kg") + before["flow_kgps"] + turning_kgps
    return found


class PhysicsTest(ProgramTest):
    def test_every_tick_obeys_the_laws_of_motion(self):
        flights = [("--scenario", name) for name in ("t1", "t2", "t3", "t4", "t5", "t6", "t3-hard", "t4-hard")]
        flights += [("--set", change) for change in ("attitude.model=ideal", "start.pitch_deg=50")]
        for flight in flights:
            self.lander("run", *flight, "--log-hz", "100", "--telemetry", "f.csv")
            scenario = self.record("f.json")["scenario"]
            rows = self.rows("f.csv")[:-1]  # the last tick may be too short to divide by
            self.assertGreater(len(rows), 2000)
            for before, after in zip(rows, rows[1:]):
                for law, residual in residuals(scenario, before, after).items():
                    self.assertLess(abs(residual), 1e-5, (flight, before["time_s"], law))


if __name__ == "__main__":
    unittest.main()
