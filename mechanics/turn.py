"""What a rule is handed: a view of the state, and every means of changing it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from mechanics.actions import Kind
from mechanics.errors import BadDice, Refused
from mechanics.facts import Fact, Telling
from mechanics.fields import Item
from mechanics.log import Entry, Log, Source, Throw
from mechanics.rolls import Grade, Group, Pick, Roll
from mechanics.skills import counters_of
from mechanics.state import Audience, Bond, Disorder, ProgressClock, Prompt, Reminder, State
from mechanics.view import DowntimeT, OptionsT, SharedT, SheetT, View

if TYPE_CHECKING:
    from mechanics.game import DisorderKind

MOST_OWED = 12_000
"""Two centuries of weeks, and some. The `owed` reading lists each one."""

Part = TypeVar("Part", Bond, Disorder, Prompt, ProgressClock, Reminder)


class Turn(View[SheetT, OptionsT, SharedT, DowntimeT]):
    def __init__(
        self, log: Log, entry: Entry, character_id: str | None, prompt: Prompt | None = None
    ) -> None:
        super().__init__(log.state, character_id, log.actor, prompt)
        self.log = log
        self.entry = entry

    @staticmethod
    def begin(
        log: Log,
        action: str,
        kind: Kind,
        character_id: str | None,
        *,
        audience: Audience = Audience.EVERYONE,
        minute: int | None = None,
        prompt: Prompt | None = None,
    ) -> AnyTurn:
        """Open the log's next entry. Turns on earlier entries must change nothing more."""
        minute = log.state.table.clock if minute is None else minute
        log.entries.append(Entry(action, kind, character_id, minute, audience, log.state))
        return Turn(log, log.entries[-1], character_id, prompt)

    def of(self, character_id: str) -> Turn[SheetT, OptionsT, SharedT, DowntimeT]:
        """Another character's side of this same action."""
        return Turn(self.log, self.entry, character_id)

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def now(self) -> int:
        return self.entry.minute

    @property
    def shared(self) -> SharedT:
        self.entry.read_shared = True
        return super().shared

    # Dice

    def roll(self, roll: Roll[Grade]) -> Grade:
        source = self.log.dice.source_of(roll)
        if source is Source.TYPED and not self.may_type_dice:
            raise BadDice("Between game sessions the site rolls, unless the GM allows typed dice.")
        self.log.exert(roll.effort_of_a_throw)
        grade, faces = self.log.dice.throw(roll, self.character_id or "")
        self.entry.throws.append(Throw(roll, grade, tuple(faces), source))
        return grade

    def pick(self, label: str, among: Sequence[Item]) -> Any:
        """The value of an item picked at random."""
        if not among:
            raise Refused("Nothing is left to pick at random.")
        names = tuple(item.label for item in among)
        pick = Pick(label=label, pool=(Group(1, len(among)),), names=names, open=True)
        return among[self.roll(pick)].value

    def checkpoint(self, carried: Hashable) -> None:
        """Promise that the rest of the rule depends on earlier dice only through the state.

        Odds then merge equal states here, which keeps a long run of rolls countable. The odds
        of one reading merge further, so promise too that each reading's final value depends on
        earlier dice only through its value now and `carried`.
        """
        self.log.checkpoint(carried)

    # Reporting

    def tell(self, telling: Telling, **data: str | float) -> None:
        self.entry.facts.append(Fact(telling, data))

    def conclude(self, result: str | int, label: str = "") -> None:
        """Give the action's `result` reading."""
        self.entry.result = result
        self.entry.result_label = label or str(result).replace("_", " ").capitalize()

    def quote(self, text: str, title: str = "") -> None:
        """Keep a person's own words, which they can later edit or withdraw."""
        self.entry.text, self.entry.title = text, title

    def keep_secret(self, secret: bool) -> None:
        """Choose whether the GM alone reads this entry."""
        if secret:
            self.entry.audience = Audience.GM

    # Changing

    def update(self, **sheet: Any) -> None:
        self.update_character(sheet=self.sheet.but(**sheet))

    def update_character(self, **changes: Any) -> None:
        self.log.state = self.state.with_character(self.character.but(**changes))
        if self.character.counters:  # A maximum that the rules work out may have moved.
            held = {name: (value, maximum) for name, value, maximum in counters_of(self)}
            self.log.state = self.state.with_character(self.character.but(counters=held))

    def update_shared(self, **shared: Any) -> None:
        self.update_table(shared=self.shared.but(**shared))

    def update_table(self, **changes: Any) -> None:
        self.log.state = self.state.with_table(self.table.but(**changes))

    def enter(self, state: str | None) -> None:
        self.update_character(state=state)

    def leave_play(self, how: Literal["dead", "retired"], epitaph: str = "") -> None:
        actions = self.ruleset.actions
        self.drop(each for each in self.character.prompts if not actions[each.action].crew)
        self.update_character(
            left=how, epitaph=epitaph, state=None, activities=0, activities_spent=0
        )

    def add_bond(self, name: str, strength: int | None, note: str = "", role: str = "") -> None:
        bonds = self.character.bonds
        new = Bond(**self.identity(bonds), name=name, strength=strength, note=note, role=role)
        self.update_character(bonds=(*bonds, new))

    def update_bond(self, bond: Bond, **changes: Any) -> None:
        self.update_character(bonds=_with(self.character.bonds, bond, changes))

    def add_disorder(
        self, kind: DisorderKind, name: str = "", note: str = "", **details: Any
    ) -> Disorder:
        disorders = self.character.disorders
        new = Disorder(
            **self.identity(disorders),
            key=kind.key,
            name=name or kind.name,
            note=note,
            gained_at=self.now,
            details=self.ruleset.disorder_details(**{**kind.details, **details}).model_dump(),
        )
        self.update_character(disorders=(*disorders, new))
        return new

    def update_disorder(self, disorder: Disorder, **changes: Any) -> None:
        self.update_character(disorders=_with(self.character.disorders, disorder, changes))

    def end_disorder(self, disorder: Disorder) -> None:
        self.update_disorder(disorder, active=False)

    # Prompts

    def owe(self, action: str, *, after: int = 0, note: str = "", **fixed: Any) -> None:
        """Leave a prompt, or start a timer. `fixed` holds only what JSON keeps as it is."""
        self.add_prompt(action=action, due=self.now + after, note=note, fixed=fixed)

    def owe_again(self, action: str, *, every: int, times: int = 1) -> None:
        """Owe something that piles up. A run of them is one prompt with a count."""
        owed = self.prompts(action)
        if sum(prompt.count for prompt in owed) + times > MOST_OWED:
            raise Refused(
                f"{self.character.name} would owe “{self.ruleset.actions[action].label}” more "
                f"than {MOST_OWED:,} times. Answer or cancel those that are waiting first."
            )
        for prompt in owed:
            if prompt.due + prompt.count * every == self.now:
                self.update_prompt(prompt, count=prompt.count + times)
                return
        self.add_prompt(action=action, due=self.now, every=every, count=times)

    def offer(self, action: str, *, note: str, **fixed: Any) -> None:
        """Propose an ordinary action to this character's player, who may decline."""
        self.add_prompt(
            action=action, due=self.now, note=note, fixed=fixed, requested=True, optional=True
        )

    def add_prompt(self, **values: Any) -> None:
        prompts = self.character.prompts
        new = Prompt(**self.identity(prompts), audience=self.entry.audience, **values)
        self.update_character(prompts=(*prompts, new))

    def update_prompt(self, prompt: Prompt, **changes: Any) -> None:
        self.update_character(prompts=_with(self.character.prompts, prompt, changes))

    def drop(self, prompts: Iterable[Prompt]) -> None:
        if gone := {prompt.id for prompt in prompts}:
            kept = tuple(prompt for prompt in self.character.prompts if prompt.id not in gone)
            self.update_character(prompts=kept)

    def identity(self, siblings: Sequence[Part]) -> dict[str, Any]:
        """The id and the order of a new part."""
        return {"id": self.log.new_id(), "order": siblings[-1].order + 1 if siblings else 1}


def _with(parts: tuple[Part, ...], part: Part, changes: dict[str, Any]) -> tuple[Part, ...]:
    return tuple(each.but(**changes) if each.id == part.id else each for each in parts)


AnyTurn = Turn[Any, Any, Any, Any]
