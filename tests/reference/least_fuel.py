#!/usr/bin/env python3
"""The least fuel on which the eight course cases can be landed, solved with IPOPT.

These are the figures that the `optimal` autopilot is measured against. Nothing here uses the project's planner or its
simulator: only its vehicle, scenario and terrain files. The tests do not run it. It needs casadi, which brings IPOPT:

    micromamba create -p /tmp/casadi -c conda-forge casadi
    micromamba run -p /tmp/casadi python tests/reference/least_fuel.py

The model is a rigid body in the plane, over flat gravity:

    vx' = -(thrust / mass) sin(angle)        angle' = rate
    vy' = (thrust / mass) cos(angle) - g     rate' = torque / inertia
    mass' = -(the engine's flow + the thrusters' flow)

- The engine gives any thrust from none to full, at once, and keeps no margin.
- Two opposed thrusters give the torque, and each burns its thrust / its exhaust speed. The inertia falls with the mass.
  The rate stays within the vehicle's limit.
- It starts upright and not turning, with a full tank and its feet 500 m over the ground.
- It ends on the pad's centre, upright and not turning, at 0.5 m/s straight down. The time is free.
- The terrain is left out of the problem, which could only lower the answer. Each path is then checked against it,
  and the exit status is 1 if any part of the lander touches before the landing.
- With a glide slope, the lander's centre stays that far above the horizontal, seen from where it ends. --glide-slope
  gives the course one, and leaves out any case that starts under it.
- The world wraps, so the pad is taken where it first comes up in the direction of the start's speed.

No slope changes a course case, whose path is lowest at its start. So two more cases turn back for a pad behind them,
under a slope that they have to keep to.

The flight is cut into equal intervals, each with constant controls and one Runge-Kutta step (direct multiple
shooting). The controls can switch only between intervals, so the answer is a little high, and falls as --intervals
grows. IPOPT finds a local optimum, and does not prove that there is no better one.
"""
import argparse
import math
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import casadi
import numpy

ROOT = Path(__file__).resolve().parents[2]

# The defaults of a scenario, which the course cases do not change.
GRAVITY_MPS2 = 1.62
START_ALTITUDE_M = 500.0
TOUCHDOWN_MPS = 0.5

# Scenario, pad, and the least fuel in kg that docs/measurements.md gives.
CASES = [("t1", 1, 2534), ("t2", 1, 2285), ("t3", 2, 2154), ("t4", 2, 2470),
         ("t5", 0, 2121), ("t6", 4, 2190), ("t3-hard", 3, 2847), ("t4-hard", 1, 2855)]
# The same for those that turn back.
TURNING_CASES = [("t1", 0, 3246), ("t2", 0, 3149)]
TURNING_SLOPE_DEG = 70.0

# The rows of a state, and the usual size of each. IPOPT is given the ratios, as it does best with numbers near 1.
X, Y, VX, VY, ANGLE, RATE, BURNT = range(7)
USUAL_STATE = [300.0, 300.0, 30.0, 30.0, 1.0, 0.4, 2000.0]
USUAL_TIME_S = 30.0

Ends = tuple[float, float, float, float]  # the start's x and y, and the goal's


@dataclass(frozen=True)
class Vehicle:
    mass_kg: float
    flow_kgps: float
    thrust_n: float
    inertia_kgm2: float
    torque_nm: float
    thruster_flow_kgps: float
    turn_rate_radps: float
    half_span_m: float
    center_height_m: float


@dataclass(frozen=True)
class Terrain:
    width_m: float
    start_x_m: float
    xs_m: list[float]
    ys_m: list[float]
    pad_centers_m: list[float]

    def height_m(self, x_m: Any) -> Any:
        """At one x, or at an array of them."""
        return numpy.interp(x_m, self.xs_m, self.ys_m, period=self.width_m)


@dataclass(frozen=True)
class Landing:
    time_s: float
    states: Any  # an array with a column for each end of an interval


def read_toml(path: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / path).read_text(encoding="utf-8"))


