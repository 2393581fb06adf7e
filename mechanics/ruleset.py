"""A whole game: what it declares, as `game.Game` lists it, and what comes with every game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mechanics import common, people
from mechanics.actions import Action
from mechanics.common.tones import TONES
from mechanics.creation import FoundryReader
from mechanics.facts import Telling, tellings_in
from mechanics.game import BondRules, CharacterState, Cycle, DisorderKind, Game, Secrecy
from mechanics.inputs import parse
from mechanics.look import Look
from mechanics.people import BondUse, Grief, Treatment
from mechanics.reactions import Reaction
from mechanics.sayings import Sayings
from mechanics.state import State, Table
from mechanics.story import Story
from mechanics.view import View

__all__ = [
    "BondRules",
    "BondUse",
    "CharacterState",
    "Cycle",
    "DisorderKind",
    "Grief",
    "Look",
    "Reaction",
    "RuleSet",
    "Secrecy",
    "Treatment",
]


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet(Game):
    look: Look = Look()  # noqa: RUF009 - immutable
    stories: Sequence[Story] = ()
    bond_uses: Sequence[BondUse] = ()
    griefs: Sequence[Grief] = ()
    foundry: FoundryReader[Any] | None = None

    @cached_property
    def actions(self) -> Mapping[str, Action]:
        return {action.key: action for action in (*self.own_actions, *common.actions_for(self))}

    @cached_property
    def tellings(self) -> Mapping[str, Telling]:
        return {**common.TELLINGS, **tellings_in(people), **self.own_tellings}

    @cached_property
    def sayings(self) -> Sayings:
        return Sayings(self.tellings, {**TONES, **self.own_tones}, self.house_sentences)

    def begin(self, options: Mapping[str, Any] | None = None, **table: Any) -> State:
        """A campaign with nobody in it yet."""
        table |= {"options": self.options(), "shared": self.shared(), "downtime": self.downtime()}
        state = State(self, Table(ruleset=self.key, **table), {})
        chosen = parse(self.options, options or {}, View(state))
        return state.with_table(state.table.but(options=chosen))
