"""Who can write to a character, and the letters that the GM has yet to send."""

from typing import NamedTuple
from uuid import UUID

from campaign.models import TimedLetter
from campaign.visible.bonds import Person, Tie, find_tie
from campaign.visible.known import KnownState
from mechanics.state import Character


class Unsent(NamedTuple):
    letter: TimedLetter
    tie: Tie | None
    """None if the bond has been undone."""
    obstacle: str
    """Why it will not go by itself."""


def why_not_write(character: Character | None, bond_id: UUID | str) -> str:
    """A bond that is broken or set aside can still write."""
    if character is None or all(each.id != str(bond_id) for each in character.bonds):
        return "That bond has been undone."
    if character.left:
        return f"{character.name} has left play."
    return f"{character.name} is hidden from the players." if character.hidden else ""


def why_held(known: KnownState, letter: TimedLetter) -> str:
    """The GM may send a letter from the dead, but none goes by itself."""
    return _unsent(known, letter).obstacle


def unsent(known: KnownState) -> list[Unsent]:
    known.viewer.require_gm()
    return [_unsent(known, each) for each in known.viewer.campaign.timed_letters.all()]


def name_for_players(tie: Tie) -> str:
    """A hidden page's name could give away who someone really is."""
    return tie.bond.name if tie.person.hidden else tie.person.name


def _unsent(known: KnownState, letter: TimedLetter) -> Unsent:
    tie = find_tie(known, letter.bond_id)
    reader = known.state.characters[tie.owner.id] if tie else None
    obstacle = why_not_write(reader, letter.bond_id) or (_fate(tie.person) if tie else "")
    return Unsent(letter, tie, obstacle)


def _fate(person: Person) -> str:
    return f"{person.name} is {person.fate}." if person.fate else ""