def read_vehicle() -> Vehicle:
    keys = read_toml("assets/vehicles/classic.toml")["vehicle"]
    roll = 2  # the axis that it turns about in the plane
    return Vehicle(
        mass_kg=keys["dry_mass_kg"] + keys["fuel_kg"],
        flow_kgps=keys["burn_rate_kgps"],
        thrust_n=keys["burn_rate_kgps"] * keys["exhaust_mps"],
        inertia_kgm2=keys["inertia_kgm2"][roll],
        torque_nm=keys["rcs_thrust_n"] * keys["rcs_arm_m"][roll],
        thruster_flow_kgps=keys["rcs_thrust_n"] / keys["rcs_exhaust_mps"],
        turn_rate_radps=keys["turn_rate_radps"],
        half_span_m=keys["foot_span_m"] / 2,
        center_height_m=keys["center_height_m"],
    )


def read_terrain(name: str) -> Terrain:
    """Reads as much of the format as the course's terrains use: `key value`, `x y`, and `x y multiplier` for a pad."""
    lines = (ROOT / "terrains" / f"{name}.ter").read_text(encoding="utf-8").splitlines()
    rows = [words for line in lines if (words := line.partition("#")[0].split())]
    keys = {row[0]: row[1] for row in rows if row[0][0].isalpha()}
    points = [[float(word) for word in row] for row in rows if row[0] not in keys]
    return Terrain(
        width_m=float(keys["width"]),
        start_x_m=float(keys["start_x"]),
        xs_m=[point[0] for point in points],
        ys_m=[point[1] for point in points],
        pad_centers_m=[(left[0] + right[0]) / 2 for left, right in zip(points, points[1:]) if len(left) == 3],
    )


def one_step(vehicle: Vehicle) -> Any:
    """The function (state, controls, seconds) -> state. The controls are the engine and two thrusters, from 0 to 1."""
    state, controls, step_s = casadi.SX.sym("state", 7), casadi.SX.sym("controls", 3), casadi.SX.sym("step_s")
    throttle, left, right = casadi.vertsplit(controls)

    def rates(at: Any) -> Any:
        mass_kg = vehicle.mass_kg - at[BURNT]
        push_mps2 = throttle * vehicle.thrust_n / mass_kg
        inertia_kgm2 = vehicle.inertia_kgm2 * mass_kg / vehicle.mass_kg
        return casadi.vertcat(
            at[VX], at[VY],
            -push_mps2 * casadi.sin(at[ANGLE]), push_mps2 * casadi.cos(at[ANGLE]) - GRAVITY_MPS2,
            at[RATE], (right - left) * vehicle.torque_nm / inertia_kgm2,
            throttle * vehicle.flow_kgps + (left + right) * vehicle.thruster_flow_kgps)

    k1 = rates(state)
    k2 = rates(state + step_s / 2 * k1)
    k3 = rates(state + step_s / 2 * k2)
    k4 = rates(state + step_s * k3)
    return casadi.Function("step", [state, controls, step_s], [state + step_s / 6 * (k1 + 2 * k2 + 2 * k3 + k4)])


def ends_m(vehicle: Vehicle, terrain: Terrain, way: float, pad: int) -> Ends:
    """The pad is taken where it first comes up in the direction of the sign of `way`."""
    start_x_m = terrain.start_x_m
    goal_x_m = start_x_m + (terrain.pad_centers_m[pad] - start_x_m) % math.copysign(terrain.width_m, way)
    start_y_m = terrain.height_m(start_x_m) + START_ALTITUDE_M + vehicle.center_height_m
    goal_y_m = terrain.height_m(goal_x_m) + vehicle.center_height_m
    return start_x_m, start_y_m, goal_x_m, goal_y_m


