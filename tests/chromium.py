"""Finds and starts the system's Chromium."""

import os
import shutil

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}
HOW_TO_GET_IT = (
    "Browser tests need Chromium or Chrome: `apt install chromium` or "
    "`brew install --cask chromium`, or set CHROMIUM to its path."
)
PLACES = (
    *("chromium", "chromium-browser", "google-chrome", "chrome"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium():
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *PLACES))), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
    )
