"""A pilot written in Python. What it is told and may answer is the protocol of docs/own-pilots.md, as dicts."""
import contextlib
import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

from ._native import AnswerError
from ._policies import PolicyPilot

Briefing = dict[str, Any]
Observation = dict[str, Any]
Answer = Mapping[str, Any]
# A function; or a class that is made from each flight's briefing, and has a `command` method or can be called.
OwnPilot = Callable[[Observation], Answer] | type[Any] | PolicyPilot
# The same, or the name of a built-in one.
Pilot = str | OwnPilot
# As the library takes it: from a briefing in JSON to a function that answers in JSON.
Starter = Callable[[str], Callable[[Observation], str]]


def _plain(value: Any) -> Any:
    """NumPy's and PyTorch's numbers and arrays."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise AnswerError(f"the pilot's answer holds {value!r}, which is not a number, a list or text")


_ENCODER = json.JSONEncoder(default=_plain)


def answer_json(answer: Answer) -> str:
    if not isinstance(answer, Mapping):
        raise AnswerError(f"a pilot must answer with a dict such as {{'throttle': 0.5}}, not {answer!r}")
    return _ENCODER.encode(answer if isinstance(answer, dict) else dict(answer))


def starter_of(pilot: OwnPilot) -> Starter:
    if isinstance(pilot, PolicyPilot):
        return pilot.start
    if not callable(pilot):
        raise TypeError(f"a pilot is a built-in one's name, a function, a class or a PolicyPilot, not {pilot!r}")

    def start(briefing: str) -> Callable[[Observation], str]:
        function = pilot
        if isinstance(pilot, type):
            made = pilot(json.loads(briefing))
            function = getattr(made, "command", made)
        return lambda observation: answer_json(function(observation))

    return start


def serve(pilot: OwnPilot) -> None:
    """Speaks the protocol on standard input and output, so that the program can fly this pilot with --pilot-cmd.

    Whatever the pilot prints goes to standard error.
    """
    answers = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        answer = starter_of(pilot)(sys.stdin.readline())
        for line in sys.stdin:
            print(answer(json.loads(line)).rstrip(), file=answers, flush=True)
