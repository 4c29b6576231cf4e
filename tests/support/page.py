"""Plays lander.html in headless Chromium, as a user would."""
import csv
import json
import os
import time
from pathlib import Path

from selenium.webdriver.common.by import By

from support.browser import SOFTWARE_WEBGL, start_browser
from support.program import ROOT, ProgramTest

PAGE = Path(os.environ.get("LANDER_PAGE", ROOT / "build-web/lander.html"))
DATA_FOLDER = "/home/player/.local/share/lunar-lander"

# Lets a test read the log while it is written, as the window's tests do, and count the frames.
SPY = """
window.spy = { frames: 0 };
let create;
Object.defineProperty(window, "createProgram", {
  set: (value) => (create = value),
  get: () => async (options) => (spy.program = await create(options)),
});
const requestFrame = requestAnimationFrame;
window.requestAnimationFrame = (draw) => requestFrame((time) => { draw(time); spy.frames += 1; });
"""

KEY_CODES = {"Up": "ArrowUp", "Down": "ArrowDown", "Left": "ArrowLeft", "Right": "ArrowRight", "Esc": "Escape"}


class PageTest(ProgramTest):
    graphics = SOFTWARE_WEBGL

    def setUp(self):
        super().setUp()
        self.browser = start_browser(graphics=self.graphics)
        self.addCleanup(self.browser.quit)
        self.console = []
        self.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        self.before_each_page(SPY)
        self.set_screen(480, 360)  # a small picture is a quick one

    def tearDown(self):
        self.assertEqual([line for level, line in self.console_lines() if level == "SEVERE" or "GL_" in line], [])

    def command(self, name, **arguments):
        return self.browser.execute_cdp_cmd(name, arguments)

    def script(self, code, *arguments):
        return self.browser.execute_script(code, *arguments)

    def before_each_page(self, code):
        self.command("Page.addScriptToEvaluateOnNewDocument", source=f"{{{code}}}")

    def set_screen(self, width, height, ratio=1, touch=False):
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=ratio,
                     mobile=touch)
        self.command("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=5)

    def until(self, condition, most_s=90):
        deadline = time.monotonic() + most_s
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline, f"it never came; the page says {self.messages()!r}")
            time.sleep(0.02)
        return value

    def open(self, query="", address=PAGE.as_uri()):
        self.browser.get(address + query)
        self.until(lambda: self.script("return !document.getElementById('loading')"))

    def frames(self, count=3):
        goal = self.script("return spy.frames") + count
        self.until(lambda: self.script("return spy.frames") >= goal)

    def console_lines(self):
        self.console += [(entry["level"], entry["message"]) for entry in self.browser.get_log("browser")]
        return self.console

    def summaries(self):
        lines = [line for level, line in self.console_lines() if level == "INFO" and "outcome" in line]
        return [json.loads(json.loads(line[line.index('"'):])) for line in lines]

    def ending(self, number=1):
        self.until(lambda: len(self.summaries()) >= number)
        return self.summaries()[number - 1]

    def element(self, name):
        return self.browser.find_element(By.ID, name)

    def messages(self):
        return self.script("return document.getElementById('messages').textContent")

    def press_button(self, text):
        place = f"//button[starts-with(., '{text}')][not(ancestor::dialog[not(@open)])]"
        button = self.browser.find_element(By.XPATH, place)
        self.until(button.is_displayed)
        button.click()

    def key(self, name, kind):
        code = f"Key{name.upper()}" if len(name) == 1 and name.isalpha() else KEY_CODES.get(name, name)
        self.command("Input.dispatchKeyEvent", type=kind, code=f"Digit{name}" if name.isdigit() else code,
                     key=name if len(name) == 1 else code)

    def tap_keys(self, *names):
        for name in names:
            self.key(name, "keyDown")
            self.key(name, "keyUp")
            self.frames(2)

    def file_text(self, path):
        return self.script("return spy.program.FS.readFile(arguments[0], {encoding: 'utf8'})", path)

    def now(self):
        """The last row of the log; empty before the first."""
        lines = self.script("""try {
            const lines = spy.program.FS.readFile("/telemetry/telemetry.csv", {encoding: "utf8"}).split("\\n");
            return lines.length > 2 ? [lines[0], lines.at(-2)] : [];
        } catch { return [] }""")
        return {key: float(value) for row in csv.DictReader(lines) for key, value in row.items()}

    def downloaded(self, pattern):
        return self.until(lambda: list(self.folder.glob(pattern)))[0]

    def download_log(self):
        """From the Files dialog, which must be open. The desktop program must verify it."""
        for name in ("telemetry.csv", "telemetry.json"):
            self.press_button(name)
            self.downloaded(name)
        self.assertIn("verified", self.lander("replay", "--verify", "telemetry.csv").stdout)
        return self.record("telemetry.json")

    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.command("Input.dispatchDragEvent", type=kind, x=200, y=200, data=data)

    def place_in(self, name, across=0.5, down=0.5):
        box = self.element(name).rect
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def fingers(self, kind, *places):
        self.command("Input.dispatchTouchEvent", type=kind,
                     touchPoints=[{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)])

    def tap(self, place):
        self.fingers("touchStart", place)
        self.fingers("touchEnd")
        self.frames(4)
