"""From a caller's arguments to the library's settings."""
import inspect
import numbers
import os
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from . import _native

FileName = str | os.PathLike[str]
Settings = Mapping[str, Any]

MOST_RUNS = 1_000_000_000


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not low <= int(value) <= high:
        raise _native.InputError(f"{name}: must be from {low} to {high}, not {value}")
    return int(value)


def file_name(name: str, value: FileName) -> str:
    if not isinstance(value, (str, os.PathLike)):
        raise TypeError(f"{name} must be a name or a path, not {value!r}")
    if "\0" in os.fspath(value):
        raise _native.InputError(f"{name}: it has a null character")
    return os.fspath(value)


def flattened(settings: Settings | None, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Tables may nest, as a scenario file's do."""
    if settings is not None and not isinstance(settings, Mapping):
        raise TypeError(f"settings must be a dict such as {{'start.vx_mps': 30}}, not {settings!r}")
    for key, value in (settings or {}).items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{key}.")
        elif isinstance(value, (np.generic, np.ndarray)):
            yield f"{prefix}{key}", value.tolist()
        elif isinstance(value, range):
            yield f"{prefix}{key}", list(value)
        else:
            yield f"{prefix}{key}", os.fspath(value) if isinstance(value, os.PathLike) else value


def changes_of(settings: Settings | None, seed: int | None = None, pilot: object = None) -> list[tuple[str, Any]]:
    changes = list(flattened(settings))
    if seed is not None:
        changes.append(("world.seed", whole_number("seed", seed, -2**63, 2**63 - 1)))
    if isinstance(pilot, str):
        changes.append(("pilot.name", pilot))
    return changes


def request_for(scenario: FileName | None, changes: list[tuple[str, Any]], run: int | None = None) -> _native.Request:
    return _native.Request(None if scenario is None else file_name("scenario", scenario),
                           [(key, os.fsencode(value) if isinstance(value, str) else value) for key, value in changes],
                           None if run is None else whole_number("run", run, 0, MOST_RUNS - 1))
