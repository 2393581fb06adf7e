"""Who is bound to a person, for their page or their sheet."""

from typing import NamedTuple
from urllib.parse import urlencode

from campaign.visible.action_links import ActionLinks
from campaign.visible.bonds import Tie, ties_to
from campaign.visible.known import KnownState
from mechanics.actions import Command
from mechanics.engine.performing import refusal_of


class OfferedGrief(NamedTuple):
    label: str
    action: str
    url: str


class Bound(NamedTuple):
    ties: list[Tie]
    griefs: list[OfferedGrief]


def bound_to(known: KnownState, person_id: object) -> Bound:
    ties = ties_to(known, person_id)
    return Bound(ties, _griefs(known, ties))


def _griefs(known: KnownState, ties: list[Tie]) -> list[OfferedGrief]:
    """What the game has for the loss of this person, with those who can face it ticked."""
    if not (known.viewer.is_gm and ties) or known.viewer.campaign.archived:
        return []
    state, bereaved = known.state, dict.fromkeys(tie.owner.id for tie in ties if tie.bond.active)
    offered = []
    for place, grief in enumerate(known.viewer.rules.griefs):
        commands = (Command(grief.action, id, grief.inputs) for id in bereaved)
        if ties[0].person.fate in grief.fates and (
            able := [c.character for c in commands if not refusal_of(state, known.view.actor, c)]
        ):
            form = ActionLinks(known.viewer.campaign.id, grief.action).form
            query = urlencode({"grief": place, "for": able}, doseq=True)
            action = state.ruleset.actions[grief.action].label
            offered.append(OfferedGrief(grief.label, action, f"{form}?{query}"))
    return offered
