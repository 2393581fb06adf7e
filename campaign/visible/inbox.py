"""What is addressed to someone, as far as they may read it now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaign.models import Event, InboxItem
from campaign.text.paths import path_to
from campaign.text.wiki_links import as_labels
from campaign.visible.absences import missed_url
from campaign.visible.events import SeenEvent, readable_among, see_with_replies, with_players
from campaign.visible.threads import ends_of_threads
from campaign.visible.viewer import Viewer
from mechanics.state import Audience

Reason = InboxItem.Reason

USUAL_ITEMS = 30
"""Past this, the database leaves out each thread's earlier comments, which is a slower query."""
_COLUMNS = (
    *("campaign", "seq", "kind", "action", "character", "character_name", "author_name", "text"),
    *("by_gm", "audience", "secret", "sealed", "confidant"),
    *("about", "follows", "undone", "withdrawn", "title", "bond"),
)
_HEADLINES = {
    Reason.CONFIDENCE: "{author} writes in confidence",
    Reason.ROLL: "{author} rolls in confidence",
    Reason.REPLY: "{author} replies",
    Reason.MENTION: "{author} mentions you",
    Reason.FLAG: "{author} flags a roll as a mistake",
    Reason.ACTIVITY: "{character} does something else",
    Reason.QUESTION: "{author} has a question",
    Reason.LETTER: "{title}",
    Reason.ANSWER: "{author} answers",
    Reason.RETURN: "While {character} was away",
}


@dataclass(frozen=True)
class Addressed:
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
        character = self.viewer.portrayal.name_of(event.character_id, event.character_name)
        return _HEADLINES[self.reason].format(
            author=event.author_name, character=character, title=event.title or "A letter"
        )

    @property
    def words(self) -> str:
        return as_labels(self.viewer.visions.as_read(self.event).text)

    @property
    def is_private(self) -> bool:
        return self.event.audience != Audience.EVERYONE

    @property
    def url(self) -> str:
        event = self.event
        if self.reason is Reason.RETURN:
            return missed_url(event.campaign_id, event.character_id, event.id)
        return event.get_absolute_url()

    @property
    def inbox_url(self) -> str:
        return f"{path_to('inbox')}#item-{self.event.id}"


class InContext(NamedTuple):
    waiting: Addressed
    seen: list[SeenEvent]
    """What it answers, and then itself, with all that the GM made of a doing.

    A comment is drawn under its event.
    """


def inbox_of(viewers: Sequence[Viewer]) -> list[Addressed]:
    """Newest first. More campaigns cost no more queries."""
    by_member = {viewer.membership.id: viewer for viewer in viewers}
    items = _uncleared(list(by_member))
    threads: dict[object, Addressed] = {}
    for item in sorted(items, key=lambda item: (item.created_at, item.event.seq), reverse=True):
        viewer, event = by_member[item.member_id], item.event
        settled = item.reason == Reason.FLAG and not item.flagged
        if viewer.may_read(event, item.player_id) and not settled:
            thread = thread_of(event)
            if item.reason in InboxItem.AWAITING_AN_ANSWER:
                threads.pop(thread, None)
            threads.setdefault(thread, Addressed(viewer, event, Reason(item.reason)))
    return list(threads.values())


def thread_of(event: Event) -> UUID | None:
    """The first event of the thread that it belongs to."""
    return event.outcome_of or (event.about_id if event.kind == Event.Kind.COMMENT else event.id)


def in_context(waiting: Sequence[Addressed]) -> list[InContext]:
    ids = {id for w in waiting for id in (w.event.follows_id or w.event.about_id, w.event.id) if id}
    doings = {each.event.outcome_of for each in waiting} - {None}
    wanted = Event.objects.filter(Q(id__in=ids) | Q(follows__in=doings, undone=False))
    readable, outcomes = defaultdict(list), defaultdict(list)
    for viewer, event in readable_among([each.viewer for each in waiting], with_players(wanted)):
        readable[viewer].append(event)
        if event.follows_id in doings:
            outcomes[event.follows_id].append(event.id)
    seen = {
        each.id: each
        for viewer, events in readable.items()
        for each in see_with_replies(viewer, events)
    }

    def chain(event: Event) -> list[SeenEvent]:
        ids = (event.follows_id or event.about_id, *outcomes.get(event.follows_id, [event.id]))
        return _without_repeats([seen[id] for id in ids if id in seen])

    return [InContext(each, chain(each.event)) for each in waiting]


def _without_repeats(chain: list[SeenEvent]) -> list[SeenEvent]:
    drawn = {reply.id for event in chain for reply in event.replies}
    return [event._replace(answering=None) for event in chain if event.id not in drawn]


def _uncleared(members: Sequence[UUID]) -> list[Any]:
    standing = InboxItem.objects.filter(
        member__in=members, cleared=False, event__undone=False, event__withdrawn=False
    )
    items = list(_with_events(standing)[: USUAL_ITEMS + 1])
    if len(items) > USUAL_ITEMS:
        newest = ends_of_threads(standing, 1, "reason", at="event__")
        items = list(_with_events(InboxItem.objects.filter(id__in=newest)))
    doings = [item.event_id for item in items if item.reason == Reason.ACTIVITY]
    resolved = _resolved(doings) if doings else set()
    return [i for i in items if not (i.reason == Reason.ACTIVITY and i.event_id in resolved)]


def _with_events(items: QuerySet[InboxItem]) -> QuerySet[Any]:
    return (
        items.select_related("event")
        .only("member", "reason", "created_at", *(f"event__{name}" for name in _COLUMNS))
        .annotate(player_id=F("event__character__player"), flagged=F("event__about__flagged"))
    )


def _resolved(doings: Sequence[UUID]) -> set[UUID | None]:
    """Asked each time, so that undoing the GM's roll or change makes the doing wait again."""
    attached = Event.objects.filter(follows__in=doings, undone=False).exclude(action=Event.ANSWER)
    return set(attached.values_list("follows", flat=True))
