import csv
import json
import math
import pickle
import runpy
import sys
import traceback
from pathlib import Path

import numpy as np
import pytest

import lander

EXAMPLES = lander.data_folder() / "assets/pilots"
ExamplePilot = runpy.run_path(str(EXAMPLES / "example_pilot.py"))["ExamplePilot"]
STORED = Path(__file__).parents[1] / "io/stored"


def assert_is_log(flight, path):
    """To the last bit, and read with none of the package's code."""
    with open(path) as file:
        columns = {name: np.array(cells, dtype=float) for name, *cells in zip(*csv.reader(file))}
    assert list(flight.telemetry) == list(columns)
    for name, values in columns.items():
        assert flight.telemetry[name].tobytes() == values.tobytes(), name


def test_the_package_has_its_own_files():
    assert lander.data_folder().is_relative_to(Path(lander.__file__).parent)
    assert "t1" in lander.scenarios() and "apollo" in lander.vehicles() and "canyon" in lander.terrains()


@pytest.mark.parametrize("scenario, pilot, settings, run", [
    ("t1", "optimal", {"start.vx_mps": 30}, None),
    ("t4-hard", "simplex", {"errors.thrust_offset_m": [0.01, 0, 0], "attitude.thrusters": "on_off"}, None),
    ("dispersed", "optimal", {"start.vx_mps": -3.5, "vehicle.restartable": True}, 7),
    ("inertial", "optimal", {}, 3),
    ("tumble", "none", {}, None),
    ("rendezvous", "rendezvous", {}, None),
    ("apollo11-mission", "apollo", {}, None),
])
def test_a_flight_is_the_programs_bit_for_bit(program, scenario, pilot, settings, run):
    options = [word for key, value in settings.items() for word in ("--set", f"{key}={json.dumps(value)}")]
    printed = program("run", "--scenario", scenario, "--pilot", pilot, *options, *(["--run", run] if run else []),
                      "--telemetry", "a.csv", "--json", statuses=(0, 1))
    flight = lander.fly(scenario, pilot, settings, run=run)
    assert flight.summary == json.loads(printed)
    assert_is_log(flight, "a.csv")


@pytest.mark.parametrize("scenario", ["t1", "inertial"])
def test_a_python_pilot_flies_as_it_does_through_the_pipe(program, scenario):
    program("run", "--scenario", scenario, "--pilot-cmd", f"{sys.executable} {EXAMPLES / 'example_pilot.py'}",
            "--telemetry", "a.csv", statuses=(0, 1))
    assert_is_log(lander.fly(scenario, ExamplePilot), "a.csv")


def test_a_function_is_told_what_the_protocol_tells(program):
    Path("tell.py").write_text("import json, lander\n"
                               "def pilot(seen):\n"
                               "    print(json.dumps(seen), file=open('told.jsonl', 'a'))\n"
                               "    print('which must not reach the program')\n"
                               "    return {'throttle': 0.5, 'stage': seen['time_s'] > 0.5}\n"
                               "lander.serve(pilot)\n")
    program("run", "--scenario", "apollo11-mission", "--set", "limits.time_s=1", "--pilot-cmd",
            f"{sys.executable} tell.py", statuses=(1,))
    told = []
    lander.fly("apollo11-mission", lambda seen: told.append(seen) or {"throttle": 0.5, "stage": seen["time_s"] > 0.5},
               {"limits.time_s": 1})
    assert told == [json.loads(line) for line in open("told.jsonl")]
    assert told[-1]["staged"] is True and isinstance(told[-1]["tick"], int)


def test_free_fall_follows_its_closed_form():
    flight = lander.fly(pilot="none", settings={"world": {"terrain": "flat"}, "start.altitude_m": np.float32(81)})
    assert flight.summary["time_s"] == pytest.approx(math.sqrt(2 * 81 / 1.62))
    assert flight.to_pandas()["vy_mps"].to_numpy() == pytest.approx(-1.62 * flight.telemetry["time_s"])


