"""A pasted pilot, and all that a browser can take away."""
import unittest

from support.browser import NO_WEBGL
from support.page import DATA_FOLDER, SPY, PageTest

HIDE = """
Object.defineProperty(document, "hidden", { value: arguments[0], configurable: true });
document.dispatchEvent(new Event("visibilitychange"));
"""


class PastedPilot(PageTest):
    def fly(self, code=None):
        self.tap_keys("m")
        self.press_button("Own pilot")
        if code:
            self.script("code.select()")
            self.command("Input.insertText", text=code)
        self.press_button("Fly")

    def test_the_example_lands_and_its_log_verifies(self):
        self.open("?scenario=t1&pilot=none&turbo=50")
        self.ending()
        self.fly()
        self.assertEqual(self.ending(2)["outcome"], "landed")
        self.tap_keys("m")
        self.press_button("Files")
        self.assertEqual(self.download_log()["pilots"][0]["name"], "external")

    def test_one_that_fails_ends_its_flight_and_not_the_page(self):
        self.open("?scenario=vertical&pilot=none&turbo=100&pilot-timeout=1")
        self.ending()
        for number, (code, cause) in enumerate((
            ("function command(seen) {\n if (seen.tick) seen.no.such; return {throttle: 1}; }", "line 2: TypeError"),
            ("function command(seen) { while (seen.tick > 0); return {throttle: 0}; }", "no answer in 1 s"),
            ("\n\nfunction command( {]", "line 3: SyntaxError"),
            ("function command() { indexedDB.open('lunar-lander') }", "SecurityError"),
            ("function pilot() {}", "no function named command"),
            ("const command = () => ({throttle: 0 / 0})", "throttle is NaN"),
            ("const command = () => ({throttel: 1})", "throttel"),
        )):
            self.fly(code)
            summary = self.ending(2 + number)
            self.assertEqual(summary["outcome"], "pilot_error")
            self.assertIn(cause, summary["pilot_trouble"])

        # Its text is kept, but a new visit does not run it.
        self.open("?scenario=vertical&turbo=100&pilot=vertical")
        self.assertEqual(self.ending(9)["outcome"], "landed")
        self.assertIn("throttel", self.element("code").get_property("value"))


class Troubles(PageTest):
    def assert_stands_still(self):
        self.frames(30)
        before = self.now()
        self.frames(30)
        self.assertEqual(self.now(), before)
        return before["time_s"]

    def test_a_hidden_tab_pauses_and_a_person_comes_back_to_the_menu(self):
        self.open("?scenario=t1&pilot=manual")
        self.frames(10)
        self.assertEqual(self.now(), {})  # a link waits for whoever followed it
        self.tap_keys("Enter")
        self.until(self.now)
        self.script(HIDE, True)
        stopped_s = self.assert_stands_still()
        self.script(HIDE, False)
        self.assertEqual(self.assert_stands_still(), stopped_s)
        self.tap_keys("Enter")
        self.until(lambda: self.now()["time_s"] > stopped_s)

    def test_a_lost_context_pauses_comes_back_and_leaves_the_log(self):
        self.open("?scenario=t1&pilot=optimal")
        self.until(self.now)
        self.script("window.loser = picture.getContext('webgl2').getExtension('WEBGL_lose_context')")
        self.script("loser.loseContext()")
        self.until(lambda: "taken the graphics away" in self.messages())
        stopped_s = self.assert_stands_still()
        self.script("loser.restoreContext()")
        self.until(lambda: self.now()["time_s"] > stopped_s + 1)
        self.assertEqual(self.messages(), "")
        self.script("loser.loseContext()")
        self.press_button("Files")
        self.press_button("End this flight")
        self.assertEqual(self.download_log()["summary"]["outcome"], "aborted")

    def land_without_storage(self, words):
        self.open("?scenario=straight-down&pilot=optimal&turbo=100")
        self.ending()
        self.until(lambda: words in self.messages())
        self.tap_keys("m")
        self.press_button("Files")
        self.download_log()

    def test_two_tabs_keep_each_others_scores(self):
        self.open("?scenario=straight-down&turbo=100")
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("window")
        self.before_each_page(SPY)
        self.open("?scenario=drift&pilot=optimal&turbo=100")
        self.ending()
        self.browser.close()
        self.browser.switch_to.window(first)
        self.tap_keys("3", "Enter")
        self.ending(2)
        self.frames(10)
        self.open()
        scores = self.file_text(f"{DATA_FOLDER}/scores.toml")
        self.assertRegex(scores, r"(?s)\[drift-.*\[straight-down-")

    def test_blocked_storage(self):
        self.before_each_page("Object.defineProperty(window, 'indexedDB', "
                              "{ get() { throw new DOMException('denied', 'SecurityError') } })")
        self.land_without_storage("blocks the page's storage")

    def test_full_storage(self):
        self.command("Storage.overrideQuotaForOrigin", origin="file://", quotaSize=1)
        self.land_without_storage("storage is full")


class NoPicture(PageTest):
    graphics = NO_WEBGL

    def test_an_autopilot_flies_unseen_and_leaves_its_log(self):
        self.open("?scenario=t1&pilot=manual")
        self.assertIn("no WebGL 2", self.messages())
        self.assertEqual(self.ending()["outcome"], "landed")
        self.press_button("Files")
        self.download_log()


if __name__ == "__main__":
    unittest.main()
