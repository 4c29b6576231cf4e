"""The real window, under Xvfb: keys through xdotool, and a gamepad through support/fake_gamepad.cpp."""
import array
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support.program import LANDER, ProgramTest

SMALL = ("--size", "480x360")
HIGH_OVER_FLAT = (*SMALL, "-terrain", "flat", "-vx", "0", "--set", "start.altitude_m=3000")
A, B, X, LEFT_BUMPER, BACK, START, UP, DOWN = 0, 1, 2, 4, 6, 7, 11, 13


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True, text=True,
                          timeout=60).stdout.strip()


class WindowTest(ProgramTest):
    def open(self, *arguments, **env):
        self.pad(slot=-1)
        self.process = self.start(*arguments, env={**os.environ, "LD_PRELOAD": os.environ["FAKE_GAMEPAD_LIBRARY"],
                                                   "FAKE_GAMEPAD": str(self.folder / "pad"), **env})
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "^Lunar Lander$")
        xdotool("windowfocus", "--sync", self.window)

    def pad(self, *buttons, slot=5, turn=0, trigger=-1, minimised=False):
        draft = self.folder / "pad.new"
        draft.write_text(" ".join(map(str, (int(minimised), slot, turn, 0, 0, 0, -1, trigger, *buttons))))
        draft.replace(self.folder / "pad")

    def wait_for(self, condition):
        deadline = time.monotonic() + 90
        while not condition():
            self.assertIsNone(self.process.poll(), "the program ended")
            self.assertLess(time.monotonic(), deadline, f"it never happened; the last row is {self.rows()[-1:]}")
            time.sleep(0.05)

    def wait_for_row(self, condition):
        self.wait_for(lambda: any(map(condition, self.rows()[-1:])))
        return self.rows()[-1]

    def hold_key(self, key, until):
        xdotool("keydown", key)
        try:
            return self.wait_for_row(until)
        finally:
            xdotool("keyup", key)

    def standstill(self):
        """The flight's time, once it has stopped advancing."""
        seen = None
        while seen != (seen := self.rows()[-1]["time_s"]):
            time.sleep(1)
        return seen

    def files(self, pattern):
        return sorted((self.folder / "telemetry").glob(pattern))

    def screenshot(self):
        """F12 is lost in a frame in which the menu takes a key, so it is pressed until it works."""
        before = self.files("screenshots/*.png")
        self.wait_for(lambda: self.files("screenshots/*.png") != before or xdotool("key", "F12", "sleep", 1))

    def quit(self):
        """Esc first closes whatever is open."""
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            xdotool("key", "Escape")
            time.sleep(0.3)
        self.assertEqual(self.process.wait(1), 0)

    def tap(self, *buttons):
        draft = self.folder / "tap.new"
        for button in buttons:
            draft.write_text(str(button))
            draft.replace(self.folder / "pad.tap")
            self.wait_for(lambda: not (self.folder / "pad.tap").exists())

    def use_layout(self, name):
        subprocess.run(["setxkbmap", name], check=True, timeout=60)
        self.addCleanup(subprocess.run, ["setxkbmap", "us"], check=True, timeout=60)

    def test_fly_by_keys_hand_over_take_back_and_land(self):
        self.open(*SMALL, "--scenario", "t1", "--set", "start.altitude_m=900")
        self.hold_key("Up", lambda row: row["throttle"] > 0.2)
        self.hold_key("Left", lambda row: row["angle_rad"] > 0.1)
        self.wait_for_row(lambda row: abs(row["roll_rate_radps"]) < 0.02)
        self.hold_key("x", lambda row: row["afterburner"] == 1)
        self.hold_key("k", lambda row: row["pitch_rad"] > 0.03)
        xdotool("key", "2")
        self.wait_for_row(lambda row: row["phase"] != 0)
        xdotool("key", "Down")
        self.wait_for_row(lambda row: row["phase"] == 0)
        xdotool("key", "1", "c", "c", "minus", "g", "o", "F12")
        self.hold_key("Tab", lambda row: row["status"] != 0)
        xdotool("key", "s", "w")
        self.wait_for(lambda: self.files("saved/*.json") and self.files("reports/*/index.html"))
        self.quit()
        self.assertEqual(self.record()["summary"]["outcome"], "landed")
        self.assertEqual([pilot["name"] for pilot in self.record()["pilots"]], ["manual", "hold", "manual", "simplex"])
        self.assertEqual(self.files("saved/*.csv")[0].read_bytes(), self.files("telemetry.csv")[0].read_bytes())
        self.assertEqual(len(self.files("screenshots/*.png")), 1)
        self.lander("replay", "--verify")

    def test_optimal_goes_to_the_pad_that_is_clicked_on_the_map(self):
        self.open("--size", "960x720", "--scenario", "t4", "--pad", "2", "--set", "start.altitude_m=1500")
        xdotool("key", "3")
        now_s = self.wait_for_row(lambda row: row["phase"] != 0)["time_s"]
        xdotool("mousemove", "--window", self.window, 805, 110, "click", 1)  # x = 230 m
        self.wait_for_row(lambda row: row["time_s"] > now_s + 1)
        self.hold_key("Tab", lambda row: row["status"] != 0)
        self.quit()
        self.assertEqual((self.record()["summary"]["outcome"], self.record()["summary"]["pad"]), ("landed", 1))

    def test_an_own_pilot_flies_in_the_window_as_it_does_without_one(self):
        flight = ("--scenario", "t1", "--seed", "1", "--pilot-cmd", f"'{Path(LANDER).with_name('example_pilot')}'")
        self.lander(*flight, *SMALL, "-turbo", "50", "--exit-on-end", "--telemetry", "window.csv", env=os.environ)
        self.lander("run", *flight, "--telemetry", "run.csv")
        self.assertEqual((self.folder / "window.csv").read_bytes(), (self.folder / "run.csv").read_bytes())

    def test_tune_with_the_mouse_and_save_the_gains(self):
        self.open("--size", "960x720", "--scenario", "descent")
        self.wait_for_row(lambda row: row["time_s"] > 0.3)
        xdotool("key", "t")
        for x, y in ((330, 102), (435, 169)):  # the Kd slider, and Save as Scenario
            for step in (("mousemove", "--window", self.window, x, y), ("mousedown", 1), ("mouseup", 1)):
                xdotool(*step)
                now_s = self.rows()[-1]["time_s"]
                self.wait_for_row(lambda row: row["time_s"] > now_s + 0.6)
        xdotool("key", "b")
        self.wait_for_row(lambda row: row["desired_angle_rad"] > 0.08)
        self.quit()
        tuned_kd = self.record()["gain_changes"][-1][2]
        self.assertLess(tuned_kd, 10000)
        self.lander("replay", "--verify")
        self.lander("run", "--scenario", self.files("scenarios/*.toml")[0], "--set", "limits.time_s=1", status=1)
        self.assertEqual(self.record()["scenario"]["attitude"]["kd"], tuned_kd)

    def test_watch_a_replay_and_fly_on_from_it(self):
        self.lander("run", "--scenario", "descent", "--set", "limits.time_s=600", "--telemetry", "old.csv", status=1)
        self.lander("replay", "old.csv", *SMALL, "-turbo", "500", "--exit-on-end", env=os.environ)
        self.open("replay", "old.csv", *SMALL)
        xdotool("keydown", "Right", "sleep", 2, "keyup", "Right", "key", "Return")
        self.wait_for_row(lambda row: row["time_s"] > 0)
        self.quit()
        self.assertLess(self.rows()[0]["altitude_m"], 14990)
        self.assertAlmostEqual(self.rows()[0]["vy_mps"], -3, 2)
        self.lander("replay", "--verify")

    def test_the_first_launch_waits_at_the_title_and_leads_to_the_first_mission(self):
        self.open()
        # A screenshot shows that a frame has passed, so that a slow one cannot take two of these keys at once.
        for key in ("Down", "Up", "Return", "p"):
            xdotool("key", key)
            self.screenshot()
        time.sleep(1)
        self.assertEqual(self.rows(), [])
        xdotool("key", "space")
        self.hold_key("Up", lambda row: row["throttle"] > 0)
        self.quit()
        record = self.record()
        self.assertEqual(record["scenario"]["world"]["terrain"], "basin")
        self.assertEqual([pilot["name"] for pilot in record["pilots"]], ["manual"])
        self.assertEqual((record["summary"]["outcome"], record["summary"]["time_s"]),
                         ("aborted", self.rows()[-1]["time_s"]))

    def test_a_gamepad_alone_goes_from_the_first_launch_to_the_arcade_and_quits(self):
        self.open()
        self.pad()
        self.tap(A, A)  # Learn to fly, and start
        self.pad(turn=1, trigger=1)
        self.wait_for_row(lambda row: row["throttle"] == 1 and row["angle_rad"] < -0.05)
        self.pad()
        self.assertEqual(self.record()["scenario"]["world"]["terrain"], "basin")
        self.tap(START, DOWN, DOWN, A, A, A)  # Arcade, Play, and start
        self.wait_for_row(lambda row: row["fuel_kg"] == 8000)
        self.tap(START, UP)
        self.pad(A)  # Quit
        self.assertEqual(self.process.wait(60), 0)

    def test_a_gamepad_watches_the_replay_of_a_crash_and_retries_its_end(self):
        self.open(*SMALL, "--scenario", "straight-down", "-turbo", "5")
        self.pad()
        self.wait_for_row(lambda row: row["status"] != 0)
        self.tap(X, B, LEFT_BUMPER)
        self.wait_for(lambda: self.files("flights/*.csv") and self.rows()[-1:] and self.rows()[-1]["status"] != 0)
        self.assertAlmostEqual(self.rows()[-1]["time_s"], 10, 1)

    def test_an_arcade_game_runs_to_game_over(self):
        """With no hands, each crash costs an eighth of the tank. A gamepad's A only hurries it on."""
        self.open(*SMALL, "--arcade", "--seed", "7", "-turbo", "50", "--exit-on-end")
        self.wait_for_row(lambda row: row["status"] != 0)
        deadline = time.monotonic() + 180
        while self.process.poll() is None and time.monotonic() < deadline:
            for buttons in ((A,), ()):
                self.pad(*buttons)
                time.sleep(0.2)
        self.assertEqual(self.process.wait(1), 0)
        logs = self.files("flights/*.csv") + self.files("telemetry.csv")
        self.assertEqual(sorted(self.rows(log)[0]["fuel_kg"] for log in logs), list(range(1000, 8001, 1000)))
        self.assertEqual(self.record()["scenario"]["world"]["seed"], 7)
        self.lander("replay", "--verify")
        self.assert_refused(["--arcade", "--pilot", "optimal"], "--arcade", "cannot be used with --pilot")

    def test_a_french_keyboard(self):
        self.use_layout("fr")
        self.open(*HIGH_OVER_FLAT)
        self.hold_key("f", lambda row: row["throttle"] == 1)
        self.hold_key("z", lambda row: row["throttle"] == 0)
        xdotool("key", "comma", "eacute")  # where a US keyboard has M, and the key that also says 2
        self.wait_for_row(lambda row: row["phase"] != 0)
        xdotool("key", "m")
        stopped_s = self.standstill()
        xdotool("key", "m")
        self.wait_for_row(lambda row: row["time_s"] > stopped_s)

    def test_a_german_keyboard(self):
        self.use_layout("de")
        self.open(*SMALL, "--scenario", "t4", "--pad", "2", "--pilot", "optimal", "--set", "start.altitude_m=1500")
        for keys, pad in ((("plus",), 2), (("r", "sleep", 1, "key", "plus", "bracketleft"), 1)):
            self.wait_for_row(lambda row: row["time_s"] > 0)
            xdotool("key", *keys)
            self.wait_for_row(lambda row: row["status"] == 0)
            self.hold_key("Tab", lambda row: row["status"] != 0)
            self.wait_for(lambda: "summary" in self.record())
            self.assertEqual(self.record()["summary"]["pad"], pad)

    def test_a_gamepad_plugged_in_late(self):
        self.open(*HIGH_OVER_FLAT)
        self.wait_for_row(lambda row: row["time_s"] > 0.3)
        self.pad(turn=0.1)
        plugged_s = self.rows()[-1]["time_s"]
        self.wait_for_row(lambda row: row["time_s"] > plugged_s + 1)
        self.assertEqual({(row["throttle"], row["angle_rad"]) for row in self.rows()}, {(0, 0)})
        self.pad(B, turn=1, trigger=1)
        self.wait_for_row(lambda row: row["throttle"] == 1 and row["afterburner"] and row["angle_rad"] < -0.05)
        self.pad(slot=-1)
        self.assertLess(self.standstill(), 30)
        xdotool("key", "Return")
        self.wait_for_row(lambda row: row["throttle"] == 0)
        self.pad(A, slot=0)
        self.wait_for_row(lambda row: row["phase"] != 0)
        self.pad(START, slot=0)
        self.assertLess(self.standstill(), 30)
        self.pad(BACK, slot=0)
        self.wait_for(lambda: self.files("flights/*.csv"))
        self.wait_for_row(lambda row: row["phase"] == 0)

    def test_the_window_a_restart_and_run_all_log_the_same_bytes(self):
        flight = ("--scenario", "t5", "-auto", "on")
        self.lander("run", *flight, "--telemetry", "run.csv")
        self.open(*SMALL, *flight, "-turbo", "20")
        self.wait_for_row(lambda row: row["status"] == 1)
        xdotool("key", "r")
        self.wait_for(lambda: self.files("flights/*.csv"))
        self.wait_for_row(lambda row: row["status"] == 1)
        self.quit()
        for log in self.files("telemetry.csv") + self.files("flights/*.csv"):
            self.assertEqual(log.read_bytes(), (self.folder / "run.csv").read_bytes())

    def test_a_stall_or_a_minimised_window_does_not_fast_forward(self):
        self.open(*HIGH_OVER_FLAT)
        self.wait_for_row(lambda row: row["time_s"] > 0.3)
        self.pad(slot=-1, minimised=True)
        before_s = self.standstill()
        time.sleep(2)
        self.pad(slot=-1)
        before_s = self.wait_for_row(lambda row: row["time_s"] > before_s)["time_s"]
        self.process.send_signal(signal.SIGSTOP)
        time.sleep(4)
        self.process.send_signal(signal.SIGCONT)
        self.quit()
        self.assertLess(before_s, 3)
        self.assertLess(self.record()["summary"]["time_s"], before_s + 2)

    def test_exit_on_end_gives_the_flights_status(self):
        result = self.lander(*SMALL, "--pilot", "none", "-turbo", "50", "--exit-on-end", status=1,
                             env={**os.environ, "ALSOFT_DRIVERS": "absent"})
        self.assertEqual(result.stderr, "", "with no audio device it says nothing")

    def test_sound_mappings_fullscreen_and_the_menu_by_mouse(self):
        mapping = "0300{}aabb0000ccdd000011010000,{},a:b0,{}leftx:h0.2,righttrigger:+a5,platform:Linux,"
        config = self.folder / "config" / "lunar-lander"
        config.mkdir(parents=True)
        (config / "gamecontrollerdb.txt").write_text("# mine\r\n" + mapping.format("4ebb", "File", "+") + "\r\n")
        (self.folder / "alsoft.conf").write_text("[general]\nsample-type=int16\n[wave]\nfile=sound.wav\n")
        self.open(*HIGH_OVER_FLAT, SDL_GAMECONTROLLERCONFIG=mapping.format("0000", "Variable", ""),
                  ALSOFT_DRIVERS="wave", ALSOFT_CONF=str(self.folder / "alsoft.conf"))
        self.hold_key("Up", lambda row: row["throttle"] == 1)
        self.assertEqual((self.folder / "pad.mappings").read_text().splitlines(),
                         [mapping.format("0000", "File", "plus_"), mapping.format("0000", "Variable", ""), "error 0"])
        for size in ("1280x800", "480x360"):
            xdotool("key", "F11")
            self.wait_for(lambda: size in xdotool("getwindowgeometry", self.window))
        self.assertIn("fullscreen = false", (config / "settings.toml").read_text())
        xdotool("windowfocus", "--sync", self.window, "mousemove", "--window", self.window, 50, 68, "click", 1)
        self.standstill()
        xdotool("mousemove", "--window", self.window, 200, 234, "click", 1)  # Quit
        self.assertEqual(self.process.wait(60), 0)
        sound = (self.folder / "sound.wav").read_bytes()
        samples = array.array("h", sound[sound.index(b"data") + 8:])
        self.assertGreater(max(samples), 1000)
        self.assertLess(max(map(abs, samples[-2000:])), 3, "the menu silences the engine")

    def test_old_opengl_is_one_line(self):
        self.assert_refused([], "OpenGL 3.3", env={**os.environ, "MESA_GL_VERSION_OVERRIDE": "2.1"})


if __name__ == "__main__":
    unittest.main()