def test_a_saved_flight_verifies_and_keeps_its_signals(program):
    def pilot(seen):
        return {"throttle": np.float32(0.2), "rcs": np.zeros(3), "phase": "mine", "signals": {"t": seen["time_s"]}}

    flight = lander.fly("t1", pilot)
    program("replay", "--verify", flight.save("new/a.csv"))
    assert_is_log(flight, "new/a.csv")
    for again in (lander.read_log("new/a.csv"), pickle.loads(pickle.dumps(flight))):
        assert again.first_difference() is None and again.summary == flight.summary
        assert again.phases[int(again.telemetry["phase"][0])] == "mine"
        assert again.telemetry["pilot_t"][2] == 0.1


def test_saving_replaces_no_file_of_the_users():
    flight = lander.fly("t1")
    Path("a.json").write_text('{"mine": 1}')
    for name in ("a.csv", "a.json", ".", ""):
        with pytest.raises(lander.InputError):
            flight.save(name)
    with pytest.raises(OSError):
        flight.save("a.json/b.csv")
    assert Path("a.json").read_text() == '{"mine": 1}'


def test_logs_of_the_first_release_open_and_verify():
    logs = [path for path in STORED.glob("*.csv") if path.with_suffix(".json").exists()]
    assert logs
    for path in logs:
        assert lander.read_log(path).first_difference() is None


def test_a_log_from_a_spreadsheet_is_read_as_far_as_it_goes():
    Path("a.csv").write_text("time_s;x_m;y_m;vx_mps;vy_mps;throttle;angle_rad;mine\n"
                             "0;1,5;9;0;0;0;0;7\n1;;8;0;0;0;0;8\n2;2,5;7;0;0;0;0;9\n")
    with pytest.warns(UserWarning) as warned:
        flight = lander.read_log("a.csv")
    assert warned[0].filename == __file__
    np.testing.assert_array_equal(flight.telemetry["x_m"], [1.5, np.nan, 2.5])
    assert list(flight.telemetry["mine"]) == [7, 8, 9] and "fuel_kg" not in flight.telemetry
    assert flight.summary == {} and flight.compare_with_plan() is None and "vy" in flight.plots
    with pytest.raises(lander.InputError, match="whole log"):
        flight.save("b.csv")


def test_an_edited_log_does_not_verify():
    path = lander.fly("t1").save("a.csv")
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines[:5] + lines[6:]))
    assert lander.read_log(path).first_difference().startswith("row 5")


def test_a_notebook_gets_the_plots_and_a_pilots_words_stay_text():
    flight = lander.fly("t1", lambda seen: {"throttle": 0, "trouble": "<script>x</script>"})
    page = flight._repr_html_()
    assert page.count("<img") == 8 and "&lt;script&gt;" in page and "<script" not in page
    assert flight.plots["vy"].svg.lstrip().startswith(("<svg", "<?xml"))
    assert "Flight report" in lander.report([flight, lander.fly("t1")], "report").read_text()


def test_a_plan_is_the_programs_and_ends_on_its_pad(program):
    plan = lander.plan("t1")
    printed = json.loads(program("plan", "--scenario", "t1", "--json"))
    assert {**plan.summary, "solve_ms": 0} == {**printed, "solve_ms": 0}
    pad = lander.Simulator("t1").briefing["terrain"]["pads"][plan.summary["pad"]]
    assert pad["left_m"] < plan.path["x_m"][-1] % 1000 < pad["right_m"]
    assert lander.fly("t1", "optimal").compare_with_plan().excess == pytest.approx(0, abs=0.01)
    hopeless = lander.plan("t1", {"start.fuel_fraction": 0.001})
    assert not hopeless.summary["feasible"] and hopeless.path == {}


