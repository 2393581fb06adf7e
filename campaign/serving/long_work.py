"""Long work takes turns, so that it never keeps a table waiting.

Each process has one queue of threads, and only the first of them works. It goes to the back
whenever it calls `give_way`, so a short job never waits for a long one to end. Ordinary requests
join no queue, and long work mostly pauses while there are any.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

Report = Callable[[int, int], None]
"""Long work tells it how many things are done, and of how many."""

MOST_FILES = 4
"""A queue of this length takes no more downloads or uploads."""
MOST_THREADS = 6
"""A queue of this length takes nothing. The last places are thereby kept for odds and forecasts."""

_SECONDS_IN_A_TURN = 0.05
_BYTES_IN_A_TURN = 1_000_000
_BYTES_IN_A_PIECE = 64_000
"""The server holds some dozens of pieces for a reader who has paused, whatever their size."""
_LONGEST_REST = 0.25
# However many ordinary requests come, long work keeps a fifth of the time.
_SECONDS_OF_A_PAUSE = 0.04
_SECONDS_BETWEEN_PAUSES = 0.01


class Busy(Exception):
    """The queue is full. Nothing has been changed, so the request can be sent again."""


class _ThisThread(threading.local):
    turn_ends: float | None = None
    """When its turn ends, in its own processor time, while it is doing what may be long."""
    may_pause_at = 0.0
    may_write_at = 0.0


_this = _ThisThread()
_queue: deque[int] = deque()
_queue_moved = threading.Condition()
_ordinary: set[int] = set()
"""The threads that are answering requests which cannot be long."""


@contextmanager
def ordinary() -> Iterator[None]:
    """Around every request. Long work pauses for it, until it begins some of its own."""
    _ordinary.add(threading.get_ident())
    try:
        yield
    finally:
        _stop_being_ordinary()


@contextmanager
def once_it_is_long() -> Iterator[None]:
    """The first turn is free, so what proves quick joins no queue. `give_way` may raise `Busy`."""
    if _this.turn_ends is not None:
        yield
        return
    _stop_being_ordinary()
    _start_turn()
    try:
        yield
    finally:
        _this.turn_ends = None
        with _queue_moved:
            _leave_the_queue()


@contextmanager
def from_the_start() -> Iterator[None]:
    """Raises `Busy` before the work begins, or not at all."""
    with once_it_is_long():
        _wait_for_a_turn(MOST_FILES)
        yield


def streamed(parts: Iterator[bytes]) -> Iterator[bytes]:
    """A turn's worth at a time. It is out of the queue while that is sent, however slowly."""
    finished = False
    while not finished:
        made = bytearray()
        with once_it_is_long():
            _wait_for_a_turn(float("inf"))
            for part in parts:
                made += part
                _pause_for_ordinary_requests()
                if _turn_is_over() or len(made) >= _BYTES_IN_A_TURN:
                    break
            else:
                finished = True
        for start in range(0, len(made), _BYTES_IN_A_PIECE):
            yield bytes(made[start : start + _BYTES_IN_A_PIECE])


def give_way() -> None:
    """Call it often in long work. It never waits under the write lock, which others may need."""
    _pause_for_ordinary_requests()
    if _turn_is_over() and not connection.in_atomic_block:
        _wait_for_a_turn(MOST_THREADS)


def end_turn() -> None:
    """End the turn after waiting for another process, whose time this thread does not count."""
    if _this.turn_ends is not None:
        _this.turn_ends = 0.0


@contextmanager
def batch() -> Iterator[None]:
    """One short transaction of many, between which others get the write lock."""
    give_way()
    if (rest := _this.may_write_at - time.monotonic()) > 0 and not connection.in_atomic_block:
        time.sleep(rest)
    asked = time.monotonic()
    with transaction.atomic():
        yield
    # SQLite has one lock and no queue for it: whoever waits only tries again now and then.
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        now = time.monotonic()
        _this.may_write_at = now + min(now - asked, _LONGEST_REST)


def _pause_for_ordinary_requests() -> None:
    is_due = _ordinary and time.monotonic() >= _this.may_pause_at
    if is_due and _this.turn_ends is not None and not connection.in_atomic_block:
        with _queue_moved:
            _queue_moved.wait_for(lambda: not _ordinary, _SECONDS_OF_A_PAUSE)
        _this.may_pause_at = time.monotonic() + _SECONDS_BETWEEN_PAUSES


def _stop_being_ordinary() -> None:
    with _queue_moved:
        _ordinary.discard(threading.get_ident())
        _queue_moved.notify_all()


def _wait_for_a_turn(longest_queue: float) -> None:
    me = threading.get_ident()
    with _queue_moved:
        if me not in _queue and len(_queue) >= longest_queue:
            raise Busy
        _leave_the_queue()
        _queue.append(me)
        _queue_moved.wait_for(lambda: _queue[0] == me)
    _start_turn()


def _leave_the_queue() -> None:
    if (me := threading.get_ident()) in _queue:
        _queue.remove(me)
        _queue_moved.notify_all()


def _start_turn() -> None:
    _this.turn_ends = time.thread_time() + _SECONDS_IN_A_TURN


def _turn_is_over() -> bool:
    return _this.turn_ends is not None and time.thread_time() >= _this.turn_ends
