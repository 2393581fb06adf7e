"""Across campaigns: what is waiting for someone, and what has happened since they last looked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.access import Viewer
from campaign.models import Event
from campaign.models.campaigns import MOST_UNREAD
from campaign.models.loading import load_all
from campaign.visible import offers, timeline
from campaign.visible.events import SeenEvent, readable_among, see
from campaign.visible.offers import Offer
from campaign.visible.sight import Sight, look
from campaign.visible.table import SeenCampaign, see_campaign
from mechanics.view import AnyView

_MOST_SHOWN = 3


class ToDo(NamedTuple):
    character_id: str
    name: str
    prompts: list[Offer]
    activities_left: int | None
    """None where there is nothing to count."""
    activities: list[Offer]
    missed: list[SeenEvent]

    @property
    def spent(self) -> bool:
        """No activity is left, and nothing else can be done or read."""
        waiting = self.prompts or self.missed or self.activities_left
        return not waiting and all(each.reason for each in self.activities)


@dataclass(frozen=True)
class Desk:
    campaign: SeenCampaign
    to_do: list[ToDo]
    needs_a_character: bool
    unread: int
    news: list[SeenEvent]

    @property
    def unread_label(self) -> str:
        return f"{MOST_UNREAD - 1}+" if self.unread == MOST_UNREAD else str(self.unread)


def desks(viewers: Sequence[Viewer]) -> list[Desk]:
    snapshots = load_all([viewer.campaign for viewer in viewers])
    newest = [id for viewer in viewers for id in viewer.membership.unread[-_MOST_SHOWN:]]
    news = readable_among(viewers, Event.objects.filter(id__in=newest))[::-1]
    return [
        Desk(
            see_campaign(viewer),
            to_do(sight),
            needs_a_character(sight),
            len(viewer.membership.unread),
            [see(viewer, event) for reader, event in news if reader is viewer],
        )
        for viewer in viewers
        for sight in [look(viewer, snapshots[viewer.campaign.id])]
    ]


def to_do(sight: Sight) -> list[ToDo]:
    """For the viewer's own characters; for a GM, also whatever no player will answer."""
    found = (to_do_for(sight, view) for view in sight.characters if sight.controls(view))
    return [each for each in found if each.prompts or each.activities or each.missed]


def to_do_for(sight: Sight, view: AnyView) -> ToDo:
    character, mine = view.character, sight.plays(view)
    prompts = offers.waiting(sight, view) if mine else offers.waiting_for_the_gm(sight, view)
    free = mine and not character.left and (view.alone or not view.in_session)
    counts = free and view.in_downtime and view.ruleset.has_activities
    return ToDo(
        character.id,
        character.name,
        prompts,
        character.activities if counts else None,
        offers.activities(sight, view) if free else [],
        _missed(sight, view) if mine else [],
    )


def needs_a_character(sight: Sight) -> bool:
    def playable(view: AnyView) -> bool:
        state = view.present_state
        return sight.plays(view) and not view.character.left and not (state and state.blocks_all)

    return not sight.viewer.is_gm and not any(map(playable, sight.characters))


def _missed(sight: Sight, view: AnyView) -> list[SeenEvent]:
    """The recaps of an absence, until a whole game session has followed it."""
    first, last = view.character.missed or (1, 0)
    if first > last or view.table.session > last + 1:
        return []
    return [see(sight.viewer, e) for e in timeline.endings(sight.viewer, range(first, last + 1))]
