import copy
import math

import numpy as np
import pytest

import lander


def sinking(seen):
    return {"throttle": 0.5 if seen["vy_mps"] < -1.5 else 0.1, "angle_rad": 0.02 * seen["vx_mps"],
            "signals": {"sink": -seen["vy_mps"]}}


def finished(simulator):
    while not simulator.ended:
        simulator.step(sinking(simulator.observation))
    return simulator


@pytest.mark.parametrize("scenario, settings", [
    ("dispersed", {"start.above_peak_m": 20}),
    ("inertial", {"start.above_peak_m": 20}),
    ("vertical", {"start.altitude_m": 20, "contact.model": "legs", "pilot.period_s": 0.037}),
    ("t1", {"limits.time_s": 2.05}),
])
def test_stepping_by_hand_is_flying_with_a_function(scenario, settings):
    simulator, flight = finished(lander.Simulator(scenario, settings)), lander.fly(scenario, sinking, settings)
    assert simulator.summary == flight.summary == simulator.flight().summary
    np.testing.assert_equal(simulator.flight().telemetry, flight.telemetry)


def test_a_restored_state_flies_on_the_same_with_its_sensors(program):
    simulator = lander.Simulator("inertial", {"start.above_peak_m": 20})
    for _ in range(10):
        simulator.step(throttle=0.3)
    snapshot, twin, seen = simulator.snapshot(), copy.deepcopy(simulator), simulator.observation
    assert seen["vy_mps"] != simulator.truth["vy_mps"]
    simulator.step(throttle=1, angle_rad=1)
    simulator.restore(snapshot)
    assert simulator.observation == seen == twin.observation
    program("replay", "--verify", simulator.flight().save("part.csv"))
    assert finished(simulator).truth == finished(twin).truth
    program("replay", "--verify", simulator.flight().save("whole.csv"))
    assert simulator.flight().telemetry["throttle"].max() <= 0.5


def test_a_burn_follows_the_rocket_equation():
    simulator = lander.Simulator(settings={"world.gravity_mps2": 0})
    for _ in range(100):
        seen = simulator.step(throttle=1)
    assert seen["vy_mps"] == pytest.approx(1700 * math.log(60532 / (60532 - 2000)))


def test_misuse_changes_nothing():
    simulator = lander.Simulator("vertical", {"start.altitude_m": 5})
    with pytest.raises(RuntimeError, match="nothing has been flown"):
        simulator.flight()
    with pytest.raises(lander.AnswerError, match="not finite"):
        simulator.step(throttle=math.nan)
    with pytest.raises(TypeError, match="snapshot"):
        simulator.restore({})
    assert simulator.observation["tick"] == 0
    with pytest.raises(RuntimeError, match="has ended"):
        finished(simulator).step(throttle=0)


def test_a_long_history_is_freed_without_overflowing_the_stack():
    simulator = lander.Simulator(settings={"world.gravity_mps2": 0, "pilot.period_s": 0.01})
    for _ in range(200_000):
        seen = simulator.step(throttle=0)
    del simulator
    assert seen["tick"] == 200_000
