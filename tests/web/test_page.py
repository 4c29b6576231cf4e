"""The page in a browser: flying by each kind of control, and files and links."""
import functools
import http.server
import math
import threading
import time
import unittest

from support.browser import requests_of
from support.page import DATA_FOLDER, PAGE, PageTest

STAND_IN_GAMEPAD = """
window.pad = { id: "stand-in", mapping: "standard", connected: true, axes: [0, 0, 0, 0],
               buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
navigator.getGamepads = () => [null, pad];
"""

LISTENER = """
window.loudest = 0;
const copy = AudioBuffer.prototype.copyToChannel;
AudioBuffer.prototype.copyToChannel = function (samples, channel) {
  loudest = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), loudest);
  copy.call(this, samples, channel);
};
"""


class Flying(PageTest):
    def steady_climb_mps(self):
        start_s = self.until(self.now)["time_s"]
        return self.until(lambda: (row := self.now())["time_s"] > start_s + 2 and row)["vy_mps"]

    def hold_key(self, name, time_s):
        self.key(name, "keyDown")
        time.sleep(time_s)
        self.key(name, "keyUp")

    def test_land_mission_1_by_keys_keep_its_medal_and_download_its_log(self):
        self.before_each_page(LISTENER)
        self.open()
        self.tap_keys("Enter", "h", "Enter")  # Learn to fly; hold my descent rate; start
        while not -3.5 < (climb_mps := self.steady_climb_mps()) < -2:
            self.hold_key("Up" if climb_mps < -3 else "Down", min(abs(climb_mps + 3) / 3, 0.8))
        self.key("Tab", "keyDown")
        summary = self.ending()
        self.key("Tab", "keyUp")
        self.assertEqual(summary["outcome"], "landed")
        self.assertGreater(self.script("return loudest"), 0.02)

        self.tap_keys("Esc", "m")
        self.press_button("Files")
        self.assertEqual(self.download_log()["summary"], summary)
        self.press_button("Report")
        self.assertIn("<svg", self.downloaded("report-*.html").read_text())

        self.open()
        self.assertIn(f"assisted = {summary['score']}", self.file_text(f"{DATA_FOLDER}/scores.toml"))
        self.assertIn("rate_hold = true", self.file_text("/home/player/.config/lunar-lander/settings.toml"))
        ghosts = self.script("return spy.program.FS.readdir(arguments[0])", f"{DATA_FOLDER}/best-flights")
        self.assertEqual(len([name for name in ghosts if name.startswith("straight-down")]), 2)
        self.tap_keys("Enter", "m")  # with a medal for the first, the title offers the second
        self.press_button("Files")
        self.assertIn("scenario=drift", self.element("link").get_property("value"))
        self.assertEqual([address for address in requests_of(self.browser) if address.startswith("http")], [])

    def test_a_gamepad_flies_and_hands_over(self):
        self.before_each_page(STAND_IN_GAMEPAD)
        self.open("?scenario=t1&pilot=manual")
        self.script("pad.buttons[7].value = 0.52; pad.axes[0] = -1")
        row = self.until(lambda: (row := self.now()).get("angle_rad", 0) > 0.05 and row)
        self.assertAlmostEqual(row["throttle"], 0.5, delta=0.01)  # past the dead zone
        self.script("pad.buttons[7].value = 0; pad.axes[0] = 0; pad.buttons[0].pressed = true")
        self.frames()
        self.script("pad.buttons[0].pressed = false; pad.buttons[9].pressed = true")
        self.press_button("Files")
        self.press_button("End this flight")
        self.assertEqual([each["name"] for each in self.download_log()["pilots"]], ["manual", "simplex"])

    def test_touch_alone_lands_on_a_tablet(self):
        self.set_screen(640, 400, touch=True)
        self.open("?terrain=flat&vx=3&set=start.altitude_m=25&set=limits.time_s=90")
        lever = self.browser.find_element("css selector", "#throttle .track").rect
        kind = "touchStart"
        while not self.summaries():
            row = self.now() or {"vx_mps": 3, "vy_mps": 0, "altitude_m": 25}
            throttle = 0.27 + 0.1 * (-1.5 - row["vy_mps"])
            lean = min(max(0.2 * row["vx_mps"], -0.4), 0.4) if row["altitude_m"] > 8 else 0
            self.fingers(kind, (lever["x"] + 10, lever["y"] + (1 - min(max(throttle, 0), 1)) * lever["height"]),
                         self.place_in("lean", 0.5 - 0.3 * math.copysign(abs(lean) ** 0.67, lean)))
            kind = "touchMove"
        self.fingers("touchEnd")
        self.assertEqual(self.ending()["outcome"], "landed")

    def test_a_tap_works_the_menu(self):
        self.set_screen(700, 400, touch=True)
        self.open()
        self.tap(self.place_in("picture", 0.2, 0.467))  # Watch the autopilot
        self.until(self.now)
        self.tap(self.place_in("back"))
        self.press_button("Files")
        self.assertIn("pilot=simplex", self.element("link").get_property("value"))

    def test_two_players_each_get_a_log(self):
        self.open("?scenario=t4&players=optimal,simplex&turbo=30")
        self.ending(2)
        self.assertEqual([each["outcome"] for each in self.summaries()], ["landed", "landed"])
        self.tap_keys("m")
        self.press_button("Files")
        self.assertEqual(self.element("downloads").text.count(".csv"), 2)

    def test_it_fills_the_window_at_any_size_and_ratio(self):
        self.open()
        for width, height, ratio in ((300, 500, 2), (501, 333, 1.25), (1, 1, 1)):
            self.set_screen(width, height, ratio)
            self.frames()
            size_px = self.script("return [picture.width, picture.height]")
            self.assertEqual(size_px, [round(width * ratio), round(height * ratio)])


