"""Gymnasium environments. docs/learning.md has their observations, actions and rewards."""
import copy
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._flights import USUAL_LOG_HZ, Flight
from ._settings import MOST_RUNS, FileName, Settings, changes_of, request_for, whole_number
from ._tasks import Skill, action_numbers, native_skill

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

SEEDS = 2**63
MOST_LANDERS = 1_000_000
LANDERS_WORTH_A_THREAD = 128


class _Task:
    """What the single and the vector environment share. It never changes."""

    def __init__(self, scenario: FileName | None, settings: Settings | None, skill: Skill, continuous: bool,
                 compare_fuel: bool, render_mode: str | None) -> None:
        if render_mode not in (None, "rgb_array"):
            raise _native.InputError(f"render_mode: must be None or 'rgb_array', not {render_mode!r}")
        self.continuous = bool(continuous)
        self.native = _native.Task(request_for(scenario, changes_of(settings)), native_skill(skill), not continuous,
                                   bool(compare_fuel))
        self.observation_names = self.native.observation_names()
        self.action_names = self.native.action_names()
        self.action_shape = (len(self.action_names),) if continuous else ()

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Task":
        return self

    def observation_space(self) -> gymnasium.spaces.Box:
        return gymnasium.spaces.Box(-1, 1, (len(self.observation_names),), np.float32)

    def action_space(self) -> gymnasium.Space[Any]:
        if self.continuous:
            return gymnasium.spaces.Box(-1, 1, self.action_shape, np.float32)
        return gymnasium.spaces.Discrete(len(self.action_names))

    def as_actions(self, numbers: Any, shape: tuple[int, ...]) -> NDArray[Any]:
        return np.asarray(numbers).astype(np.float32 if self.continuous else np.int64).reshape(shape)


