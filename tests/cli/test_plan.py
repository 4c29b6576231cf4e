"""lander plan, and the orbital scenarios, from outside."""
import json
import unittest

from support.program import ProgramTest


class PlanTest(ProgramTest):
    def test_the_plan_is_what_gets_flown_and_reported(self):
        flight = ("--scenario", "t3-hard", "--pad", "3")
        plan = json.loads(self.lander("plan", *flight, "--json").stdout)
        self.assertEqual((plan["feasible"], plan["pad"], len(plan["burns"])), (True, 3, 2))
        self.assertEqual(self.rows(), [])
        flown = json.loads(self.lander("run", *flight, "--pilot", "optimal", "--json").stdout)
        self.assertAlmostEqual(flown["fuel_used_kg"] / plan["fuel_kg"], 1, delta=0.01)
        self.assertAlmostEqual(flown["time_s"], plan["time_s"], delta=0.5)
        self.assertIn("touchdown", self.lander("plan", *flight).stdout)
        self.lander("report", "-o", "report")
        self.assertIn(f"{plan['fuel_kg']:.1f}, to pad 3", (self.folder / "report/index.html").read_text())

    def test_no_plan_says_why(self):
        plan = json.loads(self.lander("plan", "--set", "start.fuel_fraction=0.01", "--json", status=1).stdout)
        self.assertEqual((plan["feasible"], plan["pad"]), (False, None))
        self.assertIn("too little fuel", plan["reason"])
        self.assert_refused(["plan", "--pad", "9"], "--pad", "no pad 9")

    def test_a_rendezvous_campaign_counts_dockings(self):
        near = ("--scenario", "rendezvous", "--set", "target.ahead_m=500", "--set", "start.y_m=110800")
        self.lander("campaign", *near, "--runs", "2", "--min-rate", "1", "-o", "out")
        self.assertEqual(json.loads((self.folder / "out/summary.json").read_text())["outcomes"], {"docked": 2})
        self.assertIn(",target_speed_mps,", (self.folder / "out/runs.csv").read_text().splitlines()[0])
        self.lander("campaign", *near, "--runs", "2", "-o", "out")  # reads its own rows back

    def test_a_flat_ground_pilot_warns_of_an_orbit(self):
        result = self.lander("run", "--scenario", "apollo11", "-auto", "on", "--set", "limits.time_s=1", status=1)
        self.assertIn("--pilot optimal", result.stderr)


if __name__ == "__main__":
    unittest.main()
