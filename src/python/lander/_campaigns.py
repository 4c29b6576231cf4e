"""Many dispersed flights, as `lander campaign` flies them."""
import csv
import io
import json
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._pilots import Pilot, starter_of
from ._policies import PolicyPilot
from ._settings import MOST_RUNS, FileName, Settings, changes_of, file_name, request_for, whole_number

if TYPE_CHECKING:
    import pandas

TEXT_COLUMNS = {"pilot", "outcome", "reasons", "pilot_trouble", "trouble_code"}
WHOLE_COLUMNS = {"run", "seed"}


class Campaign:
    """What came of a campaign. Get one from `campaign`."""

    def __init__(self, flown: _native.FlownCampaign) -> None:
        self._flown = flown

    @cached_property
    def summary(self) -> dict[str, Any]:
        """As in summary.json."""
        return dict(json.loads(self._flown.summary()))

    @cached_property
    def runs(self) -> dict[str, NDArray[Any]]:
        """The columns of runs.csv, with a row for each run and pilot. An empty figure is NaN."""
        rows = csv.reader(io.StringIO(self._flown.runs_csv()))
        return {name: _column(name, cells) for name, *cells in zip(*rows)}

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas
        return pandas.DataFrame(self.runs)

    def ranking(self) -> str:
        """A table of the pilots, best first, as `lander rank` prints it."""
        return self._flown.ranking().rstrip()

    def save(self, folder: FileName, fresh: bool = False) -> Path:
        """Writes the program's campaign folder, and gives its page. Only `fresh` replaces another campaign."""
        self._flown.save(file_name("folder", folder), fresh)
        return Path(folder, "index.html")

    def __repr__(self) -> str:
        return self._flown.description().rstrip()


def _column(name: str, cells: list[str]) -> NDArray[Any]:
    if name in TEXT_COLUMNS:
        return np.array(cells)
    if name in WHOLE_COLUMNS:
        return np.array(cells, dtype=np.int64)
    return np.array([cell or "nan" for cell in cells], dtype=np.float64)


def _entrants(pilots: list[Pilot | None]) -> list[_native.Entrant]:
    entrants, taken = [], set(_native.pilots())
    for pilot in pilots:
        if pilot is None or isinstance(pilot, str):
            if pilot is not None and pilot not in _native.pilots():
                raise _native.InputError(f"unknown pilot {pilot!r}; the pilots are {', '.join(_native.pilots())}")
            entrants.append(_native.Entrant(pilot or "", "", None))
            continue
        given = pilot.name if isinstance(pilot, PolicyPilot) else getattr(pilot, "__name__", type(pilot).__name__)
        name = stem = re.sub(r"[^A-Za-z0-9_]+", "_", given).strip("_")[:60] or "pilot"
        for number in range(2, len(taken) + 3):
            name = f"{stem}-{number}" if name in taken else name
        taken.add(name)
        command = pilot.command if isinstance(pilot, PolicyPilot) else None
        command = command or f"<a script that calls lander.serve({stem})>"
        entrants.append(_native.Entrant(name, command, starter_of(pilot)))
    return entrants


def _options(scenario: FileName | None, changes: list[tuple[str, Any]]) -> list[str]:
    """For the commands in the report that fly a run again."""
    words = ["lander"] + ([] if scenario is None else ["--scenario", file_name("scenario", scenario)])
    for key, value in changes:
        words += ["--set", f"{key}={json.dumps(value, ensure_ascii=False, default=float)}"]
    return words


def campaign(scenario: FileName | None = "dispersed", pilot: Pilot | None = None, settings: Settings | None = None, *,
             runs: int = 1000, seed: int | None = None, compare: Pilot | Iterable[Pilot] | None = None,
             jobs: int | None = None) -> Campaign:
    """Flies `runs` draws of the scenario's dispersions with `pilot`, and the same with each pilot in `compare`.

    Built-in pilots fly on `jobs` threads, by default one for each core. With a Python pilot, all fly on this thread.
    """
    compare = [] if compare is None else compare
    others = list(compare) if isinstance(compare, Iterable) and not isinstance(compare, str) else [compare]
    changes = changes_of(settings, seed, pilot)
    request = request_for(scenario, changes)
    return Campaign(_native.fly_campaign(request, _entrants([pilot, *others]), whole_number("runs", runs, 1, MOST_RUNS),
                                         None if jobs is None else whole_number("jobs", jobs, 1, 1024),
                                         _options(scenario, changes)))
