"""Real `manage.py` processes, on loopback."""

import os
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.db import connection

from tests.cast import Browserless

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
PATIENCE = 120


def environment(folder, **settings):
    """A host's environment, with none of the test run's own settings."""
    ours = ("FRAYED_", "DJANGO_", "DATABASE_URL", "EMAIL_", "PYTHONUNBUFFERED")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"FRAYED_DATA_DIR": str(folder)} | settings


def manage(folder, *arguments, **settings):
    return subprocess.run(
        [*MANAGE, *arguments],
        env=environment(folder, **settings),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def damage(database, table):
    """Zero the first page of one table, as a failing disk might."""
    with closing(sqlite3.connect(database)) as opened:
        [size] = opened.execute("PRAGMA page_size").fetchone()
        [page] = opened.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with Path(database).open("r+b") as file:
        file.seek((page[0] - 1) * size)
        file.write(bytes(size))


def database_url(name):
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def the_tests_database(folder):
    """The settings that put a server in `folder` on the database that this test writes to."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "postgresql":
        return {"DATABASE_URL": database_url(name)}
    (folder / "frayed.sqlite3").symlink_to(name)
    return {}


class Server:
    def __init__(self, folder, *arguments, **settings):
        self.folder = folder
        self.process = subprocess.Popen(
            [*MANAGE, "serve", "--port=0", "--workers=1", *arguments],
            env=environment(folder, **settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.printed = ""

    def wait_for(self, pattern):
        """Read what it prints, as far as the first match."""
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        try:
            while not (found := re.search(pattern, self.printed)):
                line = self.process.stdout.readline()
                assert line, f"It ended before printing {pattern}:\n{self.printed}"
                self.printed += line
        finally:
            watchdog.cancel()
        return found[0]

    @property
    def url(self):
        return self.wait_for(r"http://127\.0\.0\.1:\d+")

    def visitor(self, user=None, headers=None):
        """A client that sends a CSRF token, and has this user's session."""
        token = "t" * 32
        cookies = {"csrftoken": token}
        if user:
            cookies["sessionid"] = Browserless(user).cookies["sessionid"].value
        return httpx.Client(
            base_url=self.url,
            cookies=cookies,
            headers={"X-CSRFToken": token} | (headers or {}),
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # Plain HTTP: loading certificates would only take time.
        )

    def end(self):
        """Gives its exit code, once its workers have also let go of its output."""
        self.process.terminate()
        if not self.process.stdout.closed:
            self.printed += self.process.communicate(timeout=PATIENCE)[0]
        return self.process.returncode
