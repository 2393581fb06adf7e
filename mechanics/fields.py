"""The few kinds of input. Forms, validation and the rulebook are all made from these.

A field annotates an attribute of a `Record`:

    points: Annotated[int, Number("Points", 1, 20)] = 1
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import Any, NamedTuple

from annotated_types import GroupedMetadata, Interval

from mechanics import gametime
from mechanics.errors import Refused
from mechanics.handed import HandedView
from mechanics.wording import counted, listed, number, whole_if_possible

RANDOM = "random"
NAME_LIMIT = 80
LINE_LIMIT = 200
PROSE_LIMIT = 2000

# PostgreSQL cannot store NUL, and no encoding can store half a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_KEY = re.compile(r"[a-z0-9]+([_:][a-z0-9-]*)+")
"""Such as `own_level_6`, which a stale button or plan can hold. It means nothing to people."""


class Item(NamedTuple):
    """One thing that can be chosen."""

    value: Any
    label: str
    help: str = ""
    group: str = ""
    folded: bool = False
    """A form shows only its group's heading at first, and the group on request."""


def items(labels: Mapping[Any, str]) -> tuple[Item, ...]:
    return tuple(Item(value, label) for value, label in labels.items())


@dataclass(frozen=True)
class Field(ABC):
    label: str
    _: KW_ONLY
    help: str = ""
    remark: Callable[[HandedView], str] | None = None
    """More help, which depends on the character."""
    group: str = ""
    """A heading under which a form gathers fields."""
    gm_only: bool = False
    locked: bool = False
    """A player may give it at creation; afterwards only the GM changes it."""
    each: bool = False
    """In a party-wide action, asked for each character separately."""
    left_to_player: bool = False
    """A request to roll leaves it open, unless the GM changed it from its default."""
    alone: Callable[[HandedView], Any] | None = None
    """The value for a player on their own, who may not choose it."""
    opens_on: Callable[[HandedView], Any] | None = None
    """The value that a form starts with, where the likeliest one depends on the character."""
    when: Callable[[HandedView], bool] | None = None
    """Forms leave the field out unless this holds."""
    shown_with: tuple[str, tuple[Any, ...]] | None = None
    """Forms show the field only while that other input has one of those values."""
    blank: str = ""
    """What leaving it empty means, where the default is worked out and not a plain value."""
    headers: Sequence[str] = ()
    """What people call it in spreadsheets, beside its key and label. The first found is read."""

    @abstractmethod
    def clean(self, value: object, view: HandedView) -> Any:
        """The value as rules get it, or `Refused`."""

    def display(self, value: Any, view: HandedView) -> str:
        return "nothing" if value in (None, "") else str(value)

    def refuse(self, problem: str) -> Refused:
        return Refused(f"{self.label} {problem}.")


@dataclass(frozen=True)
class Number(Field, GroupedMetadata):
    low: float = -99
    high: float = 99
    halves: bool = False
    _: KW_ONLY
    is_maximum: bool = False
    """Of a spreadsheet's “4/9”, it is the 9."""
    from_modifier: Callable[[int], int] | None = None
    """Gives the score, where people may write its modifier instead."""

    def __iter__(self) -> Iterator[object]:
        # Lets pydantic check the range when a stored sheet is read.
        yield from Interval(ge=self.low, le=self.high)

    def clean(self, value: object, view: HandedView) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.refuse("must be a number")
        if not self.low <= value <= self.high:
            raise self.refuse(f"must be {self._range}")
        if value % (0.5 if self.halves else 1):
            raise self.refuse(f"must be a whole {'or half ' if self.halves else ''}number")
        return whole_if_possible(value)

    @property
    def _range(self) -> str:
        return f"from {number(self.low)} to {number(self.high)}"

    def display(self, value: float | None, view: HandedView) -> str:
        return "nothing" if value is None else number(value)


@dataclass(frozen=True)
class Minutes(Number):
    """A span of game time."""

    low: float = 1
    high: float = gametime.CENTURY

    @property
    def _range(self) -> str:
        return f"from {gametime.duration(int(self.low))} to {gametime.duration(int(self.high))}"


