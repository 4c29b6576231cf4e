"""The reports' pages in a real browser."""
import csv
import math
import random
import re
import unittest

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from support.browser import requests_of, start_browser
from support.program import ProgramTest

MARKUP = "</script><img src=x onerror=alert(1)><!--"


class PageTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def open(self, *logs):
        self.lander("report", *logs, "-o", "out")
        self.address = (self.folder / "out/index.html").as_uri()
        self.browser.get(self.address)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(set(requests_of(self.browser)), {self.address})

    def find(self, selector, within=None):
        return (within or self.browser).find_elements(By.CSS_SELECTOR, selector)

    def figure(self, name):
        return self.browser.find_element(By.XPATH, f"//figure[figcaption='{name}.svg']")

    def point_at(self, figure, share):
        """Moves the pointer to this share of the way across a plot's axes."""
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", figure)
        area = self.find(".live", figure)[0]
        axes = self.find("polyline[stroke='#555555']", area)[0].rect
        across = axes["x"] + share * axes["width"] - area.rect["x"] - area.rect["width"] / 2
        return ActionChains(self.browser, duration=0).move_to_element_with_offset(area, round(across), 0)

    def drag(self, figure, start, end):
        self.point_at(figure, start).click_and_hold().perform()
        self.point_at(figure, end).release().perform()

    def zoom(self):
        return [float(time) for time in re.findall(r"[\d.]+", self.find(".toolbar output")[0].text)]

    def readout(self, figure):
        """The cursor's time, and each line's value, as they are written."""
        time, *values = [part.get_attribute("textContent") for part in self.find(".time, .value", figure)]
        return float(time.removesuffix(" s")), values

    def row_at(self, log, time_s):
        return next(row for row in self.rows(log) if abs(row["time_s"] - time_s) < 1e-6)

    def lines_in(self, figure):
        return [line.get_attribute("points").split() for line in self.find("polyline[stroke='#0072b2']", figure)]

    def write_log(self, name, header, rows):
        with open(self.folder / name, "w", newline="") as file:
            csv.writer(file).writerows([header, *rows])

    def test_zoom_and_hover_read_back_the_logs_values_on_every_plot(self):
        self.lander("run", "--scenario", "t1", "--pilot", "optimal", "--log-hz", 100, "--telemetry", "a.csv")
        self.open("a.csv")
        end_s = self.rows("a.csv")[-1]["time_s"]
        vy, angle = self.figure("1-a-vy"), self.figure("1-a-angle")
        self.drag(vy, 0.8, 0.9)
        for zoomed_s, expected_s in zip(self.zoom(), (0.8 * end_s, 0.9 * end_s), strict=True):
            self.assertAlmostEqual(zoomed_s, expected_s, delta=0.2)
        self.drag(vy, 0.4, 0.5)
        start_s, stop_s = self.zoom()
        # Each row is there now, and is marked.
        self.assertAlmostEqual(len(self.find("g:not(.cursor) > circle", angle)), 100 * (stop_s - start_s), delta=2)

        self.point_at(vy, 0.3).perform()
        time_s, (value,) = self.readout(vy)
        self.assertAlmostEqual(time_s, start_s + 0.3 * (stop_s - start_s), delta=0.01)
        row = self.row_at("a.csv", time_s)
        self.assertEqual(float(value), round(row["vy_mps"], 5))
        self.assertEqual(self.readout(self.figure("1-a-y")), (time_s, [f"{round(row['y_m'], 4):.15g}"]))
        self.assertEqual([float(value) for value in self.readout(angle)[1]],
                         [round(math.degrees(row[column]), 5) for column in ("angle_rad", "desired_angle_rad")])
        self.assertEqual(len(self.find("[data-plot] .cursor line")), len(self.find("[data-plot]")))

        # The lander is on the drawn path, leaning as it did, and the path is kept in sight.
        path = self.figure("1-a-path")
        x, y, turn = map(float, re.findall(r"-?[\d.]+", self.find(".lander", path)[0].get_attribute("transform")))
        drawn = [map(float, point.split(",")) for point in max(self.lines_in(path), key=len)]
        self.assertLess(min(math.hypot(x - across, y - down) for across, down in drawn), 1.5)
        self.assertAlmostEqual(turn, -math.degrees(row["angle_rad"]), places=3)
        self.assertTrue(self.find(".floating", path))

        ActionChains(self.browser).send_keys(Keys.ARROW_RIGHT).perform()
        self.assertAlmostEqual(self.readout(vy)[0], time_s + 0.01)
        self.point_at(vy, 0.5).double_click().perform()
        self.assertEqual(self.zoom(), [])

    def test_an_event_is_zoomed_to_and_a_line_is_hidden(self):
        self.lander("run", "--scenario", "t1", "--telemetry", "a.csv")
        self.open("a.csv")
        last = self.rows("a.csv")[-1]
        self.browser.find_element(By.XPATH, "//button[.='contact']").click()
        self.assertEqual(self.zoom(), [round(last["time_s"] - 2, 2), round(last["time_s"], 2)])
        self.point_at(self.figure("1-a-vy"), 1.01).perform()
        self.assertEqual(float(self.readout(self.figure("1-a-vy"))[1][0]), round(last["vy_mps"], 5))
        throttle = self.figure("1-a-throttle")
        self.point_at(throttle, 0.5).perform()
        for lines in (0, 1):
            self.find(".legend button", throttle)[0].click()
            self.assertEqual(len(self.lines_in(throttle)), lines)

    def test_a_long_noisy_log_fits_and_keeps_its_peaks_and_its_end(self):
        noise = random.Random(1)
        rows = [[i / 100, -1 - i / 1e4, *(round(noise.gauss(0, 1), 6) for _ in range(12))] for i in range(120_000)]
        rows[71_234][2] = 9.5
        self.write_log("a.csv", ["time_s", "vy_mps", *"abcdefghijkl"], rows)
        self.open("a.csv")
        self.assertLess((self.folder / "out/index.html").stat().st_size, 5e6)
        self.assertIn("too long", self.find(".note")[0].text)
        noisy, smooth = self.figure("1-a-column-a"), self.figure("1-a-vy")
        for time_s in (712.34, 1199.5):
            ActionChains(self.browser).send_keys(Keys.ESCAPE).perform()
            start_s, stop_s = 0, 1200
            while stop_s - start_s > 1.5:
                share = (time_s - start_s) / (stop_s - start_s)
                self.drag(smooth, max(share - 0.05, 0.001), min(share + 0.05, 1.01))
                start_s, stop_s = self.zoom()
            self.point_at(smooth, (time_s - start_s) / (stop_s - start_s)).perform()
            row = rows[round(100 * time_s)]
            self.assertEqual(self.readout(smooth), (time_s, [f"{row[1]:.7g}"]))
            self.assertEqual(self.readout(noisy), (time_s, [f"{row[2]:.7g}"]))

    def test_missing_rows_are_a_gap_and_unix_times_fill_the_axis(self):
        self.write_log("a.csv", ["time_s", "vy_mps"], [[1.7e9 + t, -t] for t in (0, 0.1, 0.2, 20, 20.1, 20.2)])
        self.open("a.csv")
        vy = self.figure("1-a-vy")
        lines = self.lines_in(vy)
        self.assertEqual([len(line) for line in lines], [3, 3])
        self.assertEqual([float(point.split(",")[0]) for point in (lines[0][0], lines[1][2])], [66, 524])
        self.assertIn("2023-11-14", vy.text)
        self.point_at(vy, 1.01).perform()
        self.assertEqual(self.readout(vy), (20.2, ["-20.2"]))
        self.point_at(vy, 0.5).perform()
        self.assertEqual(self.readout(vy)[1], ["none"])

    def test_names_with_markup_stay_text(self):
        pilot = f"read s; while read o; do echo '{{\"throttle\": 0, \"trouble\": \"{MARKUP}\"}}'; done # {MARKUP}"
        self.lander("run", "--pilot-cmd", pilot, "--telemetry", "<b>&.csv", status=1)
        self.write_log("<i>.csv", ["time_s", "vy_mps", MARKUP], [[0, 0, 1], [1, -1, 2]])
        self.open("<b>&.csv", "<i>.csv")
        self.assertEqual(len(self.find("script")), 2)
        self.assertEqual(self.find("img, i, section > b, h2 b"), [])
        text = self.find("body")[0].text
        for words in (pilot, "Autopilot: " + MARKUP, "1. <b>&.csv"):
            self.assertIn(words, text)
        self.assertIn(MARKUP, [title.text for title in self.find(".title")])
        self.point_at(self.figure("compare-vy"), 0).perform()
        self.assertIn("2. <i>.csv", self.find(".readout", self.figure("compare-vy"))[0].text)

    def test_it_reads_with_scripts_off_and_prints(self):
        self.lander("run", "--scenario", "t1", "--telemetry", "a.csv")
        self.open("a.csv")
        self.assertGreater(len(self.browser.print_page()), 30_000)
        plain = start_browser(scripts=False)
        self.addCleanup(plain.quit)
        plain.get(self.address)
        self.assertEqual(self.find(".toolbar, button", plain), [])
        pictures = [svg for svg in self.find("figure > svg", plain) if svg.is_displayed()]
        self.assertEqual(len(pictures), len(list((self.folder / "out").glob("*.svg"))))
        self.assertIn("contact Landed on pad", self.find(".events", plain)[0].text)


if __name__ == "__main__":
    unittest.main()
