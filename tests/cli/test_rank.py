"""lander rank, as a teacher would use it."""
import csv
import json
import re
import subprocess
import unittest
import urllib.parse

from support.program import ProgramTest

# A fall of 2 to 8 m, which ends in a landing from under 4.9 m.
SCENARIO = """
world.terrain = "flat"
start.vx_mps = 0
[dispersions]
"start.altitude_m" = { values = [2, 4, 6, 8] }
"""
RANK = ("rank", "class", "--scenario", "drop.toml", "--runs", 8, "-o", "out")


def steady(throttle):
    return f"read s; while read o; do echo '{{\"throttle\": {throttle}}}'; done\n"


class RankTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "drop.toml").write_text(SCENARIO)

    def hand_in(self, files):
        for name, text in files.items():
            (self.folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / "class" / name).write_text(text)

    def ranking(self):
        with open(self.folder / "out/ranking.csv", newline="") as file:
            return {row["name"]: row for row in csv.DictReader(file)}

    def test_pilots_are_ranked_by_name_and_a_bad_one_costs_only_its_row(self):
        self.hand_in({
            "ada.sh": steady(0.2), "Bo B/unzipped/pilot.sh": ". ./law.sh", "Bo B/unzipped/law.sh": steady(0.2),
            "cy.py": "import json, sys\ninput()\nfor _ in sys.stdin: print(json.dumps({'throttle': 0}), flush=True)",
            "json.py": "raise SystemExit('=</script>,\"')", "hang.sh": "sleep 300",
            "=1+1 #<b>$(touch ran).sh": "exit 3",
            "dee.cpp": "int main() {}", "README.md": "Hand in here.", ".hidden.sh": "touch ran"})
        result = self.lander(*RANK, "--pilot-timeout", 1, "--jobs", 3, "--compare", "hold")
        self.assertIn("passed over as documents: README.md", result.stderr)
        self.assertIn("<h2>ada</h2>", (self.folder / "out/pilots/ada.sh/index.html").read_text())
        rows = self.ranking()
        self.assertEqual([(row["rank"], name, row["landed"]) for name, row in rows.items() if name != "hold"],
                         [("1", "Bo B", "8"), ("1", "ada", "8"), ("3", "cy", "4"), ("4", "'=1+1 #<b>$(touch ran)", "0"),
                          ("4", "hang", "0"), ("4", "json", "0"), ("", "dee", "")])
        self.assertEqual((rows["hold"]["rank"], rows["hold"]["landing_rate"]), ("", "1"))
        self.assertEqual(rows["json"]["first_error"], 'the pilot exited with status 1: =</script>,"')
        self.assertIn("no answer", rows["hang"]["first_error"])
        self.assertLess(int(rows["hang"]["flown"]), 8)
        self.assertEqual((rows["cy"]["first_error_run"], rows["cy"]["landing_rate"]), ("2", "0.5"))
        self.assertFalse((self.folder / "ran").exists())

        with open(self.folder / "out/pilots/cy.py/runs.csv") as file:
            scores = [int(run["score"]) for run in csv.DictReader(file)]
        self.assertAlmostEqual(float(rows["cy"]["mean_score"]), sum(scores) / 8, delta=0.06)
        again = subprocess.run(rows["cy"]["command"] + " --json", shell=True, cwd=self.folder, capture_output=True)
        self.assertAlmostEqual(json.loads(again.stdout)["vy_mps"], -(2 * 1.62 * 6) ** 0.5, places=6)
        page = (self.folder / "out/index.html").read_text()
        self.assertNotRegex(page, "<b>|</script>")
        links = re.findall(r'href="([^"]*)"', page)
        self.assertEqual(len(links), 7)
        for link in links:
            self.assertTrue((self.folder / "out" / urllib.parse.unquote(urllib.parse.urlparse(link).path)).exists())

    def test_only_what_was_handed_in_again_is_flown_again(self):
        self.hand_in({"ada.sh": "echo >> ada.log; " + steady(0.2), "bo.sh": steady(0)})
        self.lander(*RANK)
        self.hand_in({"bo.sh": steady(0.2), "cy.sh": steady(0)})
        self.lander(*RANK)
        self.assertEqual({name: row["landed"] for name, row in self.ranking().items()},
                         {"ada": "8", "bo": "8", "cy": "4"})
        self.assertEqual(len((self.folder / "ada.log").read_text()), 8 + 3)  # three are tried, to see that they hold
        self.assert_refused([*RANK, "--seed", 2], "different campaign", "--fresh")
        self.lander(*RANK, "--seed", 2, "--fresh")

    def test_a_flight_has_a_budget_of_wall_time_and_its_record_names_the_program(self):
        self.hand_in({"slow.sh": "read s; while read o; do sleep 0.05; echo '{\"throttle\": 1}'; done"})
        self.lander(*RANK, "--pilot-budget", 0.2)
        row = self.ranking()["slow"]
        self.assertIn("ran out of its budget: 0.2 s", row["first_error"])
        command = "sh class/slow.sh; touch ran"
        self.lander("run", "--pilot-cmd", command, "--pilot-budget", 0.2, status=1)
        self.assertEqual(self.record()["pilots"], [{"tick": 0, "name": "external", "program": command}])
        self.lander("replay", "--verify")
        self.lander("report")
        self.assertFalse((self.folder / "ran").exists())

    def test_another_interpreter_runs_every_file(self):
        self.hand_in({"ada.pilot": steady(0.2)})
        self.assert_refused(RANK, "class", "no pilot", "--with")
        self.lander(*RANK, "--with", "sh")
        self.assertEqual(self.ranking()["ada"]["landed"], "8")

    def test_bad_options_are_one_line(self):
        self.hand_in({"ada.sh": steady(0)})
        self.assert_refused(["rank"], "folder")
        self.assert_refused(["rank", "nowhere"], "nowhere")
        self.assert_refused([*RANK, "--pilot", "optimal"], "--compare")
        self.assert_refused([*RANK[:-1], "class"], "-o")
        self.assert_refused([*RANK, "--pilot-budget", 0], "--pilot-budget")
        self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    unittest.main()
