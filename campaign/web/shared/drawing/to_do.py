"""Across campaigns: what is waiting for someone, and what has happened since they last looked."""

from typing import NamedTuple

from campaign.text.paths import path_to
from campaign.visible import timeline
from campaign.visible.events import SeenEvent, see
from campaign.visible.faces import Face
from campaign.visible.known import KnownState
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.offers import Offer
from mechanics.common.something_else import why_not_something_else
from mechanics.view import AnyView


class ToDo(NamedTuple):
    character_id: str
    name: str
    face: Face
    prompts: list[Offer]
    activities_left: int | None
    """None where there is nothing to count."""
    activities: list[Offer]
    missed: list[SeenEvent]
    missed_url: str = ""
    something_else_url: str = ""

    @property
    def offers_anything(self) -> bool:
        return bool(self.prompts or self.activities or self.missed or self.something_else_url)

    @property
    def spent(self) -> bool:
        """No activity is left, and nothing else can be done or read."""
        waiting = self.prompts or self.missed or self.activities_left
        only_words = self.something_else_url and self.activities_left is None
        return not (waiting or only_words) and all(each.reason for each in self.activities)


def to_do(known: KnownState) -> list[ToDo]:
    """For the viewer's own characters; for a GM, also whatever no player will answer."""
    found = (to_do_for(known, view) for view in known.characters if known.controls(view))
    return [each for each in found if each.offers_anything]


def to_do_for(known: KnownState, view: AnyView) -> ToDo:
    character, mine = view.character, known.plays(view)
    prompts = (offers.ways_to_answer if mine else offers.waiting_for_the_gm)(known, view)
    free = mine and not character.left and (view.alone or not view.in_session)
    counts = free and view.in_downtime and view.ruleset.has_activities
    return ToDo(
        character.id,
        character.name,
        known.viewer.face_of(character.id, character.name),
        prompts,
        character.activities if counts else None,
        offers.activities(known, view) if free else [],
        _missed(known, view) if mine else [],
        path_to("missed", known.viewer.campaign.id, character.id),
        _something_else_url(known, view) if mine else "",
    )


def needs_a_character(known: KnownState) -> bool:
    def playable(view: AnyView) -> bool:
        state = view.present_state
        return known.plays(view) and not view.character.left and not (state and state.blocks_all)

    return not known.viewer.is_gm and not any(map(playable, known.characters))


def _something_else_url(known: KnownState, view: AnyView) -> str:
    campaign = known.viewer.campaign
    if campaign.archived or why_not_something_else(view, costs=campaign.something_else_costs):
        return ""
    return path_to("something_else", campaign.id, view.character.id)


def _missed(known: KnownState, view: AnyView) -> list[SeenEvent]:
    """The recaps of an absence, until a whole game session has followed it."""
    first, last = view.character.missed or (1, 0)
    if first > last or view.table.session > last + 1:
        return []
    return [see(known.viewer, e) for e in timeline.endings(known.viewer, range(first, last + 1))]
