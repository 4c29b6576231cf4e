"""The shipped learning tasks. Only `register` needs Gymnasium."""
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native

Skill = Literal["flying", "attitude"]

TASKS: dict[str, tuple[str | None, Skill]] = {
    "Landing-v0": ("learn-landing", "flying"),
    "Flat-v0": ("learn-flat", "flying"),
    "Attitude-v0": ("learn-attitude", "attitude"),
    "Scenario-v0": (None, "flying"),
}


def native_skill(skill: Skill) -> _native.Skill:
    if skill not in ("flying", "attitude"):
        raise _native.InputError(f"skill: must be 'flying' or 'attitude', not {skill!r}")
    return _native.Skill[skill]


def action_numbers(action: Any) -> NDArray[np.float64]:
    try:
        numbers = np.asarray(action)
    except ValueError:
        raise ValueError(f"an action must be numbers in a regular shape, not {action!r}") from None
    if numbers.dtype.kind not in "biuf":
        raise TypeError(f"an action is made of real numbers, not {action!r}")
    return numbers.astype(np.float64, order="C")


def register() -> None:
    import gymnasium
    for name, (scenario, skill) in TASKS.items():
        if f"lander/{name}" not in gymnasium.envs.registration.registry:
            gymnasium.register(f"lander/{name}", entry_point="lander.envs:LanderEnv",
                               vector_entry_point="lander.envs:LanderVectorEnv",
                               kwargs={"scenario": scenario, "skill": skill})
