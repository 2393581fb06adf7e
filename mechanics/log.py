"""The account of one submission, as the rules write it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar

from mechanics.actions import Kind
from mechanics.facts import Fact
from mechanics.rolls import Grade, Roll, tally
from mechanics.state import Actor, Audience, State


class Source(StrEnum):
    ROLLED = "rolled"
    TYPED = "typed"
    CHOSEN = "chosen"


class Dice(ABC):
    """Where a roll's result comes from. The kinds of dice are in `engine.dice`."""

    source: ClassVar[Source]

    @abstractmethod
    def throw(self, roll: Roll[Grade], roller: str) -> tuple[Grade, Sequence[int]]:
        """The grade, and the faces if there were any. `roller` is a character's id, or empty."""

    def source_of(self, roll: Roll[Any]) -> Source:
        """Where the result would come from, if this were the next roll."""
        return self.source

    def finish(self) -> None:  # noqa: B027 - only given dice can be left over
        """Called once the last rule has run."""


class LikeliestDice(Dice):
    """Dice for looking ahead: none is thrown, and each roll gets its likeliest grade."""

    source = Source.ROLLED

    def throw(self, roll: Roll[Grade], roller: str) -> tuple[Grade, Sequence[int]]:
        ways = tally(roll)
        return max(ways, key=ways.__getitem__), ()


@dataclass(frozen=True, slots=True)
class Throw:
    roll: Roll[Any]
    grade: Any
    faces: tuple[int, ...]
    source: Source = Source.ROLLED


@dataclass(slots=True)
class Entry:
    """What one action did to one character, or to the table. It becomes an event."""

    action: str
    kind: Kind
    character_id: str | None
    minute: int
    audience: Audience
    before: State
    facts: list[Fact] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    result: Any = None
    result_label: str = ""
    title: str = ""
    text: str = ""
    read_shared: bool = False
    """The rule looked at the game's shared state, so it depends on earlier changes to it."""


def unlimited(effort: float) -> None:
    """Real play goes on whatever the effort."""


@dataclass(slots=True)
class Log:
    state: State
    actor: Actor
    dice: Dice
    new_id: Callable[[], str]
    entries: list[Entry] = field(default_factory=list)
    exert: Callable[[float], None] = field(default=unlimited, kw_only=True)
    """Told of work whose length nobody has vouched for, so that odds can give up in time."""
    only_for: str | None = field(default=None, kw_only=True)
    """Odds want one character's fate, and spare themselves the tidying of others' prompts."""

    def checkpoint(self, carried: Hashable) -> None:
        """Only the odds have a use for this: see `Turn.checkpoint`."""

    def told(self) -> list[tuple[Entry, State]]:
        """Each entry that has something to say, with the state after it.

        What a silent entry changed is carried by the entry before it.
        """
        kept = [entry for entry in self.entries if entry.facts or entry is self.entries[0]]
        afters = [*(entry.before for entry in kept[1:]), self.state]
        return list(zip(kept, afters, strict=False))
