"""Runs the built program in a folder of its own, as a user would."""
import csv
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

LANDER = os.environ["LANDER"]
ROOT = Path(__file__).resolve().parents[2]
ENDLESS = ("run", "--pilot", "none", "--set", "world.gravity_mps2=0", "--set", "limits.time_s=1e8", "--log-hz", "0.01")
# The developer's own settings, scores, gamepads and speakers stay out of it. Each test points these at its folder.
XDG_FOLDERS = {"XDG_CONFIG_HOME": "config", "XDG_DATA_HOME": "data"}
os.environ.pop("SDL_GAMECONTROLLERCONFIG", None)
os.environ["ALSOFT_DRIVERS"] = "null"
NO_DISPLAY = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def sandboxed(self, env):
        return {**env, **{variable: str(self.folder / name) for variable, name in XDG_FOLDERS.items()}}

    def lander(self, *arguments, status=0, env=NO_DISPLAY, **options):
        result = subprocess.run([LANDER, *map(str, arguments)], cwd=self.folder, env=self.sandboxed(env),
                                capture_output=True, text=True, timeout=300, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start(self, *arguments, env=NO_DISPLAY):
        process = subprocess.Popen([LANDER, *arguments], cwd=self.folder, env=self.sandboxed(env),
                                   stdout=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def interrupt_endless_flight(self, how):
        process = self.start(*ENDLESS)
        while len(self.rows()) < 3:
            self.assertIsNone(process.poll())
            time.sleep(0.05)
        process.send_signal(how)
        return process.wait()

    def assert_refused(self, arguments, *parts, **options):
        result = self.lander(*arguments, status=2, **options)
        self.assertEqual(result.stdout, "")
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        for part in parts:
            self.assertIn(part, result.stderr)

    def rows(self, name="telemetry/telemetry.csv"):
        """The whole rows so far; none if there is no file yet."""
        try:
            lines = (self.folder / name).read_text().split("\n")[:-1]
        except FileNotFoundError:
            return []
        return [{key: float(value) for key, value in row.items()} for row in csv.DictReader(lines)]

    def record(self, name="telemetry/telemetry.json"):
        return json.loads((self.folder / name).read_text())
