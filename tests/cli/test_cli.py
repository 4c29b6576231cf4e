"""The command line, the exit status, and the files that a flight leaves."""
import json
import resource
import signal
import unittest

from support.program import ProgramTest

HEADER = (
    "time_s,x_m,y_m,vx_mps,vy_mps,throttle,angle_rad,altitude_m,downrange_m,mass_kg,fuel_kg,thrust_n,flow_kgps,"
    "desired_angle_rad,pitch_rad,yaw_rad,roll_rate_radps,pitch_rate_radps,yaw_rate_radps,"
    "torque_roll_nm,torque_pitch_nm,torque_yaw_nm,rcs_left,rcs_right,rcs_front,rcs_back,rcs_yaw_left,rcs_yaw_right,"
    "throttle_command,afterburner,desired_pitch_rad,desired_yaw_rad,phase,status")


class CommandLineTest(ProgramTest):
    def test_a_course_flight_leaves_its_log_and_record(self):
        summary = json.loads(self.lander("run", "-terrain", "t4.ter", "-vx", "-25", "-auto", "on", "--json").stdout)
        self.assertEqual((summary["outcome"], summary["pad"], summary["multiplier"]), ("landed", 2, 2))
        self.assertEqual((self.folder / "telemetry/telemetry.csv").read_text().split("\n")[0], HEADER)
        record = self.record()
        self.assertEqual(record["format"], 1)
        self.assertEqual(record["summary"], summary)
        self.assertEqual(record["scenario"]["vehicle"]["dry_mass_kg"], 35532)
        self.assertEqual(record["terrain"]["points"][0], [0, 22.8, 0])
        self.assertEqual(record["phases"][int(self.rows()[-1]["phase"])], "vertical")

    def test_of_two_options_for_one_key_the_later_wins(self):
        short = ("run", "--set", "limits.time_s=0")
        self.lander(*short, "--set", "start.vx_mps=1", "--vx", "2", "--scenario", "t1", status=1)
        self.assertEqual(self.rows()[0]["vx_mps"], 2)
        self.lander(*short, "-vx=2", "--set", "start.vx_mps=1", status=1)
        self.assertEqual(self.rows()[0]["vx_mps"], 1)
        self.assertEqual(len(list((self.folder / "telemetry/flights").iterdir())), 2)

    def test_a_crash_exits_1(self):
        self.assertIn("Crashed", self.lander("run", "--pilot", "none", "--telemetry", "none", status=1).stdout)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_help(self):
        for option in ("-h", "--h", "--help"):
            self.assertIn("-terrain", self.lander(option).stdout)

    def test_bad_input_is_one_line(self):
        (self.folder / "bad.ter").write_text("0 0\n5 x\x1b[2J\n")
        self.assert_refused(["run", "-terrain", "bad.ter"], "bad.ter:2", "x?[2J")
        self.assert_refused(["-terrain", "bad.ter"], "bad.ter:2")
        self.assert_refused(["run", "-vx", "fast"], "-vx", "fast")
        self.assert_refused(["run", "-vx"], "-vx")
        self.assert_refused(["run", "-turbo", "0"], "-turbo")
        self.assert_refused(["run", "-auto", "maybe"], "-auto", "on, off")
        self.assert_refused(["run", "--piolt", "hold"], "--piolt", "--pilot")
        self.assert_refused(["run", "--set", "gravity"], "--set", "KEY=VALUE")
        self.assert_refused(["run", "--scenario", "/dev/zero"], "/dev/zero", "limit")
        self.assert_refused(["run", "--telemetry", "a.json"], "--telemetry")
        self.assert_refused(["fly"], "fly", "run")
        self.assert_refused(["--size", "big"], "--size")

    def test_with_no_display(self):
        self.assert_refused([], "cannot open a window")
        result = self.lander("--window-if-possible", "--camera", "chase", "-auto", "off")
        self.assertIn("no display", result.stderr)
        self.assertEqual(self.record()["summary"]["outcome"], "landed")

    def test_ctrl_c_finishes_the_record(self):
        self.assertEqual(self.interrupt_endless_flight(signal.SIGINT), 0)
        self.assertEqual(self.record()["summary"]["time_s"], self.rows()[-1]["time_s"])

    def test_a_killed_flight_leaves_its_rows_and_the_first_record(self):
        self.interrupt_endless_flight(signal.SIGKILL)
        self.assertNotIn("summary", self.record())
        self.assertEqual(self.rows()[2]["time_s"], 200)

    def test_a_disk_that_fills_leaves_whole_rows(self):
        result = self.lander("run", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000)))
        self.assertIn("cannot write", result.stderr)
        self.assertTrue((self.folder / "telemetry/telemetry.csv").read_text().endswith("\n"))
        self.assertGreater(len(self.rows()), 50)


if __name__ == "__main__":
    unittest.main()
