"""Takes the README's pictures. `scripts/screenshots` runs it."""

import os
import re
import secrets
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from bench import chromium
from tests.browser.person import Person

ROOT = Path(__file__).parents[2]
IMAGES = ROOT / "docs" / "images"
PASSWORD = secrets.token_hex()


@contextmanager
def demo_site():
    with TemporaryDirectory() as data:
        # The host's own settings could name a real database.
        env = {k: v for k, v in os.environ.items() if not k.startswith(("FRAYED_", "DATABASE_"))}
        env["FRAYED_DATA_DIR"] = data
        manage = [sys.executable, ROOT / "manage.py"]
        piped = {"env": env, "stdout": subprocess.PIPE, "text": True}
        subprocess.run([*manage, "demo", "--password", PASSWORD], check=True, **piped)
        with subprocess.Popen([*manage, "serve", "--port=0", "--workers=1"], **piped) as site:
            try:
                lines = (re.search(r"is running at (\S+:\d+)", line) for line in site.stdout)
                if not (running := next(filter(None, lines), None)):
                    sys.exit("The demo site did not start.")
                yield running[1]
            finally:
                site.terminate()


def log_in(browser, url, username, screen):
    person = Person(browser.new_page(base_url=url, viewport=screen, reduced_motion="reduce"))
    person.visit("/")
    person.fill({"Username": username, "Password": PASSWORD})
    person.press("Log in")
    person.page.mouse.move(0, 0)
    return person


def main():
    if not chromium.find():
        sys.exit(chromium.HOW_TO_GET_IT)
    with (
        demo_site() as url,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        gm = log_in(browser, url, "gm", {"width": 1280, "height": 860})
        gm.press("Low Water", "GM screen", "Start game session")
        gm.press("Start", within=gm.dialog)
        gm.visit(screen := gm.page.url)
        gm.press("Nobody comes", "Harlow Reservoir")
        gm.page.mouse.move(0, 0)
        gm.page.screenshot(path=IMAGES / "gm-screen.png")

        player = log_in(browser, url, "player3", {"width": 375, "height": 760})
        player.visit(screen.replace("screen/", ""))
        while (elsewhere := player.page.locator("#elsewhere .roll-request")).count():
            player.press("Roll", within=elsewhere.first)
            player.page.reload()
        player.press("Priya Raman")
        player.page.screenshot(path=IMAGES / "phone-sheet.png")

        reader = log_in(browser, url, "gm", {"width": 875, "height": 760})
        reader.visit(screen.replace("screen/", "chronicle/#chapter-1"))
        reader.page.screenshot(path=IMAGES / "book.png")
    print(f"Wrote three pictures to {IMAGES}")


if __name__ == "__main__":
    main()
