"""A scripted campaign, which the site's demo plays through the real write path."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from mechanics.calendars.calendar import Calendar
from mechanics.creation import Newcomer
from mechanics.state import Audience


@dataclass(frozen=True)
class Beat:
    """One action, for the named characters, or for the table if there are none.

    Players do what players can. An input written "@Name" stands for that character's id.
    """

    action: str
    who: str | tuple[str, ...] = ()
    inputs: Mapping[str, Any] = field(default_factory=dict)
    dice: Sequence[int] = ()
    _: KW_ONLY
    ask: bool = False
    audience: Audience = Audience.EVERYONE


@dataclass(frozen=True)
class Writing:
    """A journal entry by a character's player, or narration by the GM if `who` is empty."""

    who: str
    text: str
    audience: Audience = Audience.EVERYONE


@dataclass(frozen=True)
class Page:
    """A page of the story's world, to which any of its texts can link as `[[Name]]`."""

    name: str
    kind: Literal["person", "place", "group", "thing", "handout"]
    text: str
    _: KW_ONLY
    other_names: Sequence[str] = ()
    gm_text: str = ""
    hidden: bool = False
    death: str = ""
    """How the news comes, if the story ends with this person's death."""


@dataclass(frozen=True)
class Exchange:
    """Something else that a character does, or the GM's question to all if `who` is empty."""

    who: str
    text: str
    answers: Mapping[str, str] = field(default_factory=dict)
    """The answers by character, or by "" for the GM."""


@dataclass(frozen=True)
class Letter:
    """A letter from one of the bonds that a character began with."""

    who: str
    bond: str
    title: str
    text: str


@dataclass(frozen=True)
class Story:
    name: str
    pitch: str
    cast: Sequence[Newcomer]
    """Up to four player characters, and any NPCs."""
    beats: Sequence[Beat | Writing]
    options: Mapping[str, Any] = field(default_factory=dict)
    filler: Sequence[Beat] = ()
    """Beats that can follow creation and leave the state as they found it, to pad a history."""
    pages: Sequence[Page] = ()
    exchanges: Sequence[Exchange] = ()
    """Questions and answers, for a story whose beats end in downtime. They come last."""
    calendar: Calendar | None = None
    letters: Sequence[Letter] = ()
    """They are left waiting for a reply."""
