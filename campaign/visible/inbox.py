"""What is addressed to someone, as far as they may read it now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, QuerySet

from campaign.models import Event, InboxItem
from campaign.text.paths import path_to
from campaign.text.wiki_links import as_labels
from campaign.visible.events import SeenEvent, readable_among, see_with_replies, with_ids
from campaign.visible.threads import ends_of_threads
from campaign.visible.viewer import Viewer
from mechanics.state import Audience

Reason = InboxItem.Reason

_COLUMNS = (
    *("campaign", "seq", "kind", "character", "character_name", "author_name", "text"),
    *("audience", "secret", "confidant", "about", "follows", "undone", "withdrawn"),
)
_HEADLINES = {
    Reason.CONFIDENCE: "{author} writes in confidence",
    Reason.ROLL: "{author} rolls in confidence",
    Reason.REPLY: "{author} replies",
    Reason.MENTION: "{author} mentions you",
    Reason.FLAG: "{author} flags a roll as a mistake",
    Reason.ACTIVITY: "{character} does something else",
    Reason.QUESTION: "{author} has a question",
    Reason.ANSWER: "{author} answers",
    Reason.RETURN: "While {character} was away",
}


@dataclass(frozen=True)
class Waiting:
    """The newest item of one thread, which stands for the rest."""

    viewer: Viewer
    event: Event
    reason: Reason

    @property
    def campaign_name(self) -> str:
        return self.viewer.campaign_name

    @property
    def headline(self) -> str:
        event = self.event
        character = self.viewer.name_of(event.character_id, event.character_name)
        return _HEADLINES[self.reason].format(author=event.author_name, character=character)

    @property
    def words(self) -> str:
        return as_labels(self.event.text)

    @property
    def is_private(self) -> bool:
        return self.event.audience != Audience.EVERYONE

    @property
    def url(self) -> str:
        event = self.event
        if self.reason is Reason.RETURN:
            return path_to("missed", event.campaign_id, event.character_id)
        return event.get_absolute_url()


class InContext(NamedTuple):
    waiting: Waiting
    seen: list[SeenEvent]
    """What it answers, and then itself. A comment is drawn under its event."""


def waiting_for(viewers: Sequence[Viewer]) -> list[Waiting]:
    """Newest first, in one query."""
    by_member = {viewer.membership.id: viewer for viewer in viewers}
    items = _uncleared(members=list(by_member))
    threads: dict[object, Waiting] = {}
    for item in sorted(items, key=lambda item: (item.created_at, item.event.seq), reverse=True):
        viewer, event = by_member[item.member_id], item.event
        settled = item.reason == Reason.FLAG and not item.flagged
        if viewer.may_read(event, item.player_id) and not settled:
            thread = event.about_id if event.kind == Event.Kind.COMMENT else event.id
            if item.reason in (Reason.ACTIVITY, Reason.QUESTION):
                threads.pop(thread, None)
            threads.setdefault(thread, Waiting(viewer, event, Reason(item.reason)))
    return list(threads.values())


def in_context(waiting: Sequence[Waiting]) -> list[InContext]:
    chains = [(w.event.follows_id or w.event.about_id, w.event.id) for w in waiting]
    wanted = with_ids(ids={id for chain in chains for id in chain if id})
    readable = defaultdict(list)
    for viewer, event in readable_among([each.viewer for each in waiting], wanted):
        readable[viewer].append(event)
    seen = {
        each.id: each
        for viewer, events in readable.items()
        for each in see_with_replies(viewer, events)
    }
    return [
        InContext(each, _without_repeats([seen[id] for id in chain if id in seen]))
        for each, chain in zip(waiting, chains, strict=True)
    ]


def _without_repeats(chain: list[SeenEvent]) -> list[SeenEvent]:
    drawn = {reply.id for event in chain for reply in event.replies}
    return [event._replace(answering=None) for event in chain if event.id not in drawn]


def _uncleared(*, members: Sequence[UUID]) -> QuerySet[Any]:
    items = InboxItem.objects.filter(member__in=members, cleared=False)
    standing = items.filter(event__undone=False, event__withdrawn=False)
    return (
        InboxItem.objects.filter(id__in=ends_of_threads(standing, 1, "reason", at="event__"))
        .select_related("event")
        .only("member", "reason", "created_at", *(f"event__{name}" for name in _COLUMNS))
        .annotate(player_id=F("event__character__player"), flagged=F("event__about__flagged"))
    )
