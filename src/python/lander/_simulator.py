"""A flight that is stepped by hand."""
import copy
import json
from dataclasses import dataclass
from typing import Any

from . import _native
from ._flights import USUAL_LOG_HZ, Flight
from ._pilots import Answer, Briefing, Observation, answer_json
from ._settings import FileName, Settings, changes_of, request_for


@dataclass(frozen=True)
class Snapshot:
    """A simulator's whole state, with its sensors and all that it has flown. It can be restored any number of times."""
    _flight: _native.SteppedFlight

    def __deepcopy__(self, memo: dict[int, Any]) -> "Snapshot":
        return self


class Simulator:
    """Your own loop in the place of a pilot. It flies as `fly` does with a function that gives the same answers."""

    def __init__(self, scenario: FileName | None = None, settings: Settings | None = None, *, seed: int | None = None,
                 run: int | None = None) -> None:
        # A step makes a new one of these, and so copies can share it.
        self._flight = _native.SteppedFlight(request_for(scenario, changes_of(settings, seed), run))

    @property
    def briefing(self) -> Briefing:
        """The scenario and the terrain, as a pilot is told them."""
        return dict(json.loads(self._flight.briefing()))

    @property
    def observation(self) -> Observation:
        """What a pilot sees now."""
        return self._flight.observation()

    @property
    def truth(self) -> Observation:
        """The same, without the errors of the sensors."""
        return self._flight.truth()

    @property
    def ended(self) -> bool:
        return self._flight.is_over()

    @property
    def summary(self) -> dict[str, Any]:
        """Until the flight has ended, its outcome is `aborted`."""
        return dict(json.loads(self._flight.summary()))

    def step(self, answer: Answer | None = None, /, **members: Any) -> Observation:
        """Holds an answer for `pilot.period_s`, and gives the next observation: `step(throttle=0.4, angle_rad=0.1)`."""
        if answer is not None and members:
            raise TypeError("give an answer as a dict or by its members, and not both")
        self._flight = self._flight.after(answer_json(members if answer is None else answer))
        return self.observation

    def snapshot(self) -> Snapshot:
        return Snapshot(self._flight)

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore takes what snapshot() gave, not {snapshot!r}")
        self._flight = snapshot._flight

    def copy(self) -> "Simulator":
        """One that flies on by itself."""
        return copy.copy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Simulator":
        return self.copy()

    def flight(self, log_hz: float = USUAL_LOG_HZ) -> Flight:
        """The log so far. Steps that were undone by `restore` are not in it."""
        return Flight(self._flight.log(log_hz))