def _checked(action: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    numbers = action_numbers(action)
    if numbers.shape != shape:
        raise ValueError(f"the action's shape must be {shape}, not {numbers.shape}")
    return numbers


def _expert_name(pilot: str | None) -> str:
    if pilot is not None and not isinstance(pilot, str):
        raise TypeError(f"an expert is a built-in pilot's name, not {pilot!r}")
    return pilot or ""


def _only(known: str, options: Info | None) -> Any:
    for name in options or {}:
        if name != known:
            raise _native.InputError(f"options: {name!r} is unknown; the only one is {known!r}")
    return (options or {}).get(known)


class LanderEnv(gymnasium.Env[Observations, Any]):
    """One lander. After `reset(seed=S)`, episode K starts as run K of the scenario's campaign under --seed S."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}

    def __init__(self, scenario: FileName | None = None, settings: Settings | None = None, *, skill: Skill = "flying",
                 continuous: bool = True, compare_fuel: bool = False, render_mode: str | None = None) -> None:
        self._task = _Task(scenario, settings, skill, continuous, compare_fuel, render_mode)
        self.metadata = {**self.metadata, "render_fps": 1 / self._task.native.step_s()}
        self.render_mode = render_mode
        self.observation_space = self._task.observation_space()
        self.action_space = self._task.action_space()
        self.observation_names = list(self._task.observation_names)
        self.action_names = list(self._task.action_names)
        self._observation_size = len(self.observation_names)
        self._seed = 0
        self._episode: _native.Episode | None = None

    def _started(self) -> _native.Episode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("there is no episode yet; call reset first")
        return self._episode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observations, Info]:
        """`options={"run": K}` starts episode K of the seed."""
        asked = _only("run", options)
        run = None if asked is None else whole_number("run", asked, 0, MOST_RUNS - 1)
        super().reset(seed=seed)
        next_run = 0
        if seed is not None:
            self._seed = seed % SEEDS
        elif self._episode is None:
            self._seed = int(self.np_random.integers(SEEDS))
        else:
            next_run = self._episode.run() + 1
        self._episode = _native.Episode(self._task.native, self._seed, next_run if run is None else run)
        observation = np.empty(self._observation_size, np.float32)
        self._episode.observe(observation)
        return observation, {}

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        observation = np.empty(self._observation_size, np.float32)
        return observation, *self._started().step(_checked(action, self._task.action_shape), observation)

    def render(self) -> Any:
        return None if self.render_mode is None else self._started().picture()

    def expert_action(self, pilot: str | None = None) -> Any:
        """What a built-in pilot would do now; by default the scenario's. You need not take its advice."""
        numbers = self._started().expert_action(_expert_name(pilot))
        return self._task.as_actions(numbers, self._task.action_shape)[()]

    def flight(self, log_hz: float = USUAL_LOG_HZ) -> Flight:
        """The log of this episode so far."""
        return Flight(self._started().flight().log(log_hz))

    def __deepcopy__(self, memo: dict[int, Any]) -> "LanderEnv":
        twin = memo[id(self)] = copy.copy(self)
        vars(twin).update(copy.deepcopy({**vars(self), "_episode": None}, memo))
        twin._episode = None if self._episode is None else self._episode.copy()
        return twin


class LanderVectorEnv(gymnasium.vector.VectorEnv[Observations, NDArray[Any], NDArray[Any]]):
    """Many landers, stepped in C++. After `reset(seed=S)`, lander I is a LanderEnv that was given the seed S + I."""

    metadata = {**LanderEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, scenario: FileName | None = None, settings: Settings | None = None, *,
                 skill: Skill = "flying", continuous: bool = True, compare_fuel: bool = False,
                 render_mode: str | None = None, threads: int | None = None,
                 autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_LANDERS)
        if threads is None:
            threads = max(1, min(_native.usable_cores(), self.num_envs // LANDERS_WORTH_A_THREAD))
        self.threads = whole_number("threads", threads, 1, 1024)
        mode = AutoresetMode(autoreset_mode)
        self._task = _Task(scenario, settings, skill, continuous, compare_fuel, render_mode)
        self.metadata = {**self.metadata, "render_fps": 1 / self._task.native.step_s(), "autoreset_mode": mode}
        self.render_mode = render_mode
        self.single_observation_space = self._task.observation_space()
        self.single_action_space = self._task.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_names = list(self._task.observation_names)
        self.action_names = list(self._task.action_names)
        self._observations_shape = (self.num_envs, len(self.observation_names))
        self._actions_shape = (self.num_envs, *self._task.action_shape)
        self._has_seeds = False
        self._batch: _native.Batch | None = _native.Batch(self._task.native, self.num_envs, self.threads,
                                                          _native.Autoreset[mode.name])

    def _open(self) -> _native.Batch:
        if self._batch is None:
            raise gymnasium.error.ClosedEnvironmentError("the environment is closed")
        return self._batch

    def _seeds_from(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        given: Sequence[int | None]
        if seed is None:
            given = [None] * self.num_envs
        elif isinstance(seed, (Sequence, np.ndarray)):
            given = seed
        else:
            first = whole_number("seed", seed, 0, SEEDS**4)
            super().reset(seed=first)
            given = range(first, first + self.num_envs)
        if len(given) != self.num_envs:
            raise ValueError(f"seed: needs {self.num_envs} seeds, not {len(given)}")
        seeds = [None if one is None else whole_number("seed", one, 0, SEEDS**5) % SEEDS for one in given]
        if self._has_seeds:
            return seeds
        return [int(self.np_random.integers(SEEDS)) if one is None else one for one in seeds]

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: Info | None = None) -> tuple[Observations, Info]:
        """`options={"reset_mask": flags}` resets only some."""
        mask = _only("reset_mask", options)
        chosen = np.ones(self.num_envs, bool) if mask is None else np.ascontiguousarray(mask)
        if chosen.dtype != bool or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask: needs {self.num_envs} booleans, not {chosen.dtype} of shape {chosen.shape}")
        observations = np.empty(self._observations_shape, np.float32)
        self._open().reset(self._seeds_from(seed), chosen, observations)
        self._has_seeds = True
        return observations, {}

    def step(self, actions: Any) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Info]:
        observations = np.empty(self._observations_shape, np.float32)
        rewards = np.empty(self.num_envs)
        terminated, truncated = np.empty(self.num_envs, bool), np.empty(self.num_envs, bool)
        numbers = _checked(actions, self._actions_shape)
        endings = self._open().step(numbers, observations, rewards, terminated, truncated)
        info = self._info(endings, terminated | truncated) if endings else {}
        return observations, rewards, terminated, truncated, info

    def _info(self, endings: list[tuple[int, Info, Observations | None]], ended: Flags) -> Info:
        """In Gymnasium's form: an array for each key, and beside it one that says which landers have it."""
        info: Info = {}
        for key, example in endings[0][1].items():
            is_text = isinstance(example, str)
            info[key] = np.empty(self.num_envs, object) if is_text else np.zeros(self.num_envs, type(example))
            info["_" + key] = ended.copy()
        for lander, figures, _ in endings:
            for key, value in figures.items():
                info[key][lander] = value
        if self.metadata["autoreset_mode"] != AutoresetMode.SAME_STEP:
            return info
        last_observations = np.empty(self.num_envs, object)
        for lander, _, last in endings:
            last_observations[lander] = last
        return {"final_obs": last_observations, "_final_obs": ended, "final_info": info, "_final_info": ended.copy()}

    def expert_actions(self, pilot: str | None = None) -> NDArray[Any]:
        """What a built-in pilot would do now with each lander; by default the scenario's."""
        actions = np.empty(self._actions_shape)
        self._open().expert_actions(_expert_name(pilot), actions)
        return self._task.as_actions(actions, self._actions_shape)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(self._open().picture(lander) for lander in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._batch = None
