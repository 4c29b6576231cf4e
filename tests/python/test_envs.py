import copy
import json
import subprocess
import sys
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import lander

SHORT = {"start.vy_mps": -25, "limits.time_s": 5}
# It lands on flat ground, from the observation alone.
POLICY = """
def unsquashed(value, scale):
    return scale * value / (1 - abs(value))

def policy(seen):
    height_m, vx_mps, vy_mps = -unsquashed(seen[3], 200), unsquashed(seen[6], 20), unsquashed(seen[7], 20)
    return [unsquashed(seen[14], 1) + 0.3 * (-1 - 0.1 * height_m - vy_mps), max(-0.4, min(0.06 * vx_mps, 0.4))]
"""


def finish(env, act, observation):
    while True:
        observation, _, terminated, truncated, info = env.step(act(observation))
        assert observation in env.observation_space
        if terminated or truncated:
            return terminated, truncated, info


@pytest.mark.parametrize("continuous", [True, False])
@pytest.mark.parametrize("name, options", [
    ("Landing", {}), ("Flat", {}), ("Attitude", {}), ("Scenario", {}), ("Scenario", {"scenario": "inertial"}),
    ("Scenario", {"scenario": "rendezvous"}), ("Scenario", {"scenario": "apollo11-mission"}),
])
def test_gymnasiums_checker_has_nothing_to_say(name, options, continuous):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        env = gymnasium.make(f"lander/{name}-v0", continuous=continuous, render_mode="rgb_array", **options)
        check_env(env.unwrapped)


def test_every_shipped_scenario_makes_an_environment_that_stays_in_its_spaces():
    for scenario in lander.scenarios():
        env = gymnasium.make("lander/Scenario-v0", scenario=scenario, settings={"limits.time_s": 5},
                             render_mode="rgb_array")
        env.action_space.seed(0)
        finish(env, lambda _: env.action_space.sample(), env.reset(seed=0)[0])
        assert env.render().shape == (400, 600, 3)


def test_an_episode_is_a_run_of_the_campaign_and_its_log_verifies(program):
    env = gymnasium.make("lander/Landing-v0", compare_fuel=True)
    first, second = env.reset(seed=11)[0], env.reset()[0]
    assert not np.array_equal(first, second)
    np.testing.assert_array_equal(env.reset(seed=11, options={"run": 1})[0], second)
    terminated, truncated, info = finish(env, lambda _: env.unwrapped.expert_action(), second)
    assert (terminated, truncated, info["outcome"], info["is_success"], info["run"]) == (True, False, "landed", True, 1)
    assert info["fuel_over_plan"] == pytest.approx(info["fuel_used_kg"] / info["planned_fuel_kg"] - 1)
    assert abs(info["fuel_over_plan"]) < 0.15
    flight = env.unwrapped.flight()
    assert all(flight.summary[key] == info[key] for key in ("outcome", "time_s", "fuel_used_kg", "score"))
    program("replay", "--verify", flight.save("a.csv"))
    assert flight.telemetry["x_m"][0] == lander.fly("learn-landing", seed=11, run=1).telemetry["x_m"][0]


def test_a_step_is_a_tenth_of_a_second_and_only_time_truncates():
    env = gymnasium.make("lander/Flat-v0", settings={"limits.time_s": 3})
    env.reset(seed=0)
    assert [env.step([1, 0])[2:4] for _ in range(30)] == [(False, False)] * 29 + [(False, True)]
    with pytest.raises(RuntimeError, match="reset"):
        env.step([1, 0])
    env = gymnasium.make("lander/Flat-v0", continuous=False)
    terminated, truncated, info = finish(env, lambda _: 0, env.reset(seed=0)[0])
    assert (terminated, truncated, info["outcome"]) == (True, False, "crashed")


def test_a_copy_of_an_environment_goes_its_own_way():
    env = gymnasium.make("lander/Landing-v0")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    ahead = env.step([1, 1])
    np.testing.assert_equal(twin.step([1, 1]), ahead)
    np.testing.assert_equal(twin.reset(), env.reset())


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("continuous", [True, False])
def test_the_native_vector_is_gymnasiums_own_over_single_environments(mode, continuous):
    options = {"num_envs": 40, "settings": SHORT, "continuous": continuous}
    ours = gymnasium.make_vec("lander/Landing-v0", threads=3, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec("lander/Landing-v0", vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode},
                                **options)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    np.testing.assert_equal(ours.reset(seed=3), theirs.reset(seed=3))
    ours.action_space.seed(0)
    endings = np.zeros(2)
    for _ in range(130):
        actions = ours.action_space.sample()
        *results, info = ours.step(actions)
        *expected, expected_info = theirs.step(actions)
        np.testing.assert_equal(results, expected)
        assert info.keys() == expected_info.keys()
        for key, value in info.items():
            np.testing.assert_equal(*[list(v) if key == "final_obs" else v for v in (value, expected_info[key])])
        endings += results[2].sum(), results[3].sum()
        if mode == AutoresetMode.DISABLED and (ended := results[2] | results[3]).any():
            np.testing.assert_equal(*[envs.reset(options={"reset_mask": ended}) for envs in (ours, theirs)])
    assert endings.all()


def test_the_vectors_experts_land_under_gymnasiums_wrappers():
    envs = gymnasium.make_vec("lander/Landing-v0", num_envs=32)
    recorded = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    recorded.reset(seed=list(range(100, 132)))
    outcomes = []
    while len(outcomes) < 64:
        info = recorded.step(envs.expert_actions())[4]
        outcomes += list(info["outcome"][info["_outcome"]]) if info else []
    assert set(outcomes) == {"landed"} and min(recorded.return_queue) > 10


