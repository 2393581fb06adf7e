"""The machine's own Chromium, for the browser tests and for the README's screenshots."""

import os
import shutil

HOW_TO_GET_IT = (
    "No Chromium was found. Install it (on Debian, `sudo apt install chromium`), "
    "or set FRAYED_CHROMIUM to its path."
)
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find():
    chosen = os.environ.get("FRAYED_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find(), args=["--disable-background-networking"]
    )
