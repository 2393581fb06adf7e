"""Granian and its workers. Each worker imports this before Django is set up."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from importlib import import_module
from pathlib import Path
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from campaign.serving import connections
from campaign.serving.lanes import Lanes
from campaign.serving.network import Endpoint
from campaign.serving.start_up import loading_code

# A request waits this long for a busy thread after each of its queries. Python's own is 5 ms.
_SECONDS_A_TURN = 0.0005
# A full collection stops a worker with 2,500 streams for 0.4 s. Python's own came every 12 s.
COLLECT_AFTER = (5_000, 10, 200)
_RELOADED = ("campaign", "mechanics", "templates")


def run(endpoint: Endpoint, workers: int, when_answering: Callable[[], None], *, dev: bool) -> None:
    """Serve until interrupted. With `dev`, one worker starts again whenever a file changes."""
    if dev:
        os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.development"
    # A forked worker would inherit SQLite's open files without their locks, and lose writes.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "campaign.config.wsgi",
        address=endpoint.ip,
        port=endpoint.port,
        interface=Interfaces.ASGI,
        workers=1 if dev else workers,
        reload=dev,
        reload_paths=[Path(__file__).parents[2] / each for each in _RELOADED],
        reload_ignore_worker_failure=True,
        websockets=False,
        backpressure=connections.make_room(),
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {}},  # Through Django's handler, to stderr.
    )
    if sys.platform != "win32":
        # Granian takes a hang-up as "reload", and would outlive its terminal and keep the port.
        on_hang_up = signal.getsignal(signal.SIGHUP)
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    threading.Thread(target=_watch_start, args=[endpoint, when_answering], daemon=True).start()
    server.serve(target_loader=_start_worker)


def _start_worker(module: str) -> Any:
    if sys.platform != "win32":
        # Ctrl+C then reaches only the parent. A worker that gets its signal too can miss both.
        os.setpgrp()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Granian's own threads outlive it, and panic if they meet an interpreter that is shutting down.
    atexit.register(os._exit, 0)
    with loading_code():
        application = import_module(module).application
        import_module("campaign.config.urls")  # Now, so that the first visitor need not wait.
    gc.set_threshold(*COLLECT_AFTER)
    sys.setswitchinterval(_SECONDS_A_TURN)
    closing_when_crowded = connections.ClosingWhenCrowded(application)
    pages = Lanes(closing_when_crowded)
    streams = import_module("campaign.serving.streams")  # It needs the models.
    return streams.Streams(pages, has_room=lambda: not closing_when_crowded.crowded)


def _exit_with_parent() -> None:
    """Even a killed parent closes its end of the pipe that `join` waits on."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _watch_start(endpoint: Endpoint, when_answering: Callable[[], None]) -> None:
    while True:
        try:
            with closing(HTTPConnection(endpoint.local_ip, endpoint.port, timeout=5)) as probe:
                probe.request("GET", "/healthz", headers={"Host": "localhost"})
                probe.getresponse().read()
        except OSError:
            time.sleep(0.02)
        else:
            return when_answering()