def least_fuel_landing(vehicle: Vehicle, ends: Ends, vx_mps: float, slope_deg: float, intervals: int) -> Landing:
    """Raises RuntimeError if IPOPT does not converge."""
    start_x_m, start_y_m, goal_x_m, goal_y_m = ends
    usual = numpy.array(USUAL_STATE)
    start = numpy.array([start_x_m, start_y_m, vx_mps, 0, 0, 0, 0]) / usual
    end = numpy.array([goal_x_m, goal_y_m, 0, -TOUCHDOWN_MPS, 0, 0, 0]) / usual

    problem = casadi.Opti()
    scaled = problem.variable(7, intervals + 1)
    controls = problem.variable(3, intervals)
    scaled_time = problem.variable()
    states = casadi.diag(usual) @ scaled
    stepped = one_step(vehicle).map(intervals)(states[:, :-1], controls, scaled_time * USUAL_TIME_S / intervals)

    problem.minimize(scaled[BURNT, -1])
    problem.subject_to(scaled[:, 1:] == casadi.diag(1 / usual) @ stepped)
    problem.subject_to(scaled[:, 0] == start)
    problem.subject_to(scaled[:BURNT, -1] == end[:BURNT])
    problem.subject_to(problem.bounded(0, casadi.vec(controls), 1))
    problem.subject_to(problem.bounded(-vehicle.turn_rate_radps, states[RATE, :], vehicle.turn_rate_radps))
    problem.subject_to(scaled_time >= 0)
    if slope_deg > 0:
        rise = math.tan(math.radians(slope_deg)) * (states[X, 1:-1] - goal_x_m) / usual[Y]
        for side in (1, -1):
            problem.subject_to(scaled[Y, 1:-1] - end[Y] >= side * rise)

    # The first guess knows nothing: a straight line, upright, at half throttle.
    problem.set_initial(scaled, numpy.linspace(start, end, intervals + 1).T)
    problem.set_initial(controls[0, :], 0.5)
    problem.set_initial(scaled_time, 1)
    problem.solver("ipopt", {"print_time": False}, {"print_level": 0, "sb": "yes", "tol": 1e-9})
    solution = problem.solve()
    return Landing(solution.value(scaled_time) * USUAL_TIME_S, solution.value(states))


def clears_terrain(vehicle: Vehicle, terrain: Terrain, landing: Landing) -> bool:
    """Samples the edge of the box that holds the lander, every hundredth of a second until just before touchdown."""
    times_s = numpy.arange(0, landing.time_s - 0.01, 0.01)
    knots_s = numpy.linspace(0, landing.time_s, landing.states.shape[1])
    x_m, y_m, angle = (numpy.interp(times_s, knots_s, landing.states[row]) for row in (X, Y, ANGLE))
    # As complex numbers, so that a product is a rotation.
    s, h = vehicle.half_span_m, vehicle.center_height_m
    corners = numpy.array([complex(-s, -h), complex(s, -h), complex(s, h), complex(-s, h)])
    edge = numpy.linspace(corners, numpy.roll(corners, 1), 20).reshape(-1, 1)
    points = x_m + 1j * y_m + edge * numpy.exp(1j * angle)
    return bool(numpy.all(points.imag > terrain.height_m(points.real)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--intervals", type=int, default=200, help="of each flight (default: %(default)s)")
    parser.add_argument("--glide-slope", type=float, default=0, metavar="DEGREES",
                        help="for the course (default: none)")
    options = parser.parse_args()
    vehicle = read_vehicle()
    all_clear = True
    print("case     pad  slope  fuel kg  time s  published kg  difference  clears terrain")
    cases = [(*case, 1, options.glide_slope) for case in CASES]
    cases += [(*case, -1, TURNING_SLOPE_DEG) for case in TURNING_CASES]
    for name, pad, published_kg, way, slope_deg in cases:
        scenario = read_toml(f"assets/scenarios/{name}.toml")
        terrain = read_terrain(scenario["world"]["terrain"])
        vx_mps = scenario["start"]["vx_mps"]
        start_x_m, start_y_m, goal_x_m, goal_y_m = ends = ends_m(vehicle, terrain, way * vx_mps, pad)
        if slope_deg > math.degrees(math.atan2(start_y_m - goal_y_m, abs(start_x_m - goal_x_m))):
            continue
        landing = least_fuel_landing(vehicle, ends, vx_mps, slope_deg, options.intervals)
        fuel_kg = landing.states[BURNT, -1]
        is_clear = clears_terrain(vehicle, terrain, landing)
        all_clear = all_clear and is_clear
        print(f"{name:8} {pad:3} {slope_deg:6g} {fuel_kg:8.1f} {landing.time_s:7.2f} {published_kg:13} "
              f"{fuel_kg / published_kg - 1:+11.3%}  {'yes' if is_clear else 'NO'}", flush=True)
    if not all_clear:
        print("A path goes through the terrain, so its fuel is only a lower bound.", file=sys.stderr)
    return 0 if all_clear else 1


if __name__ == "__main__":
    sys.exit(main())
