"""How a game declares what can be done."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, StrEnum, auto
from types import ModuleType
from typing import Any, NamedTuple, get_type_hints

from mechanics.handed import HandedTurn, HandedView
from mechanics.inputs import Record, fields_of
from mechanics.keeping import Keeping
from mechanics.parts import Audience


class Who(Enum):
    PLAYER = auto()
    GM = auto()
    CLOCK = auto()
    """A timer: a prompt that answers itself when it falls due."""


class Cost(Enum):
    NOTHING = auto()
    ACTIVITY = auto()
    ACTIVITY_IN_DOWNTIME = auto()


class Kind(StrEnum):
    PLAY = "play"
    TIME = "time"
    EDIT = "edit"


class Shortcut(NamedTuple):
    """An action with its inputs filled in, offered as one button."""

    label: str
    inputs: Mapping[str, Any]
    help: str = ""


@dataclass(frozen=True)
class Action:
    label: str
    summary: str
    """What it does, in a sentence that a player may read."""
    key: str = ""
    rule: Callable[..., None] = field(default=lambda turn: None, repr=False)
    inputs: type[Record] = Record
    section: str = ""
    """The anchor of its rulebook section."""
    kind: Kind = Kind.PLAY
    who: Who = Who.PLAYER
    cost: Cost = Cost.NOTHING
    rolls: bool = False
    party: bool = False
    """The GM can apply it to several characters at once."""
    for_table: bool = False
    """It concerns the campaign, and no one character."""
    quick: bool = False
    """The GM screen applies it to everyone with one click."""
    at_session_end: bool = False
    """The GM ticks characters for it while ending a game session."""
    owed: bool = False
    """Available only as the answer to a prompt."""
    urgent: bool = False
    """While it is owed, the player can start nothing else."""
    crew: bool = False
    """Its prompt is the crew's: it outlives the character, and their state never blocks it."""
    alone: bool | None = None
    """Whether a player on their own may do it. By default: answers and activities only."""
    holds: tuple[str, ...] = ()
    """States that only this prompt ends, so that cancelling it ends them too."""
    unless: Callable[[HandedView], str | None] | None = None
    """Gives the reason why it is unavailable, if there is one."""
    relevant: Callable[[HandedView], bool] | None = None
    """Pages leave it out, instead of explaining why it is unavailable, unless this holds."""
    moot: Callable[[HandedView], bool] | None = None
    """Its prompts are dropped once this holds."""
    shortcuts: Callable[[HandedView], Sequence[Shortcut]] | None = None
    present: Callable[[HandedView, Mapping[str, Any]], Mapping[str, Any]] | None = None
    """The values that an edit's inputs keep when they are not given."""
    outlook: Callable[[HandedView, Any], str] | None = None
    """A remark on these inputs, shown beside the odds."""
    assume: Callable[[HandedView], Mapping[str, Any]] | None = None
    """The answer that a forecast expects to this prompt."""
    in_odds: bool = False
    """The odds of whatever leaves it owed go on through the answer that it `assume`s."""
    keeps: Keeping | None = None
    """With one tick, the GM makes a house rule of what they wrote."""
    _: KW_ONLY
    may_break: bool = False
    """Its roll can break someone, so the GM's odds say so even when the chance is nil."""
    or_owed: bool = False
    """Available as usual, but while it is owed, doing it answers the oldest prompt."""
    futile: Callable[[HandedView, Mapping[str, Any]], str | None] | None = None
    """Says why it could gain nothing, with the inputs given so far. It is still allowed."""
    beside: tuple[str, ...] = ()
    """Owed actions from which it is another way out. It is offered with their prompts."""
    may_not_roll: bool = False
    """If the GM asks for the roll of someone who has none to make, it happens at once."""
    sets_readers: bool = False
    """Its rule decides who reads of it, so its form names no readers and takes no description."""
    everyday: bool = False
    """A skill roll or a count. The timeline folds it, and a state blocks it like a game's own."""
    called_aloud: Callable[[HandedView], bool] | None = None
    """While this holds, a player can start the GM's action for their own character."""
    rolls_unseen: bool = False
    """Only the GM may see its `secret` dice, so a player never types them."""
    spelled_by: tuple[str, ...] = ()
    """Inputs by which a typed line means this action without naming it, as `1/1d6` does."""
    also_called: tuple[str, ...] = ()
    """What else a line may call it, beside its label and key."""
    example: str = ""
    """One such line, which the GM's box shows while it is empty."""

    @property
    def is_timer(self) -> bool:
        return self.who is Who.CLOCK

    @property
    def player_answers(self) -> bool:
        """Whether a player answers it when it is owed, as with a GM's roll that sets nothing."""
        if self.who is Who.PLAYER:
            return True
        return self.or_owed and all(field.gm_only for field in fields_of(self.inputs).values())

    def run(self, turn: HandedTurn, inputs: Record) -> None:
        if self.inputs is Record:
            self.rule(turn)
        else:
            self.rule(turn, inputs)

    def __call__(self, rule: Callable[..., None]) -> Action:
        """Decorate a rule: the key is its name, and the inputs are its second parameter's type."""
        _, *inputs = (hint for name, hint in get_type_hints(rule).items() if name != "return")
        bound = {"key": self.key or rule.__name__, "rule": rule, "inputs": (*inputs, Record)[0]}
        return Action(**{**vars(self), **bound})


def actions_in(*modules: ModuleType) -> tuple[Action, ...]:
    found = (value for module in modules for value in vars(module).values())
    return tuple({value.key: value for value in found if isinstance(value, Action)}.values())


@dataclass(frozen=True)
class Command:
    """Somebody's wish to perform an action. Nothing in it has been checked yet."""

    action: str
    character: str | None = None
    inputs: Mapping[str, Any] = field(default_factory=dict)
    prompt: str | None = None
    audience: Audience = Audience.EVERYONE
    ask: bool = False
    """Leave the roll to the player."""
    repeat: bool = False
    """Give the same answer for each time that the prompt has fallen due."""
    conceal: bool = False
    """With `ask`: the player learns what is at stake only by rolling."""
    text: str = ""
    """What happened, in the words of whoever acts."""
