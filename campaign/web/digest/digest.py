"""The GM's digest: what the players have been doing, and what they have not."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from campaign.models import InboxItem
from campaign.visible import timeline
from campaign.visible.events import SeenEvent, for_reading, see_with_replies
from campaign.visible.known import KnownState
from campaign.visible.waiting import Item, waiting_for
from campaign.visible.waiting.characters import for_the_players
from campaign.visible.waiting.items import CharacterItem, Kind
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.offers import Offer
from campaign.web.shared.drawing.to_do import ToDo

_MOST_LISTED = 10


@dataclass(frozen=True)
class Digest:
    for_the_gm: list[Offer]
    others: list[Item]
    """The rest of the GM's waiting list, which is answered elsewhere."""
    unlisted: int
    flagged: list[SeenEvent]
    outstanding: list[ToDo]
    done: timeline.ScenePage


def digest(known: KnownState, before: UUID | None) -> Digest:
    gm = known.viewer
    gm.require_gm()
    events = for_reading(gm.events()).order_by("-seq")
    last_ending = events.filter(action="end_session", undone=False).first()
    since = events.filter(seq__gt=last_ending.seq if last_ending else 0, by_gm=False)
    flagged = sorted(events.filter(flagged=True).order_by(), key=lambda event: event.seq)
    others = list(filter(_has_no_place_of_its_own, waiting_for([gm])))
    return Digest(
        [offer for view in known.characters for offer in offers.waiting_for_the_gm(known, view)],
        others[:_MOST_LISTED],
        len(others[_MOST_LISTED:]),
        see_with_replies(gm, flagged),
        list(_outstanding(known)),
        timeline.scenes_before(gm, since, before),
    )


def _has_no_place_of_its_own(item: Item) -> bool:
    is_a_flag = item.addressed and item.addressed.reason is InboxItem.Reason.FLAG
    return not (is_a_flag or isinstance(item, CharacterItem))


def _outstanding(known: KnownState) -> Iterator[ToDo]:
    for id, items in groupby(for_the_players(known), key=lambda item: item.character_id):
        view, kinds = known.view.of(id), {item.kind for item in items}
        name, own = view.character.name, offers.waiting_for_the_gm(known, view)
        theirs = [offer for offer in offers.waiting(known, view) if offer not in own]
        unspent = view.character.activities if Kind.ACTIVITIES in kinds else None
        if theirs or unspent:
            activities = offers.activities(known, view) if unspent else []
            yield ToDo(
                id, name, known.viewer.portrayal.face_of(id, name), theirs, unspent, activities
            )
