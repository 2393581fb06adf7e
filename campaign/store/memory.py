"""What a worker remembers of campaigns between requests.

Each answer is kept under all that it depends on, so forgetting is never needed, and always safe.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, ParamSpec, TypeVar, cast

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")

_ways_to_forget: list[Callable[[], None]] = []


class Memory(Generic[_Answer]):
    """For answers that are worked out from more than their keys. When full, it starts again."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._answers: dict[Hashable, _Answer] = {}
        self.recall: Callable[[Hashable], _Answer | None] = self._answers.get
        _ways_to_forget.append(self._answers.clear)

    def keep(self, key: Hashable, answer: _Answer) -> _Answer:
        if len(self._answers) >= self._most:
            self._answers.clear()
        self._answers[key] = answer
        return answer


def remembered(
    most: int,
) -> Callable[[Callable[_Arguments, _Answer]], Callable[_Arguments, _Answer]]:
    """As `lru_cache`, and within the reach of `forget`."""

    def decorate(work: Callable[_Arguments, _Answer]) -> Callable[_Arguments, _Answer]:
        cached = lru_cache(most)(work)
        _ways_to_forget.append(cached.cache_clear)
        return cast(Callable[_Arguments, _Answer], cached)

    return decorate


def forget() -> None:
    """As for a worker that has served no campaign yet."""
    for clear in _ways_to_forget:
        clear()
