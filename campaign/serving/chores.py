"""Upkeep that `serve` does behind the site. Each chore finds out for itself whether it is due."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import connection

_SECONDS_BETWEEN_ROUNDS = 60

logger = logging.getLogger(__name__)


def start(*chores: Callable[[], None]) -> None:
    threading.Thread(target=_repeat, args=chores, daemon=True).start()


def _repeat(*chores: Callable[[], None]) -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_ROUNDS)
        for chore in chores:
            try:
                chore()
            except Exception:
                logger.exception("%s failed, and will be tried again.", chore.__module__)
            finally:
                connection.close()
