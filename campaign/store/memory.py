"""Each process's caches of campaigns, which are bounded in megabytes.

Each answer is kept under all that it depends on, so forgetting is never needed, and always safe.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from sys import getsizeof
from threading import Lock
from typing import Generic, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")

_AN_ENTRY = 500
"""Bytes, beyond its text."""

_ways_to_forget: list[Callable[[], None]] = []


class Memory(Generic[_Answer]):
    """It holds so many megabytes. When it is full, the oldest answers go."""

    def __init__(self, megabytes: int) -> None:
        self._room = megabytes * 10**6
        self._answers: OrderedDict[Hashable, tuple[_Answer, int]] = OrderedDict()
        self._used = 0
        self._lock = Lock()
        _ways_to_forget.append(self._clear)

    def recall(self, key: Hashable) -> _Answer | None:
        kept = self._answers.get(key)
        return kept[0] if kept else None

    def keep(self, key: Hashable, answer: _Answer, size: int) -> _Answer:
        """`size` is about how many bytes the key and the answer take."""
        with self._lock:
            _, replaced = self._answers.pop(key, (None, 0))
            self._answers[key] = (answer, size)
            self._used += size - replaced
            # The newest always stays, or one request would work a large answer out many times.
            while self._used > self._room and len(self._answers) > 1:
                _, (_, freed) = self._answers.popitem(last=False)
                self._used -= freed
        return answer

    def _clear(self) -> None:
        with self._lock:
            self._answers.clear()
            self._used = 0


def remembered(
    *, megabytes: int
) -> Callable[[Callable[_Arguments, str]], Callable[_Arguments, str]]:
    """A cache for a function that draws HTML from its arguments alone."""

    def decorate(draw: Callable[_Arguments, str]) -> Callable[_Arguments, str]:
        memory: Memory[str] = Memory(megabytes)

        @wraps(draw)
        def drawn(*args: _Arguments.args, **more: _Arguments.kwargs) -> str:
            key = (*args, *more.items())
            if (html := memory.recall(key)) is None:
                html = draw(*args, **more)
                memory.keep(key, html, _AN_ENTRY + getsizeof(html) + getsizeof(repr(key)))
            return html

        return drawn

    return decorate


def forget() -> None:
    """Empty the caches, as in a worker that has served no campaign yet."""
    for clear in _ways_to_forget:
        clear()
