"""The people and bonds on the map, as one game session left them."""

from collections import defaultdict
from typing import NamedTuple

from campaign.visible.bond_history import Past
from campaign.visible.bonds import Person, Tie, character_as_person, ties
from campaign.visible.known import KnownState


class Strand(NamedTuple):
    """A bond as it stood then."""

    tie: Tie
    change: str
    """What that game session and its downtime did to it."""


class Web(NamedTuple):
    everyone: list[Person]
    """The people of every game session, so that nobody moves from one to the next."""
    every_tie: list[Tie]
    people: dict[str, Person]
    strands: list[Strand]

    @property
    def by_character(self) -> list[tuple[Person, list[Strand]]]:
        own = defaultdict(list)
        for strand in self.strands:
            own[strand.tie.owner.id].append(strand)
        return [(person, own[id]) for id, person in self.people.items() if person.is_character]


def web_after(known: KnownState, session: int) -> Web:
    every_tie, characters = ties(known), known.state.characters
    ends = {end.id: end for tie in every_tie for end in (tie.owner, tie.person)}
    drawn = (id for id, each in characters.items() if id in ends or not (each.npc or each.left))
    everyone = {id: character_as_person(known, id) for id in drawn} | ends
    past = Past(known, every_tie, session - 1)
    then = {id: _person_after(session, person, past) for id, person in everyone.items()}
    strands = []
    for tie in every_tie:
        owner, person = then[tie.owner.id], then[tie.person.id]
        if owner and person and (stood := _tie_after(session, tie, past, known)):
            change = _change(_tie_after(session - 1, tie, past, known), stood, session)
            strands.append(Strand(stood._replace(owner=owner, person=person), change))
    reached = {each.tie.person.id for each in strands}
    people = {
        id: person
        for id, person in then.items()
        if person and (person.is_character or id in reached)
    }
    return Web(list(everyone.values()), every_tie, people, strands)


def _person_after(session: int, person: Person, past: Past) -> Person | None:
    if not person.is_character:
        return person._replace(fate=past.fate_after(session, person))
    if (values := past.after(session, person.id)) is None:
        return None
    return person._replace(fate="dead" if values.get("left", person.fate) == "dead" else "")


def _tie_after(session: int, tie: Tie, past: Past, known: KnownState) -> Tie | None:
    if (values := past.after(session, tie.bond.id)) is None:
        return None
    bond, rules = tie.bond.but(**values), known.state.ruleset.bonds
    band = rules.band(bond.strength) if rules and bond.strength is not None else ""
    return tie._replace(bond=bond, band=band)


def _change(before: Tie | None, after: Tie, session: int) -> str:
    if before is None:
        return "new" if session > 1 else ""
    was, now = before.bond.strength, after.bond.strength
    if was is None or now is None or was == now:
        return ""
    return f"{'up' if now > was else 'down'} from {was}"
