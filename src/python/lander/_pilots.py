"""A pilot written in Python. What it is told and may answer is the protocol of docs/own-pilots.md, as dicts."""
import contextlib
import inspect
import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ._native import AnswerError
from ._policies import PolicyPilot

Briefing = dict[str, Any]
Observation = dict[str, Any]
Answer = Mapping[str, Any]
# A function; or a class that is made from each flight's briefing, and has a `command` method.
OwnPilot = Callable[[Observation], Answer] | type[Any] | PolicyPilot
# The same, or the name of a built-in one.
Pilot = str | OwnPilot
# As the library takes it: from a briefing in JSON to a function that answers in JSON.
Starter = Callable[[str], Callable[[Observation], str]]


def _plain(value: Any) -> Any:
    """NumPy's and PyTorch's numbers and arrays."""
    if isinstance(value, np.floating):
        return float(value)
    if hasattr(value, "tolist") and type(plain := value.tolist()) is not type(value):
        return plain
    raise AnswerError(f"the pilot's answer holds {value!r}, which is not a number, a list or text")


_ENCODER = json.JSONEncoder(default=_plain)


def answer_json(answer: Answer) -> str:
    if not isinstance(answer, Mapping):
        raise AnswerError(f"a pilot must answer with a dict such as {{'throttle': 0.5}}, not {answer!r}")
    return _ENCODER.encode(answer if isinstance(answer, dict) else dict(answer))


def starter_of(pilot: OwnPilot) -> Starter:
    if isinstance(pilot, PolicyPilot):
        return pilot.start
    if hasattr(pilot, "predict"):
        raise TypeError("a trained model is not a pilot as it stands; give lander.PolicyPilot(model)")
    if not callable(pilot):
        raise TypeError("a pilot is a built-in one's name, a function, a PolicyPilot, or a class (and not an object of "
                        f"it), but this is {pilot!r}")
    if isinstance(pilot, type) and not hasattr(pilot, "command"):
        raise TypeError(f"the pilot's class, {pilot.__name__}, needs a method command(self, observation)")

    def start(briefing: str) -> Callable[[Observation], str]:
        function = pilot
        if isinstance(pilot, type):
            wants_briefing = bool(inspect.signature(pilot).parameters)
            function = (pilot(json.loads(briefing)) if wants_briefing else pilot()).command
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
