"""Who is bound to a person, for their page or their sheet, and who mourns them."""

from typing import NamedTuple
from urllib.parse import urlencode

from campaign.visible.action_links import ActionLinks
from campaign.visible.bonds import Tie, character_as_person, ties_to
from campaign.visible.known import KnownState
from campaign.web.shared.drawing.offers import everyone
from mechanics.actions import Command
from mechanics.engine.availability import why_not
from mechanics.engine.performing import refusal_of
from mechanics.people import Grief
from mechanics.view import AnyView


class OfferedGrief(NamedTuple):
    label: str
    action: str
    url: str


class Bound(NamedTuple):
    name: str
    ties: list[Tie]
    griefs: list[OfferedGrief]


def bound_to(known: KnownState, person_id: object) -> Bound:
    ties, id = ties_to(known, person_id), str(person_id)
    bereaved = [tie.owner.id for tie in ties if tie.bond.active]
    character = known.state.characters.get(id)
    if character and not character.npc:
        person = character_as_person(known, id)
        bereaved += [view.character.id for view in everyone(known.view.party)]
    elif ties:
        person = ties[0].person
    else:
        return Bound("", [], [])
    return Bound(person.name, ties, _griefs(known, person.fate, bereaved))


def _griefs(known: KnownState, fate: str, bereaved: list[str]) -> list[OfferedGrief]:
    """What the game has for such a loss, with those who can face it ticked."""
    if not known.viewer.is_gm or known.viewer.campaign.archived:
        return []
    state, offered = known.state, []
    for place, grief in enumerate(known.viewer.rules.griefs):
        if fate in grief.fates and (
            able := [id for id in dict.fromkeys(bereaved) if _can_face(known.view.of(id), grief)]
        ):
            form = ActionLinks(known.viewer.campaign.id, grief.action).form
            query = urlencode({"grief": place, "for": able}, doseq=True)
            action = state.ruleset.actions[grief.action].label
            offered.append(OfferedGrief(grief.label, action, f"{form}?{query}"))
    return offered


def _can_face(view: AnyView, grief: Grief) -> bool:
    if not grief.inputs:
        return not why_not(view.ruleset.actions[grief.action], view)
    command = Command(grief.action, view.character_id, grief.inputs)
    return not refusal_of(view.state, view.actor, command)
