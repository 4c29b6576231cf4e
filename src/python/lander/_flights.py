"""Flying and planning, and the log that a flight leaves."""
import base64
import html
import json
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._pilots import Pilot, starter_of
from ._settings import FileName, Settings, changes_of, file_name, request_for

if TYPE_CHECKING:
    import pandas

Columns = dict[str, NDArray[np.float64]]

USUAL_LOG_HZ = 20.0
NOTEBOOK_PLOTS = ("path", "touchdown", "altitude", "vx", "vy", "throttle", "angle", "fuel")


@dataclass(frozen=True)
class Plot:
    """One of the report's plots. A notebook shows it."""
    name: str
    svg: str = field(repr=False)

    def _repr_html_(self) -> str:
        # As an image, so that its ids and styles keep apart from the notebook's and from other plots'.
        data = base64.b64encode(self.svg.encode()).decode()
        return f'<img alt="{html.escape(self.name)}" style="max-width:100%" src="data:image/svg+xml;base64,{data}">'


@dataclass(frozen=True)
class FuelComparison:
    """A flight's fuel beside that of the optimal plan, from the same start to the same pad."""
    pad: int
    planned_kg: float
    excess: float | None
    """As a share of the plan. Only a flight that landed has one."""


class Flight:
    """A flight's log and record. Get one from `fly` or `read_log`."""

    def __init__(self, log: _native.Log) -> None:
        self._log = log

    @cached_property
    def summary(self) -> dict[str, Any]:
        """How it ended, as `lander run --json` prints it. It is empty for a log with no verdict."""
        return dict(json.loads(self._log.summary()))

    @cached_property
    def telemetry(self) -> Columns:
        """The columns of telemetry.csv, by name. An empty cell is NaN."""
        return self._log.columns()

    @cached_property
    def phases(self) -> list[str]:
        """The name for each code in the `phase` column."""
        return self._log.phases()

    @cached_property
    def plots(self) -> dict[str, Plot]:
        """The report's plots, by name."""
        return {name: Plot(name, svg) for name, svg in self._log.plots().items()}

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas
        return pandas.DataFrame(self.telemetry)

    def save(self, path: FileName) -> Path:
        """Writes the log, and its record beside it, for `lander replay` and `lander report`."""
        self._log.save(file_name("path", path))
        return Path(path)

    def first_difference(self) -> str | None:
        """Flies the record's commands again, as `lander replay --verify` does. None means that the log is true."""
        return self._log.first_difference()

    def compare_with_plan(self) -> FuelComparison | None:
        """None if there is no plan that lands from this start."""
        figures = self._log.fuel_comparison()
        return None if figures is None else FuelComparison(*figures)

    def __str__(self) -> str:
        return self._log.description().rstrip()

    def __repr__(self) -> str:
        return f"<Flight: {str(self).splitlines()[0]}>"

    def _repr_html_(self) -> str:
        images = "".join(self.plots[name]._repr_html_() for name in NOTEBOOK_PLOTS if name in self.plots)
        return (f"<pre>{html.escape(str(self))}</pre>"
                '<div style="display:grid;grid-template-columns:repeat(auto-fill,minmax(380px,1fr));gap:4px;'
                f'max-width:1100px;align-items:center">{images}</div>')

    def __copy__(self) -> "Flight":
        return Flight(self._log)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Flight":
        return Flight(self._log)

    def __reduce__(self) -> tuple[Callable[[bytes, bytes], "Flight"], tuple[bytes, bytes]]:
        with tempfile.TemporaryDirectory() as folder:
            log = self.save(Path(folder, "flight.csv"))
            return _from_files, (log.read_bytes(), log.with_suffix(".json").read_bytes())


def _from_files(log: bytes, record: bytes) -> Flight:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "flight.csv").write_bytes(log)
        Path(folder, "flight.json").write_bytes(record)
        return read_log(Path(folder, "flight.csv"))


@dataclass(frozen=True)
class Plan:
    summary: dict[str, Any]
    """As `lander plan --json` prints it."""
    path: Columns = field(repr=False)
    """A point about every 0.1 s, with x not wrapped. It is empty if there is no plan."""


def fly(scenario: FileName | None = None, pilot: Pilot | None = None, settings: Settings | None = None, *,
        seed: int | None = None, run: int | None = None, log_hz: float = USUAL_LOG_HZ) -> Flight:
    """Flies a shipped scenario or a file to its end, as `lander run` does, and writes nothing.

    With no `pilot`, the scenario's flies. `settings` change its keys, as --set does. `run` flies that run of its
    campaign.
    """
    start = None if pilot is None or isinstance(pilot, str) else starter_of(pilot)
    return Flight(_native.fly(request_for(scenario, changes_of(settings, seed, pilot), run), start, log_hz))


def plan(scenario: FileName | None = None, settings: Settings | None = None, *, seed: int | None = None,
         run: int | None = None) -> Plan:
    """The least-fuel landing from the scenario's start, not flown."""
    summary, path = _native.plan(request_for(scenario, changes_of(settings, seed), run))
    return Plan(json.loads(summary), path)


def read_log(path: FileName) -> Flight:
    """Reads a log that this package or the program wrote, even one that a spreadsheet has saved again."""
    return Flight(_native.read_log(file_name("path", path)))


def report(flights: Flight | FileName | Iterable[Flight | FileName], folder: FileName) -> Path:
    """Writes the report on one flight or log, or on several, as `lander report` does, and gives its page."""
    given = flights if isinstance(flights, Iterable) and not isinstance(flights, str) else [flights]
    logs = [(flight if isinstance(flight, Flight) else read_log(flight))._log for flight in given]
    if not logs:
        raise _native.InputError("flights: there are none")
    return _native.write_report(logs, file_name("folder", folder))