@dataclass(frozen=True)
class Flag(Field):
    yes: str = "Yes"
    no: str = "No"
    suggested: bool = False
    """Of an option that is off by default: the form for a new campaign has it on."""

    def clean(self, value: object, view: HandedView) -> bool:
        if not isinstance(value, bool):
            raise self.refuse("must be true or false")
        return value

    def display(self, value: bool, view: HandedView) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Choice(Field):
    among: Sequence[Item] | Callable[[HandedView], Sequence[Item]]
    _: KW_ONLY
    synonyms: Sequence[tuple[str, Any]] = ()
    """Other words that a spreadsheet may use, each with the value that it means."""

    def offered(self, view: HandedView) -> Sequence[Item]:
        """What can be chosen."""
        return self._items(view)

    def on_forms(self, view: HandedView) -> Sequence[Item]:
        """The same, by values that keep their meaning while a form stays open."""
        return self.offered(view)

    def clean(self, value: object, view: HandedView) -> Any:
        available = self._items(view)
        if any(type(item.value) is type(value) and item.value == value for item in available):
            return value
        if not available:
            raise self.refuse("has nothing to choose from")
        names = [item.label for item in available]
        choices = listed(names, "or") if len(names) <= 8 else "one of those listed"
        wanted = str(value)[:NAME_LIMIT]
        that = "that" if _KEY.fullmatch(wanted) else f"“{wanted}”"
        raise self.refuse(f"cannot be {that} now. Choose {choices}")

    def display(self, value: Any, view: HandedView) -> str:
        labels = (item.label for item in self.offered(view) if item.value == value)
        raw = super().display(value, view)
        return next(labels, "something no longer listed" if _KEY.fullmatch(raw) else raw)

    def _items(self, view: HandedView) -> Sequence[Item]:
        return self.among(view) if callable(self.among) else self.among


@dataclass(frozen=True)
class Several(Choice):
    """A list of choices. Forms offer whole legal `combinations`, whose values are tuples."""

    combinations: Callable[[HandedView], Sequence[Item]]

    def offered(self, view: HandedView) -> Sequence[Item]:
        return self.combinations(view)

    def clean(self, value: object, view: HandedView) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise self.refuse("must be a list")
        return tuple(Choice.clean(self, one, view) for one in value)


@dataclass(frozen=True)
class Text(Field):
    limit: int = LINE_LIMIT
    needed: bool = False
    """Forms insist on it, though a scenario may leave it out."""
    makes_a_bond: bool = False
    """Forms suggest the people whom the campaign already has."""
    keeps_its_readers: bool = False
    """It may have been written in private, so an edit does not quote what it replaces."""

    def clean(self, value: object, view: HandedView) -> str:
        if not isinstance(value, str) or _UNSTORABLE.search(value):
            raise self.refuse("must be text")
        if len(value) > self.limit:
            raise self.refuse(f"can be {self.limit:,} characters at most")
        return value.strip()

    def display(self, value: str, view: HandedView) -> str:
        return f"“{value}”" if value else "nothing"


@dataclass(frozen=True)
class Lines(Field):
    """A list of phrases."""

    most: int = 20

    def clean(self, value: object, view: HandedView) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise self.refuse(f"must be a list of {counted(self.most, 'phrase')} at most")
        return tuple(filter(None, (Text(self.label).clean(line, view) for line in value)))

    def display(self, value: Sequence[str], view: HandedView) -> str:
        return listed(f"“{line}”" for line in value) or "nothing"


@dataclass(frozen=True)
class Day(Field):
    """A real date, written as in ISO 8601."""

    def clean(self, value: object, view: HandedView) -> str:
        try:
            day = date.fromisoformat(str(value))
        except ValueError:
            raise self.refuse("must be a date such as 2026-03-14") from None
        if not 1970 <= day.year <= 2200:
            raise self.refuse("must be in a year from 1970 to 2200")
        return day.isoformat()
