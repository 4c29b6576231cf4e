#!/usr/bin/env python3
"""Trains PPO to land, saves it as ppo.zip, and flies it beside `optimal` on starts that it has not seen.

    python train_ppo.py [Flat-v0 | Landing-v0] [STEPS]
"""
import sys

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.logger import configure

import lander

task = sys.argv[1] if len(sys.argv) > 1 else "Flat-v0"
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000

torch.set_num_threads(1)  # the network is too small to gain from more
envs = make_vec_env(f"lander/{task}", n_envs=64, seed=0)
model = PPO("MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=5, gamma=0.995, seed=0,
            learning_rate=lambda share_left: 1e-3 * share_left, policy_kwargs={"log_std_init": -1})
model.set_logger(configure("ppo-log", ["stdout", "csv"]))
model.learn(steps, log_interval=5).save("ppo.zip")

scenario = {"Flat-v0": "learn-flat", "Landing-v0": "learn-landing"}[task]
print(lander.campaign(scenario, lander.load_policy("ppo.zip"), runs=1000, seed=1_000_000, compare="optimal").ranking())
