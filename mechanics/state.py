"""Everything that the rules know about a campaign. All of it is immutable."""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import date

from mechanics import gametime
from mechanics.calendars.calendar import Calendar
from mechanics.game import Game
from mechanics.parts import (
    CONCEALED,
    MOST_SEGMENTS,
    Audience,
    Bond,
    Character,
    Disorder,
    Downtime,
    Options,
    Phase,
    ProgressClock,
    Prompt,
    Reminder,
    Sheet,
    Table,
    Unit,
    inputs_among,
)

__all__ = [
    "CONCEALED",
    "GM",
    "MOST_SEGMENTS",
    "PLAYER",
    "Actor",
    "Audience",
    "Bond",
    "Character",
    "Disorder",
    "Downtime",
    "Options",
    "Phase",
    "ProgressClock",
    "Prompt",
    "Reminder",
    "Sheet",
    "State",
    "Table",
    "Unit",
    "inputs_among",
]


@dataclass(frozen=True, slots=True)
class State:
    ruleset: Game
    table: Table
    characters: Mapping[str, Character]
    ruled_out: Set[str] = frozenset()
    """Set by the safety tools, outside the history, so that it has no author and no undo."""
    start_date: date | None = None
    """The date of minute 0, if game time is to read as dates."""
    calendar: Calendar | None = None
    """The campaign's own, which takes the place of `start_date`."""

    def moment(self, minute: int) -> str:
        """That minute of game time, as the campaign says it."""
        if self.calendar:
            return self.calendar.moment(minute)
        return gametime.moment(minute, self.start_date)

    def with_table(self, table: Table) -> State:
        return self._with(table, self.characters)

    def with_character(self, character: Character) -> State:
        return self._with(self.table, {**self.characters, character.id: character})

    def _with(self, table: Table, characters: Mapping[str, Character]) -> State:
        return State(
            self.ruleset, table, characters, self.ruled_out, self.start_date, self.calendar
        )


@dataclass(frozen=True, slots=True)
class Actor:
    gm: bool
    gm_idle: bool = False
    """The GM has been gone so long that a game session counts as paused."""
    today: date | None = None
    """The real date where they are. The rules have no clock of their own to tell it."""


GM = Actor(gm=True)
PLAYER = Actor(gm=False)
