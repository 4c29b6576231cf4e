"""A lunar landing simulator. The physics, the autopilots and the files are those of the `lander` program.

    flight = lander.fly("t1", pilot="optimal", settings={"start.vx_mps": 30})
    flight.summary["outcome"], flight.telemetry["vy_mps"]

If Gymnasium is installed, importing this registers the environments of `lander.envs`.
"""
from importlib.util import find_spec
from pathlib import Path

from . import _native, _tasks
from ._campaigns import Campaign, campaign
from ._flights import Flight, FuelComparison, Plan, Plot, fly, plan, read_log, report
from ._native import AnswerError, InputError, data_folder, pilots, scenarios, terrains, vehicles
from ._pilots import Answer, Briefing, Observation, Pilot, serve
from ._policies import PolicyPilot, load_policy
from ._simulator import Simulator, Snapshot

__all__ = [
    "Answer", "AnswerError", "Briefing", "Campaign", "Flight", "FuelComparison", "InputError", "Observation", "Pilot",
    "Plan", "Plot", "PolicyPilot", "Simulator", "Snapshot", "campaign", "data_folder", "fly", "load_policy", "pilots",
    "plan", "read_log", "report", "scenarios", "serve", "terrains", "vehicles",
]
__version__: str = _native.version

_native.prefer_data_folder(Path(_native.__file__).parent / "data")
if find_spec("gymnasium") is not None:
    _tasks.register()
