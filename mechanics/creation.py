"""A character who is about to join, as a form, a file or a story describes them."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from mechanics.inputs import Record
from mechanics.view import AnyView


class Newcomer(Record):
    """A character as described in a form, a file or a request. Nothing is checked yet."""

    name: str
    sheet: dict[str, Any] = {}
    bonds: tuple[dict[str, Any], ...] = ()
    """Inputs of `add_bond`."""
    disorders: tuple[dict[str, Any], ...] = ()
    """Inputs of `add_disorder`."""
    npc: bool = False
    hidden: bool = False
    biography: str = ""
    pronouns: str = ""
    skills: dict[str, Any] = {}
    marked: tuple[str, ...] = ()
    """Names among `skills`."""
    counters: dict[str, Any] = {}
    """Each is its value and its maximum, which may be None."""


def bonds_from(strengths: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
    """Bonds as scenario files give them."""
    return tuple({"name": name, "strength": strength} for name, strength in strengths.items())


class Answer(NamedTuple):
    label: str
    sheet: dict[str, Any] = {}
    bonds: tuple[dict[str, Any], ...] | None = None

    def applied_to(self, newcomer: Newcomer) -> Newcomer:
        bonds = newcomer.bonds if self.bonds is None else self.bonds
        return newcomer.but(sheet=newcomer.sheet | self.sheet, bonds=bonds)


class Question(NamedTuple):
    """Where a file can be read in more than one way. Until it is answered, the first stands."""

    text: str
    answers: tuple[Answer, ...]


class ImportedCharacter(NamedTuple):
    newcomer: Newcomer
    notes: tuple[str, ...] = ()
    """What was skipped, or read otherwise than it stood."""
    lacks: tuple[str, ...] = ()
    """Keys of the sheet that the file could not give, and that a person should."""
    questions: tuple[Question, ...] = ()


ActorT = TypeVar("ActorT")


class FoundryReader(NamedTuple, Generic[ActorT]):
    """How a game reads a `formats.foundry` actor."""

    games: tuple[str, ...]
    recognise: Callable[[ActorT], str | None]
    """Gives the name of the actor's game, if it is one of `games`."""
    read: Callable[[ActorT, AnyView], ImportedCharacter]
    actor_type: str = "character"
    """What the system calls a player's character."""
