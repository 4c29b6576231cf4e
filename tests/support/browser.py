"""Headless Chromium, driven as a user would drive it."""
import json
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run")
NO_GRAPHICS = ("--disable-gpu",)
NO_WEBGL = (*NO_GRAPHICS, "--disable-3d-apis")
SOFTWARE_WEBGL = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader")


def start_browser(scripts=True, graphics=NO_GRAPHICS):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for argument in ("--headless", *graphics, "--disable-dev-shm-usage", "--window-size=1200,900", *QUIET):
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # it will not start as root otherwise
    if not scripts:
        options.add_experimental_option("prefs", {"profile.managed_default_content_settings.javascript": 2})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def requests_of(browser):
    """The addresses that pages from files have asked for since the last call."""
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    return [event["params"]["request"]["url"] for event in events
            if event["method"] == "Network.requestWillBeSent" and event["params"]["documentURL"].startswith("file:")]
