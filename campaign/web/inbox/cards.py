"""An inbox item with its context, and the box in which it is answered."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.models import Event, InboxItem
from campaign.visible.events import SeenEvent
from campaign.visible.inbox import Addressed, in_context
from campaign.visible.known import known_to
from campaign.web.shared.drawing.letter_replies import EITHER_SHARES, Way, ways_to_reply
from campaign.web.shared.http.responses import page_of
from mechanics.state import Audience

Reason = InboxItem.Reason


class Box(NamedTuple):
    url: str
    label: str
    button: str
    readers: str
    may_be_private: bool = False
    may_attach: bool = False
    ways: Sequence[Way] = ()


class Card(NamedTuple):
    item: Addressed
    seen: list[SeenEvent]
    box: Box | None
    open_label: str
    dismiss_url: str


def cards(waiting: Sequence[Addressed]) -> list[Card]:
    return [
        Card(
            item,
            [] if item.reason is Reason.RETURN else seen,
            _box(item, seen[0]),
            _OPEN_LABELS.get(item.reason, "Open"),
            page_of(item.viewer, "dismiss", item.event.id),
        )
        for item, seen in in_context(waiting)
        if seen
    ]


_OPEN_LABELS = {
    Reason.FLAG: "Undo it, strike it, or let it stand",
    Reason.RETURN: "Read what you missed",
}


def _box(item: Addressed, first: SeenEvent) -> Box | None:
    viewer, event = item.viewer, item.event
    # A comment whose event may no longer be read has no thread to go on with.
    if viewer.campaign.archived or item.reason is Reason.RETURN or first.kind == Event.Kind.COMMENT:
        return None
    public = event.audience == Audience.EVERYONE
    readers = "Everyone" if public else "The same people as above"
    if item.reason is Reason.LETTER:
        url = page_of(viewer, "reply_to_letter", event.id)
        ways = ways_to_reply(known_to(viewer), event)
        return Box(
            url, "Your reply", "Reply", readers if public else EITHER_SHARES, public, ways=ways
        )
    if item.reason not in (Reason.ACTIVITY, Reason.QUESTION):
        return Box(page_of(viewer, "reply", event.id), "Your reply", "Reply", readers)
    return Box(
        page_of(viewer, "answer", event.id),
        "Your answer",
        "Answer",
        readers,
        may_be_private=public,
        may_attach=item.reason is Reason.ACTIVITY,
    )
