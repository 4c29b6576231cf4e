"""Campaigns from outside: their files, resuming, shards, and the commands that they print."""
import csv
import html
import json
import math
import re
import shlex
import shutil
import signal
import subprocess
import time
import unittest

from support.program import LANDER, ROOT, ProgramTest

# Short flights, of which about half land.
SCENARIO = """
world.terrain = "flat"
pilot.name = "hold"
errors.velocity_noise_mps = 0.05
[dispersions]
"start.altitude_m" = { uniform = [2, 8] }
"start.vx_mps" = { normal = [0, 3] }
"""
CAMPAIGN = ("campaign", "--scenario", "it's.toml", "--runs", "30")
FILES = ("runs.csv", "run-paths.csv", "summary.json", "index.html")


class CampaignTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "it's.toml").write_text(SCENARIO)

    def runs(self, name):
        return list(csv.DictReader((self.folder / name / "runs.csv").read_text().splitlines()))

    def assert_same_files(self, one, other):
        for name in FILES:
            self.assertEqual((self.folder / one / name).read_bytes(), (self.folder / other / name).read_bytes(), name)

    def shell(self, command):
        return subprocess.run(["bash", "-c", command], cwd=self.folder, capture_output=True, text=True, timeout=300)

    def test_the_summary_counts_the_rows_and_sets_the_exit_status(self):
        summary = json.loads(self.lander(*CAMPAIGN, "-o", "a", "--json").stdout)
        self.assertEqual(summary, self.record("a/summary.json"))
        runs = self.runs("a")
        self.assertEqual([int(row["run"]) for row in runs], list(range(30)))
        landed = sum(abs(float(row["start.vx_mps"])) <= 2 for row in runs)
        self.assertEqual((summary["runs"], summary["landed"]), (30, landed))
        self.assertEqual(summary["reasons"], {"horizontal_speed": 30 - landed})
        self.lander(*CAMPAIGN, "-o", "a", "--min-rate", landed / 30)
        self.assertIn("--min-rate", self.lander(*CAMPAIGN, "-o", "a", "--min-rate", "99%", status=1).stderr)

    def test_the_reports_command_flies_the_same_run_and_it_verifies(self):
        self.lander(*CAMPAIGN, "--seed", "5", "--set", 'attitude.model="ideal"', "-o", "a")
        page = (self.folder / "a/index.html").read_text()
        command, run = re.search(r"<td>([^<]* --run (\d+))</td>", page).groups()
        alone = json.loads(self.shell(html.unescape(command) + " --json").stdout)
        for key in ("time_s", "x_m", "vy_mps", "fuel_used_kg"):
            self.assertEqual(alone[key], float(self.runs("a")[int(run)][key]))
        self.lander("replay", "--verify")

    def test_jobs_and_shards_under_gnu_parallel_change_nothing(self):
        campaign = (*CAMPAIGN, "--compare", "none")
        self.lander(*campaign, "-o", "one", "--jobs", "1")
        self.lander(*campaign, "-o", "five", "--jobs", "5")
        self.assert_same_files("one", "five")
        spread = self.shell("HOME=$PWD parallel --quote " + shlex.join([LANDER, *campaign]) +
                            " --jobs 1 --shard {}/4 -o shards/{} ::: 1 2 3 4")
        self.assertEqual(spread.returncode, 0, spread.stderr)
        self.assert_refused(["merge", "shards/1", "shards/2", "shards/4", "-o", "all"], "run 3, of shard 3/4")
        self.lander("merge", "shards/3", "shards/1", "shards/4", "shards/2", "shards/2", "-o", "all")
        self.assert_same_files("one", "all")
        self.lander(*campaign, "--seed", "2", "--shard", "0/4", "-o", "other")
        self.assert_refused(["merge", "shards/1", "other", "-o", "all"], "other", "world.seed")

    def test_pilots_are_compared_on_identical_starts(self):
        self.lander(*CAMPAIGN, "--compare", "none", "-o", "a")
        pairs = list(zip(self.runs("a")[::2], self.runs("a")[1::2]))
        for hold, none in pairs:
            self.assertEqual((hold["pilot"], none["pilot"]), ("hold", "none"))
            self.assertEqual((hold["seed"], hold["start.vx_mps"]), (none["seed"], none["start.vx_mps"]))
        saved = [float(hold["fuel_used_kg"]) for hold, none in pairs if hold["outcome"] == none["outcome"] == "landed"]
        against = self.record("a/summary.json")["compared"][0]["against_first"]
        self.assertEqual(against["both_landed"], len(saved))
        self.assertAlmostEqual(against["extra_fuel_kg"], -sum(saved) / len(saved))

    def test_an_interrupted_or_killed_campaign_resumes_to_the_same_files(self):
        # Each flight's pilot takes a ticket, and hangs if there is none.
        pilot = ("take() { for ticket in tickets/*; do rmdir $ticket && return; done; sleep 300; }; take; "
                 "read s; while read o; do echo '{\"throttle\": 0}'; done")
        campaign = (*CAMPAIGN[:-1], "8", "--pilot-cmd", pilot, "--pilot-timeout", "200", "--jobs", "2")

        def hand_out(count):
            for ticket in range(count):
                (self.folder / f"tickets/{ticket}").mkdir(parents=True)

        hand_out(8)
        self.lander(*campaign, "-o", "whole")
        for how, done in ((signal.SIGINT, 2), (signal.SIGKILL, 4)):
            hand_out(done)  # the stored runs are flown again, to check them
            process = self.start(*campaign, "-o", "parts")
            while not (self.folder / "parts/runs.csv").exists() or len(self.runs("parts")) < done:
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            self.assert_refused([*campaign, "-o", "parts"], "being flown")
            process.send_signal(how)
            self.assertEqual(process.wait(), 1 if how == signal.SIGINT else -how)
            self.assertEqual(len(self.runs("parts")), done)
        self.assertFalse(self.record("parts/summary.json")["complete"])
        with open(self.folder / "parts/runs.csv", "a") as runs:
            runs.write("7,external,123")
        hand_out(8)
        self.assertIn("Flew 4 flights", self.lander(*campaign, "-o", "parts").stdout)
        self.assert_same_files("whole", "parts")

    def test_a_campaign_that_release_0_1_began_on_a_round_world_is_resumed(self):
        shutil.copytree(ROOT / "tests/io/stored/orbit-campaign", self.folder / "old")
        resumed = self.lander("campaign", "--scenario", "rendezvous", "--runs", "3", "-o", "old")
        self.assertIn("Flew 1 flights", resumed.stdout)

    def test_a_campaign_that_the_autopilot_of_release_0_1_flew_is_reported_as_it_stands(self):
        shutil.copytree(ROOT / "tests/io/stored/optimal-campaign", self.folder / "old")
        runs = (self.folder / "old/runs.csv").read_text()
        reported = self.lander("campaign", "--scenario", "dispersed", "--pilot", "optimal", "--runs", "2", "-o", "old")
        self.assertIn("landed 2 of 2", reported.stdout)
        self.assertIn("release 0.1 flew", reported.stderr)
        self.assertEqual((self.folder / "old/runs.csv").read_text(), runs)

    def test_more_runs_extend_a_campaign(self):
        campaign = ("campaign", "--scenario", "dispersed", "--pilot", "optimal", "--runs")
        self.lander(*campaign, 7, "-o", "whole")
        self.lander(*campaign, 3, "-o", "parts")
        self.assertIn("Flew 4 flights", self.lander(*campaign, 7, "-o", "parts").stdout)
        self.assert_same_files("whole", "parts")
        self.assert_refused([*campaign, 3, "-o", "parts"], "campaign.runs is 7, not 3")

    def test_a_pilots_own_parameters_are_swept_told_to_it_and_kept(self):
        (self.folder / "mine.py").write_text(
            "import json, sys\n"
            "params = json.loads(input())['scenario']['pilot']['params']\n"
            "answer = {'throttle': params['lift'] * params['share'], 'afterburner': True}\n"
            "for line in sys.stdin:\n"
            "    print(json.dumps(answer), flush=True)\n")
        (self.folder / "sweep.toml").write_text(
            "[limits]\ntime_s = 1\nafterburner = false\n[pilot.params]\nshare = 0.5\n"
            "[dispersions]\n'pilot.params.lift' = { values = [0.2, 0.8] }\n")
        flight = ("--scenario", "sweep.toml", "--pilot-cmd", "python3 mine.py")
        for _ in "flown", "read back":
            self.lander("campaign", *flight, "--runs", 3, "-o", "a")
        flown = [(run["pilot.params.lift"], round(float(run["fuel_used_kg"]))) for run in self.runs("a")]
        self.assertEqual(flown, [("0.2", 20), ("0.8", 80), ("0.2", 20)])  # 200 kg/s, and no afterburner
        self.lander("run", *flight, "--run", 1, "--telemetry", "a.csv", status=1)
        self.assertEqual(json.loads((self.folder / "a.json").read_text())["scenario"]["pilot"]["params"],
                         {"lift": 0.8, "share": 0.5})
        self.lander("replay", "a.csv", "--verify")
        self.assert_refused(["run", "--set", "pilot.params.gain=high"], "pilot.params.gain must be a number")
        self.assert_refused(["run", "--set", "pilot.params=3"], "pilot.params.NAME")

    def test_a_kd_sweeps_overshoot_is_that_of_a_second_order_system(self):
        inertia, kp, ratios = 380000, 1520000, (0.2, 0.35, 0.5, 0.7)
        kds = [2 * ratio * math.sqrt(kp * inertia) for ratio in ratios]
        (self.folder / "kd.toml").write_text(
            "world = { terrain = 'flat', step_s = 0.001 }\npilot.name = 'none'\nlimits.time_s = 15\n"
            f"start.angle_deg = 2\nattitude.kp = {kp}\n[dispersions]\n'attitude.kd' = {{ values = {kds} }}\n")
        sweep = ("campaign", "--scenario", "kd.toml", "--runs")
        self.assertIn("does not get through the sweep", self.lander(*sweep, 3, "-o", "a").stderr)
        cells = json.loads(self.lander(*sweep, 8, "-o", "a", "--json").stdout)["sweep"]
        for ratio, kd, cell in zip(ratios, kds, cells, strict=True):
            self.assertEqual((cell["attitude.kd"], cell["runs"], cell["yaw_rise_s"]), (kd, 2, None))
            textbook = 100 * math.exp(-math.pi * ratio / math.sqrt(1 - ratio ** 2))
            self.assertAlmostEqual(cell["roll_overshoot_percent"], textbook, delta=0.2)
        for title in ("Rise", "Overshoot", "Settling", "Landed", "Fuel used", "Score"):
            self.assertIn(f"<title>{title}</title>", (self.folder / "a/index.html").read_text())
        self.lander(*sweep, 8, "-o", "whole")
        self.assert_same_files("a", "whole")

    def test_two_swept_keys_give_a_heat_map(self):
        self.lander(*CAMPAIGN, "--set", "dispersions.start.vx_mps={values=[1,3]}", "--set",
                    "dispersions.limits.horizontal_mps={values=[0.5,2,4]}", "-o", "a")
        landed = re.search(r"<p>Landed \(%\).*?</table>", (self.folder / "a/index.html").read_text(), re.S).group()
        rows = [[float(cell) for cell in re.findall(r">([\d.]+)</t", row)] for row in landed.split("</tr>")[:-1]]
        self.assertEqual(rows, [[0.5, 2, 4], [1, 0, 100, 100], [3, 0, 0, 100]])

    def test_causes_are_grouped_and_the_first_paths_of_each_kind_are_kept(self):
        self.lander("campaign", "--scenario", "t1", "--pilot", "optimal", "--runs", 12, "--set",
                    "dispersions.start.fuel_fraction={uniform=[0.01,0.05]}", "-o", "dry")
        self.assertGreater(len({run["pilot_trouble"] for run in self.runs("dry")}), 8)
        self.assertIn("<td>fuel</td><td>12</td><td>100%</td>", (self.folder / "dry/index.html").read_text())

        self.lander(*CAMPAIGN[:-1], 150, "-o", "a")
        runs = self.runs("a")
        with open(self.folder / "a/run-paths.csv") as file:
            ends = {row["run"]: row for row in csv.DictReader(file)}
        kinds = [[run["run"] for run in runs if run["outcome"] == outcome][:50] for outcome in ("landed", "crashed")]
        self.assertEqual(set(ends), {*kinds[0], *kinds[1]})
        for run, end in ends.items():
            self.assertAlmostEqual(float(end["x_m"]), float(runs[int(run)]["x_m"]) - 500, delta=0.006)
            self.assertEqual(float(end["y_m"]), 0)
        for title in ("Paths", "Speeds at touchdown", "Fuel used in landings", "Touchdown speed in crashes"):
            self.assertIn(f"<title>{title}</title>", (self.folder / "a/index.html").read_text())
        for shard in 1, 2:
            self.lander(*CAMPAIGN[:-1], 150, "--shard", f"{shard}/2", "-o", shard)
        self.lander("merge", 1, 2, "-o", "merged")
        self.assert_same_files("a", "merged")
        (self.folder / "a/run-paths.csv").write_text("run,pilot,x_m,y_m\n0,hold,1,oops\n")
        self.assert_refused([*CAMPAIGN[:-1], 150, "-o", "a"], "run-paths.csv:2")

    def test_an_edited_pilot_is_found_out_wherever_its_code_is(self):
        pilot = "import sys\ninput()\nfor line in sys.stdin:\n    print('{\"throttle\": %s}', flush=True)\n"
        campaign = (*CAMPAIGN[:-1], "3", "--pilot-cmd", "python3 -B -m mine", "-o", "a")
        (self.folder / "mine.py").write_text(pilot % 0)
        self.lander(*campaign)
        self.assertIn("Flew 0 flights", self.lander(*campaign).stdout)
        (self.folder / "mine.py").write_text(pilot % 0.1)
        self.assert_refused(campaign, "ends otherwise", "--fresh")

    def test_landing_is_no_success_in_a_rendezvous(self):
        grounded = ("--scenario", "rendezvous", "-terrain", "flat", "--set", "start.altitude_m=1", "-vx", "0",
                    "--set", "start.vy_mps=0", "--pilot", "none")
        for _ in "flown", "read back":
            self.assertIn("docked 0 of 4", self.lander("campaign", *grounded, "--runs", "4", "-o", "a").stdout)
            summary = self.record("a/summary.json")
            self.assertEqual((summary["landing_rate"], summary["outcomes"]), (0, {"landed": 4}))
        self.assertIn("Landed without docking", self.lander("run", *grounded, status=1).stdout)
        self.lander("replay", "--verify")

    def test_a_folder_that_holds_something_else_is_refused_and_left_alone(self):
        self.lander(*CAMPAIGN, "-o", "a")
        before = (self.folder / "a/runs.csv").read_text()
        for change, cause in ((("--seed", "2"), "world.seed is 1, not 2"), (("--pilot", "none"), "pilot"),
                              (("--runs", "29"), "runs"), (("--shard", "1/2"), "shard"), (("-vx", "1"), "vx_mps")):
            self.assert_refused([*CAMPAIGN, *change, "-o", "a"], "different campaign", cause)
        self.assertEqual((self.folder / "a/runs.csv").read_text(), before)
        (self.folder / "a/runs.csv").write_text(before.replace("\n2,", "\n2.0,"))
        self.assert_refused([*CAMPAIGN, "-o", "a"], "runs.csv:4")
        (self.folder / "a/runs.csv").write_text(re.sub("landed,|crashed,[a-z_]*", "timeout,", before))
        self.assert_refused([*CAMPAIGN, "-o", "a"], "run 0 ends otherwise")
        self.lander(*CAMPAIGN, "-o", "a", "--fresh")
        self.assertEqual((self.folder / "a/runs.csv").read_text(), before)
        (self.folder / "a/campaign.toml").unlink()
        self.assert_refused([*CAMPAIGN, "-o", "a", "--fresh"], "runs.csv but no campaign")

    def test_a_failing_pilot_ends_only_its_own_flights_and_its_words_stay_text(self):
        (self.folder / "pilot.sh").write_text("echo '<script>,\"' >&2; exit 4")
        campaign = (*CAMPAIGN[:-1], "3", "--compare-cmd", "sh pilot.sh", "-o", "a")
        self.lander(*campaign)
        self.assertEqual([row["outcome"] == "pilot_error" for row in self.runs("a")], [False, True] * 3)
        self.assertEqual(self.runs("a")[1]["pilot_trouble"], 'the pilot exited with status 4: <script>,"')
        self.assertNotIn("<script>", (self.folder / "a/index.html").read_text())
        (self.folder / "pilot.sh").write_text("touch ran")
        self.assert_refused(campaign, "pilot's program has changed")
        self.lander("merge", "a", "-o", "b")
        self.assertFalse((self.folder / "ran").exists())

    def test_bad_options_are_one_line(self):
        for option, value in (("--runs", "0"), ("--runs", "1.5"), ("--jobs", "0"), ("--shard", "5/4"), ("--shard", "2"),
                              ("--min-rate", "99"), ("--compare", "nobody"), ("--compare", "hold"), ("--run", "1"),
                              ("--pilot-cmd", " "), ("--telemetry", "a.csv")):
            self.assert_refused([*CAMPAIGN, option, value], option)
        self.assert_refused([*CAMPAIGN, "-o", "it's.toml"], "it's.toml", "folder")
        self.assert_refused(["merge", "nowhere"], "nowhere")
        self.assertFalse((self.folder / "telemetry").exists())

    def test_the_printed_command_flies_the_same_run_when_the_radius_is_dispersed(self):
        summary = json.loads(self.lander("campaign", "--set", "dispersions.world.radius_m={uniform=[1500,3000]}",
                                         "--pilot", "optimal", "--runs", 3, "--json", "-o", "round").stdout)
        with open(self.folder / "round/runs.csv", newline="") as file:
            fuel_kg = {int(row["run"]): float(row["fuel_used_kg"]) for row in csv.DictReader(file)}
        self.assertEqual(len(summary["worst"]), 3)
        for worst in summary["worst"]:
            alone = json.loads(self.lander(*shlex.split(worst["command"])[1:], "--json").stdout)
            self.assertEqual(alone["fuel_used_kg"], fuel_kg[worst["run"]])


if __name__ == "__main__":
    unittest.main()
