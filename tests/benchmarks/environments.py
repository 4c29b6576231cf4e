"""Steps a second of the environments, beside Gymnasium's LunarLander-v3, and their memory. Resets are included.

It needs the Python package, Box2D for Gymnasium, and Linux.
"""
import os
import statistics
import time

import gymnasium
import numpy as np

import lander  # noqa: F401 (it registers the environments)

LANDERS = 1024
ROUNDS = 9


def resident_bytes():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def random_actions(env, count):
    env.action_space.seed(0)
    return [env.action_space.sample() for _ in range(count)]


def landing_actions(env, count):
    """The expert's. The same seed flies them again without it, so that landers come down to their pads."""
    env.reset(seed=0)
    actions = []
    for _ in range(count):
        actions.append(env.expert_actions())
        env.step(actions[-1])
    return actions


def single(name, count, **options):
    env = gymnasium.make(name, **options)
    actions = random_actions(env, count)

    def fly():
        env.reset(seed=0)
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return count

    return fly


def vector(actions, threads=1, **options):
    env = gymnasium.make_vec("lander/Landing-v0", num_envs=LANDERS, threads=threads, **options)
    if callable(actions):
        actions = actions(env, 1000)

    def fly():
        env.reset(seed=0)
        for action in actions:
            env.step(action)
        return len(actions) * LANDERS

    fly.actions = actions
    return fly


def measure_memory():
    gymnasium.make_vec("lander/Landing-v0", num_envs=1).reset()
    before = resident_bytes()
    env = gymnasium.make_vec("lander/Landing-v0", num_envs=LANDERS)
    actions = random_actions(env, 100)
    env.reset(seed=0)
    for millions in range(1, 11):
        for step in range(1000):
            env.step(actions[step % len(actions)])
        if millions in (1, 2, 5, 10):
            print(f"After {millions:2} million steps: {(resident_bytes() - before) / LANDERS / 1000:.2f} kB a lander")


def measure_speed():
    cores = os.sched_getaffinity(0)
    at_random, to_land = vector(random_actions), vector(landing_actions)
    cases = {"LunarLander-v3": (1, single("LunarLander-v3", 20_000)),
             "Single": (1, single("lander/Landing-v0", 200_000)),
             "Single, discrete": (1, single("lander/Landing-v0", 200_000, continuous=False)),
             "Vector": (1, at_random),
             "Vector, two threads": (2, vector(at_random.actions, threads=2)),
             "Vector, discrete": (1, vector(random_actions, continuous=False)),
             "Vector, landing": (1, to_land),
             "Vector, step_s = 0.01": (1, vector(at_random.actions, settings={"world.step_s": 0.01}))}
    rates = {name: [] for name in cases}
    for _ in range(ROUNDS):  # in turn, so that a busy moment slows them all alike
        for name, (threads, fly) in cases.items():
            os.sched_setaffinity(0, {min(cores)} if threads == 1 else cores)
            start = time.perf_counter()
            rates[name].append(fly() / (time.perf_counter() - start))
    median = {name: statistics.median(values) for name, values in rates.items()}
    for name, rate in median.items():
        print(f"{name:24}{rate:12,.0f} steps/s {rate / median['LunarLander-v3']:7.1f} times"
              f"   (spread {np.ptp(rates[name]) / rate:.0%})")
    print(f"Two threads give {median['Vector, two threads'] / median['Vector']:.2f} times one")


if __name__ == "__main__":
    measure_memory()
    measure_speed()
