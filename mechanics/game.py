"""What a game declares. The engine and the site know a game through this alone."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from mechanics.actions import Action, Command, Cost
from mechanics.book_words import BookWords
from mechanics.drawing import Figure, Nearness, Score
from mechanics.facts import Telling
from mechanics.fields import Item
from mechanics.handed import HandedTurn, HandedView
from mechanics.inputs import Record
from mechanics.parts import Disorder, Downtime, Options, Sheet
from mechanics.prose import Narrator
from mechanics.reactions import Reaction
from mechanics.rulebook import Section
from mechanics.sayings import Sayings
from mechanics.skills import SkillRules
from mechanics.tables import SECRET, Cells, GameTable, InForce
from mechanics.tones import Tones


class DisorderKind(NamedTuple):
    key: str
    name: str
    effect: str = ""
    tag: str = ""
    """Its severity or tier."""
    custom: bool = False
    """The table names it. It may repeat, and cannot be ruled out."""
    details: Mapping[str, Any] = {}
    repeats: bool = False
    """A character can have several, though it is not `custom`."""


class CharacterState(NamedTuple):
    label: str
    meaning: str
    blocks_player: bool = False
    blocks_all: bool = False
    """Refuses every action of the game for the character, whose player is offered another."""


class BondRules(NamedTuple):
    default: Callable[[Any], int]
    maximum: Callable[[Any], int]
    band: Callable[[int], str]


class Secrecy(NamedTuple):
    """When a game hides its scores, and what players may still have."""

    applies: Callable[[Any], bool]
    open_fields: Set[str]
    open_readings: Set[str]


def _nothing(turn: HandedTurn) -> None:
    pass


class Cycle(NamedTuple):
    """What happens to each character in play at every multiple of `minutes`."""

    label: str
    minutes: int
    applies: Callable[[HandedView], bool]
    rule: Callable[[HandedTurn], None] = _nothing
    owes: str = ""
    """An action that piles up, in place of a rule. Any number then cost as much as one."""


def _none(view: HandedView) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(ABC):
    key: str
    name: str
    blurb: str
    """What wears down, in a line."""
    played_with: str = ""
    """The game that its groups already play, by which a newcomer finds it."""
    credits: Sequence[str]

    sheet: type[Sheet]
    options: type[Options] = Options
    shared: type[Record] = Record
    downtime: type[Downtime] = Downtime

    own_actions: Sequence[Action]
    own_tellings: Mapping[str, Telling]
    own_tones: Tones = field(default_factory=dict)
    """How scenes vary its sentences."""
    states: Mapping[str, CharacterState] = field(default_factory=dict)
    successes: Set[object] = frozenset({"success"})
    failures: Set[object] = frozenset({"failure", "critical_failure"})
    """With `successes`, the results for which odds give a chance of success."""
    cycles: Sequence[Cycle] = ()
    bonds: BondRules | None = None
    secrecy: Secrecy | None = None
    skills: SkillRules = field(default_factory=SkillRules)

    tables: Sequence[GameTable[Any]] = ()
    """Those that house rules can change."""
    house_rows: Mapping[str, Mapping[str, Cells]] = field(default_factory=dict)
    house_notes: Mapping[str, str] = field(default_factory=dict)
    house_sentences: Mapping[str, Sequence[str]] = field(default_factory=dict)
    house_book: Mapping[str, str] = field(default_factory=dict)
    """A campaign's, which `HouseRules.applied_to` sets. A game declares none of these four."""

    disorder_word: str = "disorder"
    disorder_headers: Sequence[str] = ()
    """What else people call them in spreadsheets."""
    disorder_kinds: Callable[[HandedView], Sequence[DisorderKind]]
    disorder_details: type[Record] = Record
    """The shape of `Disorder.details`; the GM can edit its fields."""
    disorder_note: Callable[[HandedView, Disorder], str] = lambda view, disorder: ""
    """How it stands now, such as the hours of treatment left."""
    disorder_refusal: Callable[[HandedView, DisorderKind], str | None] = lambda view, kind: None
    reactions: Sequence[Reaction] = ()
    """What the GM is offered when a disorder's trigger comes up."""
    threats: Sequence[Item] | Callable[[HandedView], Sequence[Item]] = ()
    """A catalogue from which the safety tools can strike entries."""

    on_create: Callable[[HandedTurn], None] = _nothing
    on_edit: Callable[[HandedTurn], None] = _nothing
    """Runs after a change by hand to a sheet or a disorder, and after a return to play."""
    on_session_start: Callable[[HandedTurn], None] = _nothing
    on_downtime_end: Callable[[HandedTurn], None] = _nothing
    """Runs before `on_session_start`, unless play had only paused."""
    on_session_end: Callable[[HandedTurn], None] = _nothing
    on_table_session_end: Callable[[HandedTurn], None] = _nothing

    readings: Callable[[HandedView], Mapping[str, Any]]
    scores: Callable[[HandedView], Sequence[Score]]
    draw: Callable[[HandedView], Sequence[Figure]]
    draw_party: Callable[[HandedView], Sequence[Figure]] = _none
    nearness: Callable[[HandedView], Nearness]
    reminders: Callable[[HandedView], Sequence[str]] = _none
    rulebook: Callable[[HandedView], Sequence[Section]]
    breaking: str
    """What breaking means here, to follow "the chance of", as in "a snap"."""
    still_broken: Callable[[HandedView], str | None] = lambda view: None
    """Says so while a character has yet to come out of a break, and so cannot have another."""
    assumptions: Sequence[str] = ()
    """What a forecast takes for granted about players' choices."""
    part_touched: Callable[[HandedView, Command], str | None] = lambda view, command: None
    """Promises that, short of a break, a command neither bears on nor depends on those that touch
    another part. A forecast then follows each part by itself, and not every mix of them."""

    @property
    @abstractmethod
    def actions(self) -> Mapping[str, Action]:
        """Its own, and those that every game has."""

    @property
    @abstractmethod
    def tellings(self) -> Mapping[str, Telling]:
        """Its own, and those that every game has."""

    @property
    @abstractmethod
    def sayings(self) -> Sayings:
        """The sentences of its `tellings`, with their tones and the campaign's own wordings."""

    @cached_property
    def book_words(self) -> BookWords:
        return BookWords(**self.house_book)

    def narrator(self, name: str, pronouns: str) -> Narrator:
        return Narrator(name, pronouns, in_english=self.book_words.is_english)

    @cached_property
    def has_activities(self) -> bool:
        return any(action.cost is not Cost.NOTHING for action in self.own_actions)

    def without_secret_rows(self) -> Self:
        """The game as the players may read of it."""
        rows = {
            table: {key: cells for key, cells in changed.items() if not cells.get(SECRET)}
            for table, changed in self.house_rows.items()
        }
        if rows == self.house_rows:
            return self
        return replace(self, house_rows={table: left for table, left in rows.items() if left})

    @cached_property
    def in_force(self) -> Mapping[str, InForce]:
        return {t.key: t.with_house_rules(self.house_rows.get(t.key, {})) for t in self.tables}

    @cached_property
    def hidden_disorders(self) -> Set[str]:
        """Whoever has one keeps it, and nobody else gains it."""
        return {
            row.key
            for rows in self.in_force.values()
            for key, row in rows.every.items()
            if isinstance(row, DisorderKind) and key not in rows.offered
        }

    def hides_scores(self, options: Options) -> bool:
        return self.secrecy is not None and self.secrecy.applies(options)
