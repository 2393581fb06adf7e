"""The records that make up a `state.State`. Code above `state` imports them from there."""

from __future__ import annotations

from collections.abc import Mapping, Set
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import SerializeAsAny

from mechanics import gametime
from mechanics.fields import Flag, Number
from mechanics.inputs import Record


class Phase(StrEnum):
    SESSION = "session"
    PAUSED = "paused"
    DOWNTIME = "downtime"


class Audience(StrEnum):
    EVERYONE = "everyone"
    PLAYER = "player"
    GM = "gm"

    @property
    def privacy(self) -> int:
        """Higher for fewer readers."""
        return (Audience.EVERYONE, Audience.PLAYER, Audience.GM).index(self)

    @classmethod
    def narrowest(cls, *audiences: str) -> Audience:
        return max(map(cls, audiences), key=lambda audience: audience.privacy)


class Sheet(Record):
    """A game's own numbers for one character.

    A game that reshapes its sheet raises `version` and upgrades older ones in a validator.
    """

    version: Literal[1] = 1

    def settled(self, options: Any, before: Self | None, given: Set[str]) -> Self:
        """The sheet after creation or an edit, with dependent scores brought into line.

        `given` names what was typed. Raises `Refused` if that is impossible.
        """
        return self


class Options(Record):
    activities: Annotated[
        int,
        Number("Activities each downtime", 0, 99, help="What each character gets to spend."),
    ] = 1


class Downtime(Record):
    """What the GM has set for players on their own."""

    typed_dice: Annotated[
        bool,
        Flag("Players may type their own dice", help="Otherwise the site rolls for them."),
    ] = False


class Bond(Record):
    id: str
    order: int
    name: str
    note: str = ""
    strength: int | None = None
    role: str = ""
    """Set on a bond that the rules keep, such as a supporter."""
    active: bool = True


class Disorder(Record):
    id: str
    order: int
    key: str
    name: str
    note: str = ""
    gained_at: int
    details: dict[str, Any] = {}
    active: bool = True


CONCEALED = "_concealed"
"""Stands among a request's fixed inputs, none of which can have such a name."""


class Prompt(Record):
    """An action that is owed, with some inputs fixed, from minute `due` on."""

    id: str
    order: int
    action: str
    due: int
    fixed: dict[str, Any] = {}
    note: str = ""
    """Shown to the player, so it holds no secret."""
    audience: Audience = Audience.EVERYONE
    requested: bool = False
    """Asked of the player by a person, and not by a rule."""
    optional: bool = False
    count: int = 1
    every: int = 0
    """Minutes between the `count` times that it fell due."""

    @property
    def concealed(self) -> bool:
        """What is at stake is kept from the player until they have rolled."""
        return CONCEALED in self.fixed


def inputs_among(fixed: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fixed.items() if key != CONCEALED}


class Character(Record):
    id: str
    name: str
    sheet: SerializeAsAny[Sheet]
    bonds: tuple[Bond, ...] = ()
    disorders: tuple[Disorder, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    state: str | None = None
    activities: int = 0
    activities_spent: int = 0
    npc: bool = False
    hidden: bool = False
    left: Literal["dead", "retired"] | None = None
    epitaph: str = ""
    away_since: int | None = None
    """The first game session missed."""
    keeps_activities: bool = False
    """Holds through an absence, and until a downtime opens with the character back."""
    missed: tuple[int, ...] = ()
    """The first and last game session of the latest absence."""
    skills: dict[str, int] = {}
    marked: tuple[str, ...] = ()
    """The skills that may improve."""
    counters: dict[str, tuple[int, int | None]] = {}
    """Each has a value, and perhaps a maximum."""

    @property
    def away(self) -> bool:
        return self.away_since is not None


MOST_SEGMENTS = 24
Unit = Literal["never", "hours", "days", "weeks"]
_MINUTES_IN = {"never": 0, "hours": gametime.HOUR, "days": gametime.DAY, "weeks": gametime.WEEK}


class ProgressClock(Record):
    id: str
    order: int
    name: str
    segments: int
    filled: int
    secret: bool
    every: int
    unit: Unit
    next_tick: int = 0
    """A minute of game time. It means nothing unless the clock is running."""

    @property
    def full(self) -> bool:
        return self.filled >= self.segments

    @property
    def pace(self) -> int:
        """Minutes between ticks, or 0 if only the GM ticks it."""
        return self.every * _MINUTES_IN[self.unit]

    @property
    def running(self) -> bool:
        return bool(self.pace) and not self.full


class Reminder(Record):
    id: str
    order: int
    text: str
    due: int
    secret: bool


class Table(Record):
    """The part of the state that every character shares."""

    ruleset: str
    rules_version: str = ""
    """What the site calls the campaign's own rules. Empty is the game as it was released."""
    options: SerializeAsAny[Options]
    shared: SerializeAsAny[Record]
    downtime: SerializeAsAny[Downtime]
    clock: int = 0
    phase: Phase = Phase.SESSION
    session: int = 1
    played_on: str = ""
    """The real date of a game session that is being entered afterwards."""
    progress_clocks: tuple[ProgressClock, ...] = ()
    reminders: tuple[Reminder, ...] = ()
