"""Which notes on bonds and disorders were written in private.

A note has the audience of the event that wrote it, so revealing or undoing that event needs
nothing more.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from campaign.models import Bond, Disorder, Event
from mechanics.state import Audience, State

PrivateNotes = Mapping[tuple[str, str], Audience]
"""Audiences, by the id of a bond or a disorder, and the words of its note."""

_REWRITES = ("edit_bond", "edit_disorder", "write_disorder")
_ARRIVAL = "create"
"""A hidden NPC's first sheet is shown along with them."""


def read_private_notes(states: Mapping[UUID, State]) -> dict[UUID, PrivateNotes]:
    """The private notes by campaign, in one query at most."""
    found: dict[UUID, list[Event]] = defaultdict(list)
    if campaigns := [id for id, state in states.items() if _has_notes(state)]:
        for event in _private_writers(campaigns):
            found[event.campaign_id].append(event)
    return {id: private_notes_in(found[id]) for id in states}


def private_notes_in(events: Iterable[Event]) -> PrivateNotes:
    return {
        (change["id"], note): Audience.GM if event.sealed else Audience(event.audience)
        for event in sorted(events, key=lambda event: event.seq)
        if event.audience != Audience.EVERYONE and event.action != _ARRIVAL
        for change in event.changes
        if change["kind"] in ("bond", "disorder") and (note := (change["after"] or {}).get("note"))
    }


def _has_notes(state: State) -> bool:
    characters = state.characters.values()
    on_bonds = any(bond.note for each in characters for bond in each.bonds)
    return on_bonds or any(disorder.note for each in characters for disorder in each.disorders)


def _private_writers(campaigns: Sequence[UUID]) -> Iterable[Event]:
    """A union, since with OR a database reads the campaign's whole history."""
    private = Event.objects.filter(undone=False).exclude(audience=Audience.EVERYONE)
    private = private.only("campaign", "seq", "action", "audience", "sealed", "changes")
    noted = (
        rows.filter(campaign__in=campaigns).exclude(note="").values("caused_by")
        for rows in (Bond.objects, Disorder.objects)
    )
    rewrites = private.filter(campaign__in=campaigns, action__in=_REWRITES)
    return rewrites.union(*(private.filter(id__in=causes) for causes in noted), all=True)
