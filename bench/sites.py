"""Throwaway sites to measure."""

import gc
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.test import Client

from campaign.models import User
from campaign.serving.server import COLLECT_AFTER

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def build(folder: Path, events: int) -> Path:
    """The data folder of the demo, padded to `events` events. It is made only once."""
    if not (built := folder / f"demo-{events}").exists():
        print(f"Making a demo of {events:,} events…", file=sys.stderr)
        command = [*MANAGE, "demo", "--events", str(events)]
        subprocess.run(command, env=environment(built), check=True, stdout=subprocess.DEVNULL)
    return built


def demo(folder: Path, events: int) -> Path:
    """The data folder of a fresh copy of that demo."""
    built, copy = build(folder, events), Path(settings.DATA_DIR) / f"copy-{events}"
    subprocess.run([*MANAGE, "migrate", "-v0"], env=environment(built), check=True)
    connection.close()
    shutil.rmtree(copy, ignore_errors=True)
    return Path(shutil.copytree(built, copy))


def environment(data_dir: Path) -> dict[str, str]:
    return {**os.environ, "FRAYED_DATA_DIR": str(data_dir)}


def use(data_dir: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = data_dir / "frayed.sqlite3"


def settle() -> None:
    """Collect garbage as a worker does, once this process has loaded what it will keep."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)


def logged_in(user: User) -> Client:
    client = Client(headers={"Accept-Encoding": "gzip"})
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@contextmanager
def serving(data_dir: Path) -> Iterator[tuple[int, int]]:
    """The port and the process id of `serve`."""
    command = [*MANAGE, "serve", "--port", "0"]
    with subprocess.Popen(
        command, env=environment(data_dir), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            running = (re.search(r"is running at \S+:(\d+)", line) for line in server.stdout)
            yield int(next(filter(None, running))[1]), server.pid
        finally:
            server.terminate()
