"""Reading the state, from the place of one character or of the table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from mechanics.inputs import Record, fields_of
from mechanics.state import (
    GM,
    Actor,
    Bond,
    Character,
    Disorder,
    Downtime,
    Options,
    Phase,
    Prompt,
    Sheet,
    State,
    Table,
)
from mechanics.tables import GameTable, Row

if TYPE_CHECKING:
    from mechanics.game import CharacterState, DisorderKind, Game

SheetT = TypeVar("SheetT", bound=Sheet)
OptionsT = TypeVar("OptionsT", bound=Options)
SharedT = TypeVar("SharedT", bound=Record)
DowntimeT = TypeVar("DowntimeT", bound=Downtime)


class View(Generic[SheetT, OptionsT, SharedT, DowntimeT]):
    def __init__(
        self,
        state: State,
        character_id: str | None = None,
        actor: Actor = GM,
        prompt: Prompt | None = None,
    ) -> None:
        self._state = state
        self.character_id = character_id
        self.actor = actor
        self.prompt = prompt
        """The prompt being answered."""

    def of(self, character_id: str) -> View[SheetT, OptionsT, SharedT, DowntimeT]:
        return View(self.state, character_id, self.actor)

    def answering(self, prompt: Prompt | None) -> View[SheetT, OptionsT, SharedT, DowntimeT]:
        return View(self.state, self.character_id, self.actor, prompt)

    @property
    def state(self) -> State:
        return self._state

    @property
    def ruleset(self) -> Game:
        return self.state.ruleset

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def options(self) -> OptionsT:
        return cast(OptionsT, self.table.options)

    @property
    def shared(self) -> SharedT:
        return cast(SharedT, self.table.shared)

    @property
    def downtime(self) -> DowntimeT:
        return cast(DowntimeT, self.table.downtime)

    def rows(self, table: GameTable[Row]) -> Mapping[str, Row]:
        """What can be chosen or rolled, with the campaign's house rules.

        A player gets a secret row only while answering a request that names it.
        """
        in_force = self.ruleset.in_force[table.key]
        if self.actor.gm or not in_force.secret:
            return in_force.offered
        named = list(self.prompt.fixed.values()) if self.prompt else []
        rows = in_force.offered.items()
        return {key: row for key, row in rows if key not in in_force.secret or key in named}

    def every_row(self, table: GameTable[Row]) -> Mapping[str, Row]:
        """The rows, with the hidden ones, which a character or a prompt may still refer to."""
        return self.ruleset.in_force[table.key].every

    def row(self, table: GameTable[Row], key: str) -> Row:
        return self.every_row(table)[key]

    @property
    def now(self) -> int:
        return self.table.clock

    @property
    def in_session(self) -> bool:
        return self.table.phase is Phase.SESSION

    @property
    def in_downtime(self) -> bool:
        return self.table.phase is Phase.DOWNTIME

    @property
    def alone(self) -> bool:
        """A player is acting with no GM at the table."""
        at_the_table = self.in_session and not self.actor.gm_idle and not self.table.played_on
        return not self.actor.gm and not at_the_table

    @property
    def may_type_dice(self) -> bool:
        return not self.alone or self.table.downtime.typed_dice

    @property
    def veiled(self) -> bool:
        """Scores are hidden from whoever is looking."""
        return not self.actor.gm and self.ruleset.hides_scores(self.table.options)

    @property
    def stakes_concealed(self) -> bool:
        """Whoever is looking may not know what is at stake in the roll that they are asked for."""
        return not self.actor.gm and self.prompt is not None and self.prompt.concealed

    @property
    def rolls_blind(self) -> bool:
        return self.veiled or self.stakes_concealed

    @property
    def known_options(self) -> dict[str, Any]:
        """An option that is `gm_only` is hidden along with the scores."""
        options, fields = self.table.options, fields_of(self.ruleset.options)
        return {key: value for key, value in options if not (self.veiled and fields[key].gm_only)}

    @property
    def party(self) -> list[View[SheetT, OptionsT, SharedT, DowntimeT]]:
        """Everyone who is in play and known to the players."""
        characters = self.state.characters.values()
        return [self.of(each.id) for each in characters if not each.left and not each.hidden]

    @property
    def character(self) -> Character:
        return self.state.characters[self.character_id or ""]

    @property
    def sheet(self) -> SheetT:
        return cast(SheetT, self.character.sheet)

    @property
    def present_state(self) -> CharacterState | None:
        return self.ruleset.states.get(self.character.state or "")

    @property
    def bonds(self) -> list[Bond]:
        return [bond for bond in self.character.bonds if bond.active]

    @property
    def disorders(self) -> list[Disorder]:
        """The active ones, oldest first."""
        return [disorder for disorder in self.character.disorders if disorder.active]

    def disorder(self, key: str) -> Disorder | None:
        return next((disorder for disorder in self.disorders if disorder.key == key), None)

    def has(self, key: str) -> bool:
        return self.disorder(key) is not None

    def disorder_kind(self, key: str) -> DisorderKind | None:
        return next((kind for kind in self.ruleset.disorder_kinds(self) if kind.key == key), None)

    def gainable_disorders(self) -> list[DisorderKind]:
        """The kinds not held, hidden or ruled out. One that the table writes always remains."""
        kinds = self.ruleset.disorder_kinds(self)
        held = {each.key for each in self.disorders} - {kind.key for kind in kinds if kind.repeats}
        barred = self.state.ruled_out | self.ruleset.hidden_disorders | held
        return [kind for kind in kinds if kind.custom or kind.key not in barred]

    def prompts(self, action: str) -> Sequence[Prompt]:
        """Oldest first, whether due yet or not."""
        return [prompt for prompt in self.character.prompts if prompt.action == action]

    @property
    def due(self) -> list[Prompt]:
        """The prompts that are waiting for a person."""
        return [
            prompt
            for prompt in self.character.prompts
            if prompt.due <= self.now and not self.ruleset.actions[prompt.action].is_timer
        ]

    def owes(self, action: str) -> bool:
        return any(prompt.action == action for prompt in self.due)


AnyView = View[Any, Any, Any, Any]
