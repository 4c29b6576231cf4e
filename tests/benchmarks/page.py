"""The page's figures in docs/measurements.md, in headless Chromium on Linux. Build the page first.

    LANDER=build/lander PYTHONPATH=tests /usr/bin/python3 tests/benchmarks/page.py
"""
import statistics
import time
import unittest
from pathlib import Path

from support.page import PAGE, PageTest

TIMER = """
window.frameTimes = [];
const requestFrame = requestAnimationFrame;
window.requestAnimationFrame = (draw) => requestFrame((time) => {
  const start = performance.now();
  draw(time);
  frameTimes.push([start, performance.now()]);
});
"""


def descendants(process):
    for task in Path(f"/proc/{process}/task").iterdir():
        for child in (task / "children").read_text().split():
            yield child
            yield from descendants(child)


class Figures(PageTest):
    def setUp(self):
        super().setUp()
        self.before_each_page(TIMER)
        self.set_screen(1280, 720)

    def memory_mb(self):
        """The proportional set size of the tab's processes, and of the one that draws for them."""
        sizes = {"renderer": 0, "gpu-process": 0}
        for process in descendants(self.browser.service.process.pid):
            for kind in sizes:
                if f"--type={kind}" in Path(f"/proc/{process}/cmdline").read_text():
                    text = Path(f"/proc/{process}/smaps_rollup").read_text()
                    sizes[kind] += int(text.split("Pss:")[1].split()[0]) / 1024
        return sizes

    def fly(self, query, seconds_per_camera):
        self.open(query)
        peak = self.memory_mb()
        while not self.summaries():
            time.sleep(seconds_per_camera)
            self.tap_keys("c")
            peak = max(peak, self.memory_mb(), key=lambda sizes: sum(sizes.values()))
        times = self.script("return frameTimes")[1:]
        gaps = [later[0] - earlier[0] for earlier, later in zip(times, times[1:])]
        work = [end - start for start, end in times]
        print(f"\n{query}: a frame takes {statistics.mean(gaps):.0f} ms, of which the page's thread works "
              f"{statistics.mean(work):.0f}, and at most {max(work):.0f}")
        print(f"peak memory {sum(peak.values()):.0f} MB: {peak}; the program's own is",
              self.script("return spy.program.HEAPF32.byteLength") >> 20)

    def test_first_frame(self):
        start_s = time.monotonic()
        self.open()
        self.browser.get_screenshot_as_png()
        print(f"\n{PAGE.stat().st_size / 1e6:.1f} MB; the first frame is on screen within",
              f"{time.monotonic() - start_s:.1f} s")

    def test_landing(self):
        self.fly("?scenario=t1&pilot=simplex", 4)

    def test_whole_apollo_descent(self):
        self.fly("?scenario=apollo11&pilot=apollo&turbo=8", 8)

    def test_whole_descent_on_least_fuel(self):
        self.fly("?scenario=apollo11&pilot=optimal&turbo=8", 8)


if __name__ == "__main__":
    unittest.main()