def test_a_campaign_is_the_programs_on_any_number_of_threads(program):
    program("campaign", "--scenario", "dispersed", "--pilot", "optimal", "--compare", "simplex", "--runs", 20,
            "--seed", 5, "-o", "theirs")
    for jobs in (1, 3):
        flown = lander.campaign("dispersed", "optimal", runs=20, seed=5, compare="simplex", jobs=jobs)
        flown.save("ours")
        assert Path("ours/runs.csv").read_text() == Path("theirs/runs.csv").read_text()
    assert flown.summary["landed"] == 20
    table = flown.to_pandas()
    assert list(table["run"][:3]) == [0, 0, 1] and list(table["pilot"][:2]) == ["optimal", "simplex"]
    assert table["fuel_used_kg"][6] == lander.fly("dispersed", "optimal", seed=5, run=3).summary["fuel_used_kg"]
    with pytest.raises(lander.InputError, match="different campaign"):
        lander.campaign(runs=20, seed=6).save("ours")


def test_a_campaign_ranks_python_pilots():
    flown = lander.campaign("dispersed", lambda seen: {"throttle": 0}, runs=5,
                            compare=[ExamplePilot, lambda seen: {"throttle": 0.1}, "optimal"])
    assert list(flown.runs["pilot"][:4]) == ["lambda", "ExamplePilot", "lambda-2", "optimal"]
    assert [line.split()[1] for line in flown.ranking().splitlines() if line.split()[0] == "1"] == ["ExamplePilot"]


@pytest.mark.parametrize("call, error, words", [
    (lambda: lander.fly("t11"), lander.InputError, "t11"),
    (lambda: lander.fly("t1\0"), lander.InputError, "null"),
    (lambda: lander.fly("\udcff.toml"), lander.InputError, "toml"),
    (lambda: lander.fly(3), TypeError, "scenario"),
    (lambda: lander.fly(pilot="optiml"), lander.InputError, "the pilots are"),
    (lambda: lander.fly(pilot=3), TypeError, "a pilot is"),
    (lambda: lander.fly(settings={"start.vx": 1}), lander.InputError, "did you mean 'start.vx_mps'"),
    (lambda: lander.fly(settings={"start.vx_mps": math.nan}), lander.InputError, "start.vx_mps must be from"),
    (lambda: lander.fly(settings={"start.vx_mps": 10**400}), lander.InputError, "start.vx_mps must be"),
    (lambda: lander.fly(settings={"start.vx_mps": None}), lander.InputError, "must be a number"),
    (lambda: lander.fly(settings={"start.vx_mps": True}), lander.InputError, "must be a number"),
    (lambda: lander.fly(settings={"vehicle.rcs_arm_m": [1, 2]}), lander.InputError, "three numbers"),
    (lambda: lander.fly(settings=["start.vx_mps=1"]), TypeError, "must be a dict"),
    (lambda: lander.fly(log_hz=math.nan), lander.InputError, "log_hz"),
    (lambda: lander.fly(run=-1), lander.InputError, "run"),
    (lambda: lander.fly(seed=1.5), TypeError, "seed"),
    (lambda: lander.fly(pilot=lambda seen: None), lander.AnswerError, "with a dict"),
    (lambda: lander.fly(pilot=lambda seen: {"throttle": math.inf}), lander.AnswerError, "not finite"),
    (lambda: lander.fly(pilot=lambda seen: {"throtle": 1}), lander.AnswerError, "did you mean 'throttle'"),
    (lambda: lander.fly(pilot=lambda seen: {"throttle": 1j}), lander.AnswerError, "1j"),
    (lambda: lander.read_log("missing.csv"), lander.InputError, "missing.csv"),
    (lambda: lander.report([], "report"), lander.InputError, "none"),
    (lambda: lander.campaign(runs=0), lander.InputError, "runs"),
    (lambda: lander.campaign(compare="simplex"), lander.InputError, "already"),
    (lambda: lander.campaign(compare="best"), lander.InputError, "the pilots are"),
])
def test_bad_input_raises_a_clear_exception(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("fly", [lander.fly, lander.campaign])
def test_an_exception_in_a_pilot_keeps_its_traceback(fly):
    def broken_pilot(seen):
        return {"throttle": 1 / (1 - seen["time_s"])}

    with pytest.raises(ZeroDivisionError) as caught:
        fly("dispersed", broken_pilot)
    assert traceback.extract_tb(caught.tb)[-1].name == "broken_pilot"
