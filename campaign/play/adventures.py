"""The GM's adventures. The first in order is the one on the GM screen."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.db.models import F, Max, QuerySet

from campaign.models import Adventure, Campaign, Link
from campaign.models.adventures import FIRST_ADVENTURE
from campaign.play import keys, stamps
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import locked
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.errors import Refused

MOST_ADVENTURES = 100


def preparing(gm: Viewer) -> AbstractContextManager[Campaign]:
    """The lock, for a change that only GMs can see."""
    gm.require_gm()
    return locked(gm, stamps.gms)


def create(gm: Viewer, title: str, notes: str = "", *, key: str = "") -> Adventure:
    with preparing(gm) as campaign:
        id = id_for(gm, key)
        return campaign.adventures.filter(id=id).first() or add(campaign, title, notes, id=id)


def id_for(gm: Viewer, key: str) -> UUID:
    """It comes from the one-time key, so a repeat finds the adventure that it made."""
    return uuid5(gm.campaign.id, keys.stored_form(gm, key)) if key else uuid4()


def add(campaign: Campaign, title: str, notes: str = "", *, id: UUID | None = None) -> Adventure:
    """It goes on the GM screen, unless that has scenes still to play. It needs the lock."""
    if campaign.adventures.count() >= MOST_ADVENTURES:
        raise Refused(f"A campaign can have {MOST_ADVENTURES} adventures at most.")
    adventure = campaign.adventures.create(
        id=id or uuid4(), order=next_place(campaign.adventures.all()), title=title, notes=notes
    )
    if not on_the_screen(campaign).scenes.filter(fired=False, later=False).exists():
        put_first(adventure)
    link_index.record(campaign, [adventure])
    return adventure


def on_the_screen(campaign: Campaign) -> Adventure:
    """A campaign that has none gets one. It needs the lock."""
    return campaign.adventures.first() or add(campaign, FIRST_ADVENTURE)


def change(
    gm: Viewer, adventure: Adventure, values: Mapping[str, Any], opened: Opened | None = None
) -> None:
    with preparing(gm) as campaign:
        adventure = as_it_stands(campaign, adventure)
        for name, value in changes_to(adventure, values, opened).items():
            setattr(adventure, name, value)
        adventure.save()
        link_index.record(campaign, [adventure])


def run(gm: Viewer, adventure: Adventure) -> None:
    """Put it on the GM screen."""
    with preparing(gm) as campaign:
        put_first(as_it_stands(campaign, adventure))


def put_first(adventure: Adventure) -> None:
    """It needs the lock."""
    every = Adventure.objects.filter(campaign=adventure.campaign_id)
    if every.filter(order__lt=adventure.order).exists():
        every.update(order=F("order") + 1)
        every.filter(id=adventure.id).update(order=0)


def remove(gm: Viewer, adventure: Adventure) -> None:
    """Delete an adventure with its scenes and clues. What was played stays in the history."""
    with preparing(gm):
        for parts in (adventure.scenes, adventure.clues):
            Link.objects.filter(source__in=parts.values("id")).delete()
        link_index.forget_text(adventure)
        adventure.delete()


def as_it_stands(campaign: Campaign, adventure: Adventure) -> Adventure:
    if present := campaign.adventures.filter(id=adventure.id).first():
        return present
    raise Refused("That adventure has been removed.")


def next_place(rows: QuerySet[Any]) -> int:
    return (rows.aggregate(last=Max("order"))["last"] or 0) + 1
