"""report, replay --verify, tune, and the plotting script."""
import json
import os
import signal
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from support.program import ROOT, ProgramTest

COURSE_PLOTS = ("x", "y", "vx", "vy", "throttle", "angle")


class AnalysisTest(ProgramTest):
    def fly(self, log, *options, status=0):
        self.lander("run", "--scenario", "t5", *options, "--telemetry", log, status=status)

    def page(self):
        return (self.folder / "out/index.html").read_text()

    def test_two_flights_give_the_twelve_plots_and_a_comparison(self):
        self.fly("a.csv", "--pilot", "manual", status=1)
        self.fly("b.csv", "--set", "attitude.kp=4e6")
        self.assertEqual(self.lander("report", "a.csv", "b.csv", "-o", "out").stdout, "out/index.html\n")
        for prefix in ("1-a", "2-b", "compare"):
            for plot in (*COURSE_PLOTS, "path", "altitude", "fuel"):
                drawing = ElementTree.parse(self.folder / f"out/{prefix}-{plot}.svg")
                self.assertTrue(drawing.findall("{*}polyline"))
        for text in ("Landed on pad 0 (2x)", "Crashed: down", "<td>attitude.kp</td><td>4000000</td><td>4655000</td>",
                     f"<td>{self.record('b.json')['summary']['score']}</td>", "Overshoot"):
            self.assertIn(text, self.page())
        self.assertNotRegex(self.page(), r"src=|href=|url\(")

    def test_names_stay_text(self):
        (self.folder / "<script>.ter").write_text("name <script>\n0 0 1\n1000 0\n")
        self.lander("run", "-terrain", "<script>.ter", "--telemetry", "<script>&.csv")
        self.lander("report", "<script>&.csv", "<script>&.csv", "-o", "out")
        self.assertNotIn("<script>", self.page())
        self.assertIn("terrain &#60;script&#62;.ter", self.page())
        for drawing in (self.folder / "out").glob("*.svg"):
            ElementTree.parse(drawing)

    def test_a_gain_sweep_leads_with_the_gains_and_the_steps(self):
        for name, kd in (("a", 8e5), ("b", 3e6)):
            self.lander("run", "--scenario", "descent", "--vehicle", "classic", "--set", f"attitude.kd={kd}", "--set",
                        "limits.time_s=8", "--telemetry", name + ".csv", status=1)
        self.lander("report", "a.csv", "b.csv", "-o", "out")
        parts = ("<td>attitude.kd</td><td>800000</td><td>3000000</td>", "roll: overshoot", "compare-roll-step.svg",
                 "compare-angle.svg", "Fuel used", "Much the same", "compare-y.svg", "vehicle classic (changed)")
        places = [self.page().index(part) for part in parts]
        self.assertEqual(places, sorted(places))

    def test_guidance_gets_its_tracking_error_and_fuel_under_the_plan_is_explained(self):
        self.fly("a.csv", "--pilot", "optimal", "--set", "errors.exhaust_scale=1.02")
        self.lander("report", "a.csv", "-o", "out")
        self.assertRegex(self.page(), r"Fuel over that plan \(%\)</td><td>-")
        for text in ("had a better engine than its briefing says", "Tracking error", "vehicle classic ·"):
            self.assertIn(text, self.page())
        self.assertNotIn("not settled", self.page())

    def test_a_report_of_release_0_1_is_replaced_though_its_plots_had_other_sizes(self):
        self.fly("a.csv")
        self.lander("report", "a.csv", "-o", "out")
        (self.folder / "out/1-a-path.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1090 480" width="1090" height="480" role="img" '
            'font-family="Helvetica, Arial, sans-serif" font-size="12" stroke-linejoin="round"><title>Path</title>')
        self.lander("report", "a.csv", "-o", "out")
        ElementTree.parse(self.folder / "out/1-a-path.svg")

    def test_a_log_alone_or_with_a_damaged_record_says_what_is_left_out(self):
        self.fly("a.csv")
        record = self.folder / "a.json"
        for damage in (lambda: record.write_text(record.read_text()[:900]), record.unlink):
            damage()
            self.assertIn("left out", self.lander("report", "a.csv", "-o", "out").stderr)
            self.assertIn("left out: the terrain", self.page())
            self.assert_refused(["replay", "a.csv", "--verify"], "a.json")

    def test_a_killed_flight_can_be_reported_on_but_not_verified(self):
        self.interrupt_endless_flight(signal.SIGKILL)
        self.assertIn("killed", self.lander("report", "-o", "out").stderr)
        self.assertIn("The log ends in flight", self.page())
        self.assert_refused(["replay", "--verify"], "never ended")

    def test_verify_names_a_changed_number(self):
        self.fly("a.csv")
        self.assertIn("verified", self.lander("replay", "a.csv", "--verify").stdout)
        log = self.folder / "a.csv"
        log.write_text(log.read_text().replace("\n1,875,", "\n1,876,"))
        self.assertIn("row 21 (t = 1 s) differs: x_m", self.lander("replay", "a.csv", "--verify", status=1).stdout)

    def test_tuned_gains_cost_less_and_land(self):
        tuned = json.loads(self.lander("tune", "--vehicle", "trainer", "--json").stdout)
        self.assertLess(tuned["cost"], tuned["given"]["cost"])
        (self.folder / "tuned.toml").write_text(self.lander("tune", "--vehicle", "trainer").stdout.split("\n\n")[-1])
        self.lander("run", "--vehicle", "trainer", "--scenario", "tuned.toml")
        self.assertEqual(self.record()["scenario"]["attitude"]["kd"], tuned["kd"])
        self.assert_refused(["tune", "--set", "attitude.model=ideal"], "rcs")

    def test_tune_gives_the_linear_loop_and_plots_it(self):
        roll = json.loads(self.lander("tune", "--json", "-o", "loop").stdout)["given"]["roll"]
        self.assertEqual((roll["a"], roll["b"], roll["stable"]), ([[0, 1], [0, 0]], [0, 1 / 380000], True))
        self.assertAlmostEqual(roll["poles"][0][0], -0.9 * 3.5)
        self.assertAlmostEqual(roll["poles"][0][1], 3.5 * (1 - 0.9 ** 2) ** 0.5)
        self.assertAlmostEqual(10 ** (roll["gain_margin_db"] / 20), 2 * 380000 / (2394000 * 0.01))
        self.assertEqual(len(list((self.folder / "loop").glob("*.svg"))), 12)
        idle = self.lander("tune", "--set", "attitude.kp=0", "--set", "attitude.kd=0", "-o", "loop").stdout
        self.assertIn("not stable", idle)
        self.assertNotRegex((self.folder / "loop/index.html").read_text(), r"\b(nan|inf)\b")
        self.fly("a.csv")
        self.assert_refused(["report", "a.csv", "-o", "loop"], "index.html")

    def test_the_python_script_draws_its_plots(self):
        self.fly("a.csv")
        subprocess.run([sys.executable, ROOT / "telemetry/plot.py", "a.csv", "a.png"], cwd=self.folder, check=True,
                       env={**os.environ, "MPLBACKEND": "agg"}, capture_output=True)
        self.assertGreater((self.folder / "a.png").stat().st_size, 30000)


if __name__ == "__main__":
    unittest.main()
