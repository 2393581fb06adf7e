"""What happened while a character was marked as away."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaign.models import Event, InboxItem
from campaign.text.paths import path_to
from campaign.visible.events import SeenEvent, for_reading, see
from campaign.visible.viewer import Viewer
from mechanics.common.presence import mark_away, mark_back

_MARKS = (mark_away.key, mark_back.key)


class Absence(NamedTuple):
    """One that is over. It is known by the event that ended it."""

    return_id: UUID
    went: int
    came: int


def missed_url(campaign_id: UUID, character_id: object, return_id: UUID) -> str:
    return f"{path_to('missed', campaign_id, character_id)}?return={return_id}"


def absences(viewer: Viewer, character_id: UUID | None) -> Iterator[Absence]:
    """Oldest first."""
    marks = viewer.events().filter(character=character_id, action__in=_MARKS, undone=False)
    went = None
    for seq, action, id in sorted(marks.values_list("seq", "action", "id")):
        if action == mark_away.key:
            went = seq
        elif went:
            yield Absence(id, went, seq)
            went = None


def missed(viewer: Viewer, absence: Absence) -> QuerySet[Event]:
    events = viewer.events().filter(undone=False, seq__range=(absence.went, absence.came))
    return events.exclude(action__in=_MARKS).exclude(kind=Event.Kind.COMMENT)


def missed_anything(viewer: Viewer, coming_back: Event) -> bool:
    return any(
        missed(viewer, each).exists()
        for each in absences(viewer, coming_back.character_id)
        if each.return_id == coming_back.id
    )


def recaps(viewer: Viewer, absence: Absence) -> list[SeenEvent]:
    endings = for_reading(missed(viewer, absence).filter(action="end_session"))
    return [see(viewer, each) for each in endings.order_by("seq")]


def unread_absence(viewer: Viewer, character_id: str) -> Absence | None:
    """The latest that the viewer has neither read about nor dismissed."""
    items = InboxItem.objects.filter(
        member=viewer.membership, cleared=False, reason=InboxItem.Reason.RETURN
    )
    if not (unread := set(items.values_list("event", flat=True))):
        return None
    found = [each for each in absences(viewer, UUID(character_id)) if each.return_id in unread]
    return found[-1] if found else None