@pytest.mark.parametrize("continuous, action, error, words", [
    (True, [0, np.nan], ValueError, "angle is nan"),
    (True, [np.inf, 0], ValueError, "throttle is inf"),
    (True, [0, 0, 0], ValueError, "shape"),
    (True, 1, ValueError, "shape"),
    (True, [None, None], TypeError, "real numbers"),
    (True, ["1", "0"], TypeError, "real numbers"),
    (False, 6, ValueError, "from 0 to 5"),
    (False, -1, ValueError, "from 0 to 5"),
    (False, 0.5, ValueError, "whole number"),
    (False, np.nan, ValueError, "whole number"),
])
def test_a_bad_action_is_refused_and_changes_nothing(continuous, action, error, words):
    good = [0, 0] if continuous else 0
    env = gymnasium.make("lander/Landing-v0", continuous=continuous).unwrapped
    envs = gymnasium.make_vec("lander/Landing-v0", num_envs=2, continuous=continuous)
    env.reset(seed=0)
    envs.reset(seed=0)
    with pytest.raises(error, match=words):
        env.step(action)
    with pytest.raises(error, match=words):
        envs.step([good, action] if np.shape(action) == np.shape(good) else [action, action])
    np.testing.assert_array_equal(env.step(good)[0], envs.step([good, good])[0][0])
    assert env.flight().summary["time_s"] == 0.1


def test_misuse_of_the_vector_is_refused():
    for options in ({"num_envs": 0}, {"threads": 0}, {"autoreset_mode": "never"}, {"render_mode": "ansi"},
                    {"skill": "dancing"}, {"settings": {"start.vx": 0}}):
        with pytest.raises(ValueError):
            gymnasium.make_vec("lander/Landing-v0", **options)
    with pytest.raises(lander.InputError, match="no time for a step"):
        gymnasium.make_vec("lander/Flat-v0", settings={"limits.time_s": 0.02}).reset()
    envs = gymnasium.make_vec("lander/Flat-v0", num_envs=2, settings={"limits.time_s": 0.1}, autoreset_mode="Disabled")
    with pytest.raises(RuntimeError, match="reset"):
        envs.step(np.zeros((2, 2)))
    for arguments in ({"seed": [1]}, {"seed": -1}, {"options": {"reset_mask": np.array([True, False])}},
                      {"options": {"reset_mask": [1, 0]}}, {"options": {"mask": None}}):
        with pytest.raises(ValueError):
            envs.reset(**arguments)
    envs.reset()
    with pytest.raises(lander.InputError, match="the experts here are"):
        envs.expert_actions("manual")
    envs.step(np.zeros((2, 2)))
    with pytest.raises(RuntimeError, match="lander 0 is over"):
        envs.step(np.zeros((2, 2)))
    envs.close()
    with pytest.raises(gymnasium.error.ClosedEnvironmentError):
        envs.reset()


@pytest.mark.parametrize("name, scenario, skill, continuous", [
    ("Flat", "learn-flat", "flying", True), ("Landing", "learn-landing", "flying", False),
    ("Attitude", "learn-attitude", "attitude", True), ("Scenario", "inertial", "flying", True),
])
def test_a_policy_sees_as_a_pilot_what_it_saw_in_training(name, scenario, skill, continuous):
    env = gymnasium.make(f"lander/{name}-v0", scenario=scenario, continuous=continuous)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(30)]
    trained = [env.reset(seed=4)[0]] + [env.step(action)[0] for action in actions[:-1]]
    flown = []
    pilot = lander.PolicyPilot(lambda seen: flown.append(seen) or actions[len(flown) - 1], skill)
    lander.fly(scenario, pilot, {"limits.time_s": 3}, seed=4, run=0)
    np.testing.assert_allclose(flown, trained, atol=1e-6)


def module(*arguments, status=0):
    result = subprocess.run([sys.executable, "-m", "lander", *arguments], capture_output=True, text=True, timeout=120)
    assert result.returncode == status, result.stderr
    return result


def test_one_command_ranks_a_policy_and_one_flies_it_in_the_program(program):
    Path("my policy.py").write_text(POLICY)
    table = module("rank", "my policy.py", "--env", "Flat-v0", "--runs", "10").stdout
    assert "my_policy" in table and "optimal" in table
    assert json.loads(Path("ranking/summary.json").read_text())["landed"] == 10
    Path("windowless").write_text('#!/bin/sh\nexec "$LANDER" run "$@"\n')
    Path("windowless").chmod(0o755)
    watched = module("watch", "my policy.py", "--env", "lander/Flat-v0", "--program", "./windowless",
                     "--seed", "1", "--run", "3", "--telemetry", "a.csv")
    assert "Landed" in watched.stdout
    here = lander.fly("learn-flat", lander.load_policy("my policy.py"), run=3)
    assert lander.read_log("a.csv").summary == here.summary


def test_a_bad_policy_file_gets_one_line():
    Path("empty.py").touch()
    Path("beside").mkdir()
    Path("beside/helper.py").write_text("ACTION = [0, 0, 0]")
    Path("beside/wide.py").write_text("from helper import ACTION\npolicy = lambda seen: ACTION")
    assert module("rank", "beside/wide.py", status=2).stderr.endswith("an action is 2 numbers, not 3\n")
    Path("model.zip").write_text("not a model")
    for arguments in (["rank", "empty.py"], ["rank", "model.zip"], ["rank", "missing.zip"],
                      ["watch", "empty.py", "--program", "./missing"]):
        assert len(module(*arguments, status=2).stderr.splitlines()) == 1
