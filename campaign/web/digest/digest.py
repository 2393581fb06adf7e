"""For the GM: what the players have been doing, and what they have not."""

from dataclasses import dataclass
from uuid import UUID

from campaign.visible import timeline
from campaign.visible.events import SeenEvent, for_reading, see_with_replies
from campaign.visible.known import KnownState
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.offers import Offer
from campaign.web.shared.drawing.to_do import ToDo


@dataclass(frozen=True)
class Digest:
    for_the_gm: list[Offer]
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
    for_the_gm, outstanding = [], []
    for view in known.characters:
        character = view.character
        own = offers.waiting_for_the_gm(known, view)
        for_the_gm += own
        theirs = [offer for offer in offers.waiting(known, view) if offer not in own]
        unspent = character.activities if view.in_downtime and view.ruleset.has_activities else 0
        if (theirs or unspent) and not (character.npc or character.away):
            activities = offers.activities(known, view) if unspent else []
            face = gm.face_of(character.id, character.name)
            outstanding.append(
                ToDo(character.id, character.name, face, theirs, unspent or None, activities, [])
            )
    done = timeline.scenes_before(gm, since, before)
    return Digest(for_the_gm, see_with_replies(gm, flagged), outstanding, done)
