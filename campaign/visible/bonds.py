"""Bonds and whom they are with, as one viewer sees them.

A bond that points at someone hidden looks exactly like one that points at nobody.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django.db.models import Case, When

from campaign.models import Page
from campaign.store.pointers import PointedPage
from campaign.text.paths import path_to
from campaign.visible import pages
from campaign.visible.faces import Face, face_for
from campaign.visible.known import KnownState
from campaign.visible.viewer import Viewer
from mechanics.actions import Action
from mechanics.engine.availability import why_futile
from mechanics.state import Bond
from mechanics.view import AnyView

MOST_SUGGESTED = 1000


class Person(NamedTuple):
    """One end of a bond: a character, a page, or only the name that the bond gives."""

    id: str
    name: str
    url: str
    face: Face
    is_character: bool = False
    is_page: bool = False
    fate: str = ""
    fate_session: int = 0
    """The game session of a page's fate. A character's death is dated by its event."""
    hidden: bool = False
    """The person is hidden from some or all of the players."""

    @property
    def is_only_a_name(self) -> bool:
        return not (self.is_character or self.is_page)


class Tie(NamedTuple):
    """A bond, with both of its ends."""

    bond: Bond
    url: str
    owner: Person
    person: Person
    maximum: int | None
    band: str


def ties(known: KnownState) -> list[Tie]:
    """Those that were set aside too."""
    return _ties_among(known, lambda bond: True)


def ties_to(known: KnownState, person_id: object) -> list[Tie]:
    id = str(person_id)

    def points_there(bond: Bond) -> bool:
        pointer = known.snapshot.pointers.get(bond.id)
        return id in (bond.id, str(pointer.id) if isinstance(pointer, PointedPage) else pointer)

    found = [each for each in _ties_among(known, points_there) if each.person.id == id]
    return sorted(found, key=lambda each: not each.bond.active)


def find_tie(known: KnownState, bond_id: object) -> Tie | None:
    id = str(bond_id)
    return next(iter(_ties_among(known, lambda bond: bond.id == id)), None)


def tie_of(known: KnownState, character_id: object, bond_id: object) -> Tie:
    view = known.view.of(str(character_id))
    wanted = (bond for bond in view.character.bonds if bond.id == str(bond_id))
    return next(_ties_of(known, view, wanted))


def _ties_among(known: KnownState, is_wanted: Callable[[Bond], bool]) -> list[Tie]:
    """Bonds are chosen first, since the addresses in a tie cost far more than any test."""
    return [
        tie
        for id, character in known.state.characters.items()
        if (wanted := list(filter(is_wanted, character.bonds)))
        for tie in _ties_of(known, known.view.of(id), wanted)
    ]


def _ties_of(known: KnownState, view: AnyView, bonds: Iterable[Bond]) -> Iterator[Tie]:
    owner, rules = character_as_person(known, view.character.id), view.ruleset.bonds
    for bond in bonds:
        url = path_to("bond", known.viewer.campaign.id, owner.id, bond.id)
        person = person_of(known, bond) or Person(bond.id, bond.name, url, face_for(bond.name))
        if rules is None or bond.strength is None:
            yield Tie(bond, url, owner, person, None, "")
        else:
            maximum, band = rules.maximum(view.sheet), rules.band(bond.strength)
            yield Tie(bond, url, owner, person, maximum, band)


def person_of(known: KnownState, bond: Bond) -> Person | None:
    match known.snapshot.pointers.get(bond.id):
        case str(id) if id in known.state.characters:
            return character_as_person(known, id)
        case PointedPage() as page if _may_read(known.viewer, page):
            return Person(
                id=str(page.id),
                name=page.name,
                url=path_to("page", known.viewer.campaign.id, page.id),
                face=face_for(page.name, page.picture_id),
                is_page=True,
                fate=page.fate,
                fate_session=page.fate_session,
                hidden=page.audience != Page.Audience.EVERYONE,
            )
    return None


def character_as_person(known: KnownState, id: str) -> Person:
    character = known.state.characters[id]
    return Person(
        id=id,
        name=character.name,
        url=path_to("character", known.viewer.campaign.id, id),
        face=known.viewer.portrayal.face_of(id, character.name),
        is_character=True,
        fate=Page.Fate.DEAD if character.left == "dead" else "",
        hidden=character.hidden,
    )


def face_turned_to(
    known: KnownState, action: Action, view: AnyView, inputs: Mapping[str, Any]
) -> Face | None:
    turned_to = (
        bond
        for use in known.viewer.rules.bond_uses
        if use.action == action.key
        for bond in view.bonds
        if use.concerns(bond, inputs)
    )
    return next((tie.person.face for tie in _ties_of(known, view, turned_to)), None)


def warning_about(
    known: KnownState, action: Action, view: AnyView, inputs: Mapping[str, Any]
) -> str:
    """That it turns to someone who is dead or lost, or else why it could gain nothing."""
    warnings = (
        f"{person.name} is {person.fate}."
        for use in known.viewer.rules.bond_uses
        if use.action == action.key and use.needs_them
        for bond in view.bonds
        if use.concerns(bond, inputs) and (person := person_of(known, bond)) and person.fate
    )
    return next(warnings, "") or why_futile(action, view, inputs)


class Suggestion(NamedTuple):
    id: str
    name: str
    what: str


def suggestions(known: KnownState) -> list[Suggestion]:
    """The characters, and then the pages. In a large world, people come before the rest."""
    viewer = known.viewer
    characters = [
        Suggestion(id, known.snapshot.state.characters[id].name, _what("Character", each.hidden))
        for id, each in known.state.characters.items()
    ]
    people_first = Case(When(kind=Page.Kind.PERSON, then=0), default=1)
    rows = pages.by_name(pages.pages(viewer).exclude(kind=Page.Kind.HANDOUT))
    rows = rows.order_by(people_first, "names__key", "audience", "kind")
    return characters + [
        Suggestion(str(page.id), page.name, _what(page.kind_label, page.audience == "gm"))
        for page in pages.listed(rows[:MOST_SUGGESTED])
    ]


def _what(kind: str, hidden: bool) -> str:
    return f"{kind}, hidden from players" if hidden else kind


def _may_read(viewer: Viewer, page: PointedPage) -> bool:
    """`pages.readable` is the same test, in SQL."""
    return (
        page.audience == Page.Audience.EVERYONE
        or viewer.controls(page.keeper_id)
        or viewer.user_id in page.readers
    )
