"""Room for every open tab, each of which keeps a connection, for its stream or its polls.

Granian's `backpressure` counts connections, not requests, and past it a worker accepts nobody.
"""

import logging
import os
import sys
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_MOST_FILES = 10_240
"""The most open files for each worker. macOS grants no more."""
_OTHER_FILES = 100
"""Kept for the database, uploads and static files."""
_CROWDED = 0.8
_SECONDS_BETWEEN_COUNTS = 0.5

logger = logging.getLogger(__name__)

if sys.platform == "win32":  # It has no limit on open files, and no list of them.

    def make_room() -> int:
        return _MOST_FILES

    def _open_files() -> int:
        return 0

else:
    import resource

    def make_room() -> int:
        """Raise the limit on open files, often 1,024. Gives the connections that then fit."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        files = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
        return files - _OTHER_FILES

    def _open_files() -> int:
        return len(os.listdir("/dev/fd"))  # noqa: PTH208 - only counted


class ClosingWhenCrowded:
    """Near the limit, each answer closes its connection, so that everyone gets a turn."""

    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.room = make_room()
        self.crowded = False
        self.next_count = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start_and_close(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            return start_response(status, [*headers, ("Connection", "close")], *rest)

        if time.monotonic() >= self.next_count:
            self._count()
        return self.application(environ, start_and_close if self.crowded else start_response)

    def _count(self) -> None:
        self.next_count = time.monotonic() + _SECONDS_BETWEEN_COUNTS
        was_crowded, self.crowded = self.crowded, _open_files() > _CROWDED * self.room
        if self.crowded and not was_crowded:
            logger.warning(
                "A worker is near its limit of %d connections, and closes each after answering. "
                "Add --workers, or raise the limit on open files.",
                self.room,
            )
