"""Installs the build, and builds users' programs against what was installed."""
import os
import re
import subprocess
import unittest

from support.program import LANDER, ROOT, ProgramTest


class InstallTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.call("cmake", "--install", os.path.dirname(LANDER), "--prefix", self.prefix)
        self.manual = self.prefix / "share/doc/lunar-lander"

    def call(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def build(self, source):
        self.call("cmake", "-S", source, "-B", "built", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake", "--build", "built")

    def test_a_program_written_against_release_0_1_still_works(self):
        self.build(ROOT / "tests/release/program_0_1")
        logs = sorted((ROOT / "tests/io/stored").glob("*.csv"))
        self.assertIn(f"ok: {logs[-1]}", self.call("built/program_0_1", *logs))

    def test_the_library_pages_example_prints_what_the_page_says(self):
        page = (self.manual / "docs/library.md").read_text()
        for language, name in (("cmake", "CMakeLists.txt"), ("cpp", "main.cpp"), ("text", "expected")):
            (self.folder / name).write_text(re.search(f"```{language}\\n(.*?)```", page, re.DOTALL)[1])
        self.build(".")
        self.assertEqual(self.call("built/my_lander"), (self.folder / "expected").read_text())

    def test_the_installed_manuals_links_all_lead_somewhere(self):
        for page in self.manual.rglob("*.md"):
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                path = page.parent / target if target else page
                self.assertTrue(path.exists(), (page.name, target))
                if anchor:
                    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
                    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, anchors, (page.name, target))


if __name__ == "__main__":
    unittest.main()
