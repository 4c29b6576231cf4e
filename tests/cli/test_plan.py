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
        self.assertEqual(plan["trouble_code"], "fuel")
        self.assert_refused(["plan", "--pad", "9"], "--pad", "no pad 9")

    def test_a_plan_gives_the_cost_of_each_constraint(self):
        flight = ("--scenario", "t5", "--pad", "0")
        vertical, slope = ("--set", "pilot.vertical_from_m=100"), ("--set", "pilot.glide_slope_deg=30")
        free, sloped, both = (json.loads(self.lander("plan", *flight, *more, "--json").stdout)
                              for more in ((), slope, slope + vertical))
        self.assertEqual((free["constraint_costs_kg"], free["time_limit"], both["remarks"]), ({}, "free", []))
        costs = both["constraint_costs_kg"]
        self.assertAlmostEqual(costs["all"], both["fuel_kg"] - free["fuel_kg"], places=2)
        self.assertAlmostEqual(costs["pilot.vertical_from_m"], both["fuel_kg"] - sloped["fuel_kg"], places=2)
        self.assertGreater(costs["pilot.vertical_from_m"], 50)
        self.assertIn("pilot.vertical_from_m = 100 costs", self.lander("plan", *flight, *vertical).stdout)
        self.assert_refused(["plan", "--set", "pilot.glide_slope_deg=90"], "pilot.glide_slope_deg", "0 to 85")

    def test_plan_and_run_say_what_was_given_up(self):
        for setting, words in (("limits.time_s=31", "time limit of 31 s has shaped"),
                               ("pilot.glide_slope_deg=80", "holds for the last")):
            flight = ("--scenario", "t1", "--pad", "1", "--pilot", "optimal", "--set", setting)
            self.assertIn(words, self.lander("plan", *flight).stdout)
            self.assertEqual(self.lander("run", *flight).stderr.count(words), 1)

    def test_failures_are_counted_by_their_codes(self):
        dry = ("--scenario", "dispersed", "--pilot", "optimal", "--set", "start.fuel_fraction=0.01")
        self.assertIn("Stated causes: 3 fuel", self.lander("campaign", *dry, "--runs", "3", "-o", "out").stdout)
        self.assertEqual(json.loads((self.folder / "out/summary.json").read_text())["trouble_codes"], {"fuel": 3})
        lines = (self.folder / "out/runs.csv").read_text().splitlines()
        self.assertEqual([line.rpartition(",")[2] for line in lines], ["trouble_code"] + 3 * ["fuel"])
        self.assertIn("Flew 0 flights", self.lander("campaign", *dry, "--runs", "3", "-o", "out").stdout)
        self.assertEqual(json.loads(self.lander("run", *dry, "--json", status=1).stdout)["trouble_code"], "fuel")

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
