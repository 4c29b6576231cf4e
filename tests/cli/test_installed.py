"""The program away from its checkout, and with files that an earlier release stored."""
import json
import shutil
import subprocess
import unittest

from support.program import LANDER, NO_DISPLAY, ROOT, ProgramTest


class InstalledTest(ProgramTest):
    def test_the_data_beside_the_program_comes_first(self):
        program = self.folder / "prefix/bin/lander"
        data = self.folder / "prefix/share/lunar-lander"
        program.parent.mkdir(parents=True)
        shutil.copy(LANDER, program)
        shutil.copytree(ROOT / "assets/vehicles", data / "assets/vehicles")
        (data / "terrains").mkdir()
        (data / "terrains/only-here.ter").write_text("width 432\n0 0 1\n")
        shown = subprocess.check_output([program, "terrain", "show", "only-here"], text=True, env=NO_DISPLAY)
        self.assertIn("432 m wide", shown)
        told = self.lander("terrain", "show", "only-here", env={**NO_DISPLAY, "LANDER_DATA": data})
        self.assertEqual(told.stdout, shown)
        self.assert_refused(["run"], "LANDER_DATA", env={**NO_DISPLAY, "LANDER_DATA": self.folder})

    def test_the_log_goes_to_the_data_folder_when_it_cannot_go_here(self):
        (self.folder / "telemetry").touch()  # unlike permissions, this stops root too
        log = self.folder / "data/lunar-lander/telemetry/telemetry.csv"
        self.assertIn(f"the log goes to {log}", self.lander("run", "--scenario", "t1").stderr)
        self.assertIn(f"{log}: verified", self.lander("replay", "--verify").stdout)
        self.lander("campaign", "--runs", 1)
        self.assertTrue((log.parent / "campaign/runs.csv").exists())

    def test_the_version_is_semantic(self):
        self.assertRegex(self.lander("--version").stdout, r"^lander \d+\.\d+\.\d+\n$")

    def test_a_stored_campaign_is_merged(self):
        self.lander("merge", ROOT / "tests/io/stored/campaign", "-o", "merged")
        summary = json.loads((self.folder / "merged/summary.json").read_text())
        self.assertEqual((summary["runs"], summary["landed"]), (3, 3))


if __name__ == "__main__":
    unittest.main()
