"""The people whom bonds are with, and what a game says of them. The engine reads none of it."""

from collections.abc import Callable, Mapping, Set
from enum import Enum, auto
from typing import Any, NamedTuple

from mechanics.facts import Mark, Telling
from mechanics.state import Bond

# The site tells these itself, when the GM marks a person.
DEAD = Telling("person_dead", "{person} is dead.", open=True, mark=Mark.MOMENT)
LOST = Telling("person_lost", "{person} is lost.", open=True, mark=Mark.MOMENT)
BACK = Telling("person_back", "{person} is not gone after all.", open=True, mark=Mark.MOMENT)
FATES = {"dead": DEAD, "lost": LOST, "": BACK}


class Treatment(Enum):
    """What an action does to the person whom a bond is with, which gives them cause to write."""

    LEANED_ON = auto()
    BLAMED = auto()
    TENDED = auto()
    """The action takes the bond's name as `bond`, so that a reply to a letter can become it."""


class BondUse(NamedTuple):
    """An action that turns to a bond, for the story of the person whom the bond is with."""

    action: str
    label: str
    """What was done to them, as in "Leaned on"."""
    concerns: Callable[[Bond, Mapping[str, Any]], bool]
    """Whether it is this bond, given the action's inputs or the data of one of its facts."""
    needs_them: bool = False
    """It comes with a warning if they are dead or lost."""
    treatment: Treatment = Treatment.LEANED_ON


class Grief(NamedTuple):
    """A party-wide action, which the GM is offered for those bound to someone who is gone."""

    label: str
    action: str
    inputs: Mapping[str, Any]
    """With none, the GM fills in the form."""
    fates: Set[str] = frozenset({"dead", "lost"})
