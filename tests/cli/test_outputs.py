"""Every command that writes, against every kind of collision with a user's files."""
import os
import shutil
import stat
import subprocess
import threading
import time
import unittest
from collections import namedtuple

from support.height_maps import in_metres, pds_label, raw, tiff
from support.program import ENDLESS, LANDER, NO_DISPLAY, ProgramTest

FLAT = [[100 + x % 3 for x in range(60)]] * 5
TERRAIN = b"width 1000\n0 0\n400 0 1\n600 0\n"
BRIEF = ("--pilot", "none", "--set", "limits.time_s=0.2")
FLIGHT = ("--scenario", "in/s.toml", "--vehicle", "in/v.toml", "--terrain", "in/t.ter", *BRIEF)
FLIGHT_INPUTS = ["in/s.toml", "in/v.toml", "in/t.ter"]
LOG_INPUTS = ["in/log.csv", "in/log.json"]
CAMPAIGN_FILES = ["out/campaign.toml", "out/runs.csv", "out/run-paths.csv", "out/summary.json", "out/index.html"]
SHOT = ("shot", "--size", "64x64", *FLIGHT)

# `named` is the output that the user names, and `implied` are those that follow from it.
Writer = namedtuple("Writer", "command inputs named implied needs_display", defaults=[False])
WRITERS = [
    Writer(("run", *FLIGHT, "--telemetry", "out/a.csv"), FLIGHT_INPUTS, "out/a.csv", ["out/a.json"]),
    Writer(("run", *FLIGHT, "--pilot-cmd", "sh 'in/my pilot.sh'", "--telemetry", "out/a.csv"), ["in/my pilot.sh"],
           "out/a.csv", ["out/a.json"]),
    Writer((*SHOT, "-o", "out/a.png"), FLIGHT_INPUTS, "out/a.png", []),
    Writer((*SHOT, "--at", "end", "-o", "b.png", "--telemetry", "out/a.csv"), FLIGHT_INPUTS, "out/a.csv",
           ["out/a.json"]),
    Writer((*FLIGHT, "--telemetry", "out/a.csv"), FLIGHT_INPUTS, "out/a.csv", ["out/a.json"], True),
    Writer((*FLIGHT, "--players", "left,right", "--telemetry", "out/a.csv"), FLIGHT_INPUTS, None,
           ["out/a-p1.csv", "out/a-p2.csv", "out/a-p1.json", "out/a-p2.json"], True),
    Writer(("replay", "in/log.csv", "--telemetry", "out/a.csv"), LOG_INPUTS, "out/a.csv", ["out/a.json"], True),
    Writer(("report", "in/log.csv", "-o", "out"), LOG_INPUTS, None, ["out/index.html", "out/1-log-vy.svg"]),
    Writer(("campaign", *FLIGHT, "--runs", "2", "--fresh", "-o", "out"), FLIGHT_INPUTS, None, CAMPAIGN_FILES),
    Writer(("merge", "in/shard", "--fresh", "-o", "out"), ["in/shard/campaign.toml", "in/shard/runs.csv"], None,
           CAMPAIGN_FILES),
    Writer(("rank", "in", *FLIGHT[:6], "--set", "limits.time_s=0.2", "--runs", "2", "--fresh", "-o", "out"),
           FLIGHT_INPUTS, None, ["out/index.html", "out/ranking.csv"]),
    Writer(("terrain", "import", "in/m.tif", "-o", "out/a.ter"), ["in/m.tif"], "out/a.ter", ["out/a.scenery"]),
    Writer(("terrain", "import", "in/m.lbl", "-o", "out/a.ter"), ["in/m.lbl", "in/m.img"], "out/a.ter",
           ["out/a.scenery"]),
    Writer(("terrain", "import", "in/p.csv", "-o", "out/a.ter"), ["in/p.csv"], "out/a.ter", []),
    Writer(("terrain", "generate", "-o", "out/a.ter"), [], "out/a.ter", []),
    Writer(("terrain", "show", "in/t.ter", "-o", "out/a.svg"), ["in/t.ter"], "out/a.svg", []),
]


class OutputsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "in").mkdir()
        image = "SAMPLE_TYPE = PC_REAL\nSAMPLE_BITS = 32\nUNIT = METER"
        for name, data in {
            "s.toml": b"[start]\nvx_mps = 1\n", "v.toml": b"[vehicle]\nfuel_kg = 9000\n", "t.ter": TERRAIN,
            "my pilot.sh": b"read s; while read o; do echo '{\"throttle\": 0}'; done\n",
            "m.tif": tiff([FLAT], tags=in_metres(20)), "m.img": raw(FLAT, "<f"),
            "m.lbl": pds_label(FLAT, '"M.IMG"', image, "MAP_SCALE = 20 <m/pix>"),
            "p.csv": b"distance (m),height (m)\n0,0\n2000,5\n",
        }.items():
            (self.folder / "in" / name).write_bytes(data)
        self.attempt("run", *BRIEF, "--telemetry", "in/log.csv")
        self.attempt("campaign", *BRIEF, "--runs", "2", "-o", "in/shard")

    def attempt(self, *command):
        result = subprocess.run([LANDER, *command], cwd=self.folder, env=self.sandboxed(NO_DISPLAY),
                                capture_output=True, timeout=300)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return result

    def files(self):
        return {path: os.readlink(path) if path.is_symlink() else path.read_bytes()
                for path in self.folder.rglob("*") if path.is_symlink() or path.is_file()}

    def each(self, outputs_of, runnable=False):
        """Each writer with each of the outputs, in an empty out/."""
        for writer in WRITERS:
            for output in filter(None, outputs_of(writer)):
                if not (runnable and writer.needs_display):
                    shutil.rmtree(self.folder / "out", ignore_errors=True)
                    (self.folder / "out").mkdir()
                    print(*writer.command, "->", output)  # shown if the test fails
                    yield writer, self.folder / output

    def assert_refused_untouched(self, command, *parts):
        before = self.files()
        self.assert_refused(command, *parts)
        self.assertEqual(self.files(), before)

    def test_no_output_replaces_an_input_by_any_link(self):
        for writer, output in self.each(lambda writer: [writer.named, *writer.implied]):
            for source in writer.inputs:
                for link in os.symlink, os.link:
                    link(self.folder / source, output)
                    self.assert_refused_untouched(writer.command, output.name)
                    output.unlink()

    def test_no_output_replaces_an_input_by_any_path(self):
        (self.folder / "in/mine.py").write_text("pass\n")
        os.symlink("in", self.folder / "alias")
        (self.folder / "in/campaign.toml").write_text("[start]\nvx_mps = 1\n")
        for command in (("run", "--terrain", "in/t.ter", "--telemetry", "in/t.ter"),
                        ("run", "--terrain", "in/t.ter", "--telemetry", "alias/t.ter"),
                        ("run", "--terrain", "in/t.ter", "--telemetry", "in/new/../t.ter"),
                        ("run", "--pilot-cmd", 'sh -c "python3 -m in.mine"', "--telemetry", "in/mine.py"),
                        ("shot", "--terrain", "alias/t.ter", "-o", str(self.folder / "in/t.ter")),
                        ("campaign", "--scenario", "in/campaign.toml", "-o", "in", "--fresh"),
                        ("merge", "in/shard", "-o", "alias/shard", "--fresh")):
            with self.subTest(command):
                self.assert_refused_untouched(command, "this command reads it")
        self.assert_refused_untouched(("shot", "-o", "a.json", "--telemetry", "a.csv"), "twice")

    def test_no_implied_output_replaces_a_users_file(self):
        mine = self.folder / "mine"
        mine.write_text('{"my": "own work"}')
        for writer, output in self.each(lambda writer: writer.implied):
            for make in shutil.copy, os.symlink, lambda _, path: os.mkfifo(path), lambda _, path: os.mkdir(path):
                make(mine, output)
                self.assert_refused_untouched(writer.command, output.name)
                output.rmdir() if output.is_dir() else output.unlink()

    def test_a_users_file_is_safe_beside_our_own_too(self):
        for writer, output in self.each(lambda writer: writer.implied, runnable=True):
            self.attempt(*writer.command)
            self.attempt(*writer.command)
            output.write_text("my own work")
            self.assert_refused_untouched(writer.command, output.name)

    def test_a_named_output_is_overwritten_through_a_link_and_keeps_its_mode(self):
        target = self.folder / "target"
        for writer, output in self.each(lambda writer: [writer.named], runnable=True):
            target.write_text("old")
            target.chmod(0o600)
            output.symlink_to("../target")
            self.attempt(*writer.command)
            self.assertTrue(output.is_symlink())
            self.assertGreater(target.stat().st_size, 100)
            self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o600)

    def test_a_named_output_may_be_a_pipe_but_not_a_folder(self):
        for writer, output in self.each(lambda writer: [writer.named], runnable=True):
            os.mkfifo(output)
            read = []
            reader = threading.Thread(target=lambda: read.append(output.read_bytes()), daemon=True)
            reader.start()
            self.attempt(*writer.command)
            reader.join(10)
            self.assertTrue(output.is_fifo())
            self.assertGreater(len(read[0]), 100)
            output.unlink()
            output.mkdir()
            self.assert_refused_untouched(writer.command, output.name)
        self.assertTrue(self.attempt(*SHOT, "-o", "/dev/stdout").stdout.startswith(b"\x89PNG"))

    def test_an_empty_scenario_is_pointed_out_once(self):
        (self.folder / "empty.toml").write_text("# to do\n")
        result = self.lander("--scenario", "empty.toml", "--window-if-possible", "--telemetry", "a.csv")
        self.assertEqual(result.stderr.count("empty.toml: it sets nothing"), 1)

    def test_a_record_belongs_to_one_log(self):
        self.assert_refused_untouched(("run", "--telemetry", "in/log.txt"), "log.json")
        self.assert_refused_untouched(("run", "--telemetry", "in/log"), "log.json")
        shutil.copy(self.folder / "in/log.csv", self.folder / "in/log.tsv")
        self.lander("run", "--telemetry", "in/log.csv")
        self.assert_refused_untouched(("run", "--telemetry", "in/log.tsv"), "log.json")
        for log, record in ("vx_2.5", "vx_2.5.json"), ("b.txt", "b.json"), ("c", "c.json"):
            self.lander("run", "--telemetry", log)
            self.assertIn(f"{log}: verified", self.lander("replay", "--verify", record).stdout)

    def test_a_log_has_one_writer(self):
        first = self.start(*ENDLESS, "--telemetry", "a.csv")
        while len(self.rows("a.csv")) < 3:
            self.assertIsNone(first.poll())
            time.sleep(0.05)
        os.link(self.folder / "a.csv", self.folder / "b.csv")
        for name in "a.csv", "b.csv":
            self.assert_refused(["run", "--telemetry", name], "another program is writing")
        first.terminate()
        first.wait()
        times_s = [row["time_s"] for row in self.rows("a.csv")]
        self.assertEqual(times_s, sorted(set(times_s)))

    def test_a_report_replaces_an_earlier_one_and_nothing_else(self):
        self.assert_refused_untouched(("report", "in/log.csv", "-o", "in/shard"), "index.html")
        self.lander("report", "in/log.csv", "in/log.csv", "-o", "site")
        self.assert_refused_untouched(("campaign", "--fresh", "-o", "site"), "index.html")
        site = self.folder / "site"
        shutil.copy(site / "2-log-vy.svg", site / "kept.svg")
        (site / "2-log-x.svg").write_text("<svg>edited</svg>")
        self.lander("report", "in/log.csv", "-o", "site")
        self.assertEqual({path.name for path in site.iterdir() if not path.name.startswith("1-log-")},
                         {"index.html", "kept.svg", "2-log-x.svg"})


if __name__ == "__main__":
    unittest.main()