class FilesAndLinks(PageTest):
    def test_from_a_plain_host_a_link_flies_as_the_desktop_does(self):
        self.assertLess(PAGE.stat().st_size, 10_000_000)
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=PAGE.parent)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever).start()
            self.addCleanup(server.shutdown)
            self.open("?scenario=dispersed&seed=7&pilot=optimal&turbo=50&fbclid=x",
                      f"http://127.0.0.1:{server.server_port}/{PAGE.name}")
        self.lander("run", "--scenario", "dispersed", "--seed", "7", "--pilot", "optimal")
        self.assertEqual(self.ending(), self.record()["summary"])
        self.tap_keys("s")
        self.downloaded("2*.json")
        self.assertEqual(self.downloaded("2*.csv").read_bytes(), (self.folder / "telemetry/telemetry.csv").read_bytes())

    def test_the_link_to_a_flight_over_new_ground_flies_it_again(self):
        self.open("?scenario=t1&pilot=none&vehicle=trainer&vx=3&turbo=100")
        self.ending()
        self.tap_keys("n")
        first = self.ending(2)
        self.tap_keys("m")
        self.press_button("Files")
        self.open("&turbo=100", self.element("link").get_property("value"))
        self.assertEqual(self.ending(3), first)

    def test_a_bad_query_gets_one_line_and_the_title(self):
        for query, words in (("scenaro=t1", "did you mean scenario"), ("scenario=<b>no</b>", "'<b>no</b>'"),
                             ("turbo=0", "turbo: needs a number"), ("pilot-cmd=ls", "cannot bring a pilot"),
                             ("telemetry=/home/player/pilot.js", "cannot name a file"),
                             ("scenario=/dev/stdin", "no scenario file")):
            self.open("?" + query)
            self.assertIn(words, self.messages())
            self.assertTrue(self.element("tools").is_displayed())

    def test_a_dropped_terrain_scenario_and_log_each_open(self):
        (self.folder / "mine.ter").write_text("width 900\n0 123 2\n899 123\n")
        (self.folder / "low.toml").write_text("[world]\nterrain = 'mine.ter'\n[start]\naltitude_m = 1\nvx_mps = 0\n")
        self.open("?turbo=100&pilot=none")
        for number, name in enumerate(("mine.ter", "low.toml")):
            self.ending(1 + number)
            self.drop(self.folder / name)
            self.frames(10)
            self.tap_keys("Enter")
            self.ending(2 + number)
            self.assertAlmostEqual(self.now()["y_m"] - self.now()["altitude_m"], 128, delta=0.1)  # its centre is 5 m up
        self.assertEqual(self.ending(3)["outcome"], "landed")
        self.tap_keys("m")
        self.press_button("Files")
        self.assertTrue(self.element("no-link").is_displayed())

        self.lander("run", "--terrain", "t3", "--pilot", "optimal", "--vehicle", "trainer")
        self.element("chooser").send_keys("\n".join(map(str, (self.folder / "telemetry").glob("telemetry.*"))))
        self.until(lambda: not self.element("tools").is_displayed())
        self.tap_keys("w")
        self.assertIn("trainer", self.downloaded("report-*.html").read_text())


if __name__ == "__main__":
    unittest.main()
