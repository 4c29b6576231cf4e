"""A policy that was trained in an environment, as a pilot for flights, campaigns and the window."""
import json
import runpy
import shlex
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._settings import FileName, file_name
from ._tasks import Skill, action_numbers, native_skill

Policy = Callable[[NDArray[np.float32]], Any]

# By the module of a model's policy. A2C's is PPO's, and DDPG's is TD3's.
ALGORITHMS = {"common": "PPO", "dqn": "DQN", "sac": "SAC", "td3": "TD3"}


class PolicyPilot:
    """`policy` takes an environment's observation and gives its action. One whole number is a discrete action.

    It may also be a Stable-Baselines3 model, which then acts deterministically.
    """

    def __init__(self, policy: Any, skill: Skill = "flying", name: str = "policy") -> None:
        if not hasattr(policy, "predict") and not callable(policy):
            raise TypeError(f"a policy is a function or has a predict method, and {policy!r} is neither")
        self.policy: Policy = policy
        if hasattr(policy, "predict"):
            self.policy = lambda observation: policy.predict(observation, deterministic=True)[0]
        self.name = name
        self.command: str | None = None
        """For --pilot-cmd, if it came from a file."""
        self._skill = native_skill(skill)

    def start(self, briefing: str) -> Callable[[dict[str, Any]], str]:
        """For one flight: a function that answers each observation, in JSON."""
        interpreter = _native.Interpreter(briefing, self._skill)

        def answer(observation: dict[str, Any]) -> str:
            action = action_numbers(self.policy(interpreter.observe(json.dumps(observation))))
            return interpreter.answer(action, action.size == 1)

        return answer


def _model_in(path: Path) -> Any:
    try:
        with zipfile.ZipFile(path) as archive:
            package, module = json.loads(archive.read("data"))["policy_class"]["__module__"].split(".")[:2]
        algorithm = {"stable_baselines3": ALGORITHMS}[package][module]
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError):
        raise _native.InputError(f"{path}: it is neither a .py file nor a model of Stable-Baselines3's own") from None
    import stable_baselines3
    return getattr(stable_baselines3, algorithm).load(path, device="cpu")


def _policy_in_script(path: Path) -> Any:
    folder = str(path.absolute().parent)
    sys.path.insert(0, folder)  # as for any script, so that it can import its neighbours
    try:
        policy = runpy.run_path(str(path)).get("policy")
    finally:
        sys.path.remove(folder)
    if not callable(policy) and not hasattr(policy, "predict"):
        raise _native.InputError(f"{path}: it does not define policy(observation)")
    return policy


def command_to_serve(path: FileName, skill: Skill) -> str:
    return shlex.join([sys.executable, "-m", "lander", "pilot", str(Path(path).absolute()),
                       *(["--env", "Attitude-v0"] if skill == "attitude" else [])])


def policy_file(path: FileName) -> Path:
    file = Path(file_name("path", path))
    if not file.is_file():
        raise _native.InputError(f"{file}: no such file")
    return file


def load_policy(path: FileName, skill: Skill = "flying") -> PolicyPilot:
    """From a Stable-Baselines3 .zip, or a .py file that defines `policy`. Loading either runs its code."""
    file = policy_file(path)
    policy = _policy_in_script(file) if file.suffix == ".py" else _model_in(file)
    pilot = PolicyPilot(policy, skill, file.stem)
    pilot.command = command_to_serve(file, skill)
    return pilot
