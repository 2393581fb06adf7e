"""The ways in which a scene can tell a fact, and which of them suits an occasion.

A `Telling` has one plain sentence, which is the record. Its tones retell that sentence according
to what happened: a small loss or a great one, a roll that passed, the first time or again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple


class Time(Enum):
    """What came before, for the same character."""

    FIRST = "the first time"
    AGAIN = "when it has happened before"
    SAME_SESSION = "when it has already happened in this game session"


class Manner(Enum):
    USUAL = auto()
    PASSING = auto()
    """Told only until the same character's next event in the scene says how it came out."""
    MECHANICAL = auto()
    """Left out along with the arithmetic."""
    GRAVE = auto()
    """Has a paragraph to itself."""


class Occasion(NamedTuple):
    data: Mapping[str, Any]
    passed: bool | None = None
    times: frozenset[Time] = frozenset()


@dataclass(frozen=True)
class Tone:
    """Wordings for the occasions that meet its conditions. Of a fact's tones, the first is used.

    Events store its name and a wording's place, so add new wordings at the end.
    """

    name: str
    lines: str = ""
    """A wording on each, written as `prose` describes. With none, the plain sentence is used."""
    _: KW_ONLY
    least: int = 0
    """The smallest amount `of` that it is for."""
    of: str = "points"
    given: Mapping[str, object] = field(default_factory=dict)
    passed: bool | None = None
    time: Time | None = None
    manner: Manner = Manner.USUAL
    aside: str = ""
    """The arithmetic, where the plain sentence does not have it all in brackets."""

    @cached_property
    def wordings(self) -> Sequence[str]:
        return [line.strip() for line in self.lines.strip().splitlines()]

    def suits(self, occasion: Occasion) -> bool:
        amount = occasion.data.get(self.of)
        return (
            (not self.least or (isinstance(amount, int | float) and amount >= self.least))
            and self.given.items() <= occasion.data.items()
            and self.passed in (None, occasion.passed)
            and self.time in (None, *occasion.times)
        )

    @property
    def when(self) -> str:
        """Its conditions in words, if it has any."""
        conditions = (
            f"when [{self.of}] is {self.least} or more" if self.least else "",
            *(f"when [{name}] is “{value}”" for name, value in self.given.items()),
            {True: "after a roll that passed", False: "after a roll that failed", None: ""}[
                self.passed
            ],
            self.time.value if self.time else "",
        )
        return ", ".join(filter(None, conditions))


Tones = Mapping[str, Sequence[Tone]]
"""Tones, by the name of a `Saying`."""

MECHANICAL = (Tone("usual", manner=Manner.MECHANICAL),)


def varied(lines: str, manner: Manner = Manner.USUAL) -> Sequence[Tone]:
    """Tones for a fact that is told alike on every occasion."""
    return (Tone("usual", lines, manner=manner),)


def suiting(tones: Sequence[Tone], occasion: Occasion) -> Tone | None:
    return next((tone for tone in tones if tone.suits(occasion)), None)
