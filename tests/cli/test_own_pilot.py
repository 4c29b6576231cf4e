"""--pilot-cmd: the example pilots, the protocol, and pilots that go wrong."""
import json
import os
import pty
import shlex
import signal
import sys
import time
import unittest
from pathlib import Path

from support.program import LANDER, ROOT, ProgramTest

PYTHON_PILOT = shlex.join([sys.executable, str(ROOT / "assets/pilots/example_pilot.py")])
CPP_PILOT = shlex.quote(str(Path(LANDER).with_name("example_pilot")))
# It leaves a child running, and answers three observations.
OPENING = "sleep 300 & echo $$ $! > pids; read s; for i in 1 2 3; do read o; echo '{\"throttle\": 1}'; done; read o; "


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class OwnPilotTest(ProgramTest):
    def pids(self):
        return (self.folder / "pids").read_text().split() if (self.folder / "pids").exists() else []

    def test_the_examples_land_and_agree(self):
        self.lander("campaign", "--scenario", "dispersed", "--runs", "6", "--pilot-cmd", PYTHON_PILOT,
                    "--compare-cmd", CPP_PILOT, "--pilot-timeout", "100", "--min-rate", "1", "-o", "a")
        against = self.record("a/summary.json")["compared"][0]["against_first"]
        self.assertEqual(against["both_landed"], 6)
        self.assertAlmostEqual(against["extra_fuel_kg"], 0, places=3)

    def test_it_is_briefed_without_the_errors_and_then_asked_once_a_period(self):
        answer = '{"throttle": 7, "angle_rad": 0.25, "afterburner": true, "trouble": "lost"}'
        pilot = f"tee heard | (read s; while read o; do echo '{answer}'; done); echo goodbye >&2"
        result = self.lander("run", "--scenario", "t1", "--pilot-cmd", pilot, "--set", "errors.thrust_scale=0.5",
                             "--set", "pilot.period_s=0.25", "--set", "limits.time_s=1", "--json", status=1)
        self.assertEqual((json.loads(result.stdout)["pilot_trouble"], result.stderr), ("lost", "goodbye\n"))
        briefing, *observations = map(json.loads, (self.folder / "heard").read_text().splitlines())
        self.assertNotIn("errors", briefing["scenario"])
        self.assertEqual(briefing["terrain"]["points"], self.record()["terrain"]["points"])
        self.assertEqual([seen["time_s"] for seen in observations], [0, 0.25, 0.5, 0.75])
        row = self.rows()[10]
        for key in observations[2].keys() & row.keys():
            self.assertEqual(observations[2][key], row[key], key)
        self.assertEqual((row["throttle_command"], row["desired_angle_rad"], row["afterburner"]), (1, 0.25, 1))
        self.assertEqual(self.record()["phases"][int(row["phase"])], "external")

    def test_a_pilot_that_goes_wrong_ends_its_flight_and_leaves_no_process(self):
        for fault, cause in (("echo why >&2; exit 3", "exited with status 3: why"),
                             ("kill -SEGV $$", "signal 11"),
                             ("cat /dev/zero", "flooded"),
                             ("yes '{\"throttle\": 0}'", "flooded"),
                             ("printf 'hello \\377\\n'", "not a JSON object: 'hello ?'"),
                             ("echo '{\"throttle\": NaN}'", "not finite"),
                             ("echo '{\"throttle\": null}'", "finite number"),
                             ("echo '{\"throttle\": 0, \"angle\": 0}'", "angle_rad"),
                             ("echo '{\"throttle\": 0, \"pad\": 5}'", "pad that does not exist"),
                             ("echo '{\"throttle\": 0, \"rcs\": [1, 0]}'", "three numbers"),
                             ("echo '{\"throttle\": 0, \"signals\": {\"=a,b\": 1}}'", "a signal named"),
                             ("echo '{\"throttle\": 0, \"signals\": {\"a\": \"b\"}}'", "other than a number"),
                             ("echo {}", "no throttle")):
            with self.subTest(fault):
                result = self.lander("run", "--pilot-cmd", OPENING + fault + "; wait", "--json", status=1)
                summary = json.loads(result.stdout)
                self.assertEqual((summary["outcome"], summary["time_s"]), ("pilot_error", 0.3))
                self.assertIn(cause, summary["pilot_trouble"])
                self.assertEqual([is_running(pid) for pid in self.pids()], [False, False])
        self.lander("replay", "--verify")
        self.lander("report")
        self.assertIn("no throttle", (self.folder / "telemetry/report/index.html").read_text())

    def test_a_pilot_that_hangs_or_is_not_there_fails_at_the_start_and_still_verifies(self):
        for pilot, timeout_s, cause in (("trap '' TERM; yes >&2", 0.1, "no answer"), ("./nothing", 100, "127")):
            result = self.lander("run", "--pilot-cmd", pilot, "--pilot-timeout", timeout_s, status=1)
            self.assertIn(cause, result.stdout)
            self.assertLess(len(result.stderr), 1.1 * 2**20)
            self.lander("replay", "--verify")

    def test_a_hung_pilot_does_not_outlive_the_simulator(self):
        for how in (signal.SIGINT, signal.SIGKILL):
            process = self.start("run", "--pilot-cmd", OPENING + "wait", "--pilot-timeout", "1000")
            while not self.pids():
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            process.send_signal(how)
            process.wait(timeout=100)
            deadline = time.monotonic() + 100
            while any(map(is_running, self.pids())):
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.01)
            (self.folder / "pids").unlink()

    def test_the_example_controllers_land_on_their_own_thrusters(self):
        for name, phase in (("lqr_pilot.py", "linear"), ("phase_plane_pilot.py", "holding")):
            with self.subTest(name):
                pilot = shlex.join([sys.executable, "-B", str(ROOT / "assets/pilots" / name)])
                # With no gains, only the pilot can have turned the lander.
                self.lander("run", "--scenario", "inertial", "--pilot-cmd", pilot, "--set", "pilot.period_s=0.02",
                            "--set", "attitude.kp=0", "--set", "attitude.kd=0", "--pilot-timeout", 100)
                row = self.rows()[-2]
                error_rad = row["nav_angle_rad"] - row["desired_angle_rad"]
                self.assertAlmostEqual(row["pilot_roll_error_deg"], 57.29578 * error_rad, delta=0.2)
                self.assertIn(phase, self.record()["phases"])
                self.lander("replay", "--verify")
                self.lander("report")
                page = (self.folder / "telemetry/report/index.html").read_text()
                for part in (f">{phase}<", "pilot_roll_error_deg", "Phase plane", "Thruster firings", "+3σ"):
                    self.assertIn(part, page)

    def test_a_phase_of_markup_stays_text(self):
        answer = json.dumps({"throttle": 0, "phase": "<img src=x>", "signals": {"on": True}})
        self.lander("run", "--pilot-cmd", f"read s; while read o; do echo '{answer}'; done", status=1)
        self.assertEqual(self.rows()[0]["pilot_on"], 1)
        self.lander("report")
        page = (self.folder / "telemetry/report/index.html").read_text()
        self.assertIn("&#60;img src=x&#62;", page)
        self.assertNotIn("<img src=x>", page)

    def test_a_breakpoint_stops_on_the_terminal_for_as_long_as_it_likes(self):
        (self.folder / "mine.py").write_text(
            "import json, sys\nsys.stdin.readline()\nfor line in sys.stdin:\n    seen = json.loads(line)\n"
            "    if seen['tick'] == 50:\n        breakpoint()\n    print('{\"throttle\": 0}', flush=True)\n")
        child, terminal = pty.fork()
        if child == 0:
            os.chdir(self.folder)
            os.execv(LANDER, [LANDER, "run", "--pilot-cmd", shlex.join([sys.executable, "-B", "mine.py"]),
                              "--pilot-debug", "--pilot-timeout", "0.01", "--set", "limits.time_s=1"])
        self.addCleanup(os.waitpid, child, 0)
        self.addCleanup(os.close, terminal)
        shown = b""
        for prompt, typed in ((b"(Pdb)", b"p seen['tick'] * 11\n"), (b"550", b"continue\n"), (b"Telemetry", b"")):
            while prompt not in shown:
                shown += os.read(terminal, 1000)
            if typed:
                os.write(terminal, typed)
        self.assertEqual(self.record()["summary"]["outcome"], "timeout")
        self.assert_refused(["campaign", "--scenario", "dispersed", "--pilot-debug", "-o", "a"], "--pilot-debug")

    def test_a_later_built_in_pilot_wins(self):
        self.lander("run", "--scenario", "vertical", "--pilot-cmd", "touch ran", "--pilot", "hold")
        self.assertFalse((self.folder / "ran").exists())


if __name__ == "__main__":
    unittest.main()
