"""The real dates of game sessions, and who is coming. Every member may know both."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any, ClassVar, NamedTuple
from uuid import UUID, uuid5

from django.db.models import FilteredRelation, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.models import Attendance, Membership
from campaign.models.schedule import REMEMBERED, SessionDate, coming_dates, dates, schedule_of
from campaign.visible.viewer import Viewer

Answer = Attendance.Answer
_HEADINGS = {Answer.YES: "Coming", Answer.MAYBE: "Maybe", Answer.NO: "Not coming", "": "No answer"}
_MOST_IN_A_FEED = 60
_COLUMNS = (
    "campaign",
    "id",
    "user",
    "user__username",
    "said__starts_at",
    "said__answer",
    "said__settled",
)


class Reply(NamedTuple):
    member_id: UUID
    user_id: int
    name: str
    answer: str
    """Empty until they give one."""
    settled: bool
    """Whether the date is settled, which only a GM is told."""


@dataclass(frozen=True)
class SeenDate:
    planned: SessionDate
    replies: list[Reply]
    """One for each player."""
    mine: str
    may_answer: bool
    answers: ClassVar = tuple(Answer)

    @property
    def is_answered(self) -> bool:
        return any(reply.answer for reply in self.replies)

    @property
    def names(self) -> list[tuple[str, list[str]]]:
        """The players' names, under a heading for each answer that someone has given."""
        return [
            (heading, names)
            for answer, heading in _HEADINGS.items()
            if (names := [reply.name for reply in self.replies if reply.answer == answer])
        ]


class CalendarEntry(NamedTuple):
    uid: UUID
    planned: SessionDate
    hours: int
    revision: int
    revised_at: datetime


class _Player(NamedTuple):
    user_id: int
    name: str
    answers: dict[datetime | None, tuple[str, bool]]


def next_dates(viewers: Sequence[Viewer]) -> list[SeenDate | None]:
    """One for each campaign. All of them cost one query, or none if nothing is planned."""
    planned = {each.campaign.id: each.next_date for each in viewers if each.next_date}
    players = _players(planned.keys(), planned.values())
    return [
        _see(viewer, planned[id], players[id]) if id in planned else None
        for viewer in viewers
        for id in [viewer.campaign.id]
    ]


def see_coming_dates(viewer: Viewer) -> list[SeenDate]:
    coming, id = coming_dates(viewer.campaign), viewer.campaign.id
    players = _players([id], coming)[id]
    return [_see(viewer, each, players) for each in coming]


def feed_token(viewer: Viewer) -> str:
    """The member's calendar token, withheld from a GM who is looking through their eyes."""
    return "" if viewer.read_only else viewer.membership.calendar_token or ""


def viewer_with_feed(token: str) -> Viewer:
    members = Membership.objects.filter(user__is_active=True).select_related("campaign")
    return Viewer(get_object_or_404(members, calendar_token=token), read_only=True)


def feed_entries(viewer: Viewer) -> list[CalendarEntry]:
    lately = dates(viewer.campaign, after=timezone.now() - REMEMBERED)
    return [calendar_entry(viewer, each) for each in islice(lately, _MOST_IN_A_FEED)]


def calendar_entry(viewer: Viewer, planned: SessionDate) -> CalendarEntry:
    campaign, schedule = viewer.campaign, schedule_of(viewer.campaign)
    uid = uuid5(campaign.id, f"game session {planned.number}")
    revised_at = schedule.revised_at or campaign.created_at
    return CalendarEntry(uid, planned, schedule.hours, schedule.revision, revised_at)


def _players(
    campaign_ids: Collection[UUID], planned: Collection[SessionDate]
) -> dict[UUID, dict[UUID, _Player]]:
    """The players by campaign, and then by member."""
    found: dict[UUID, dict[UUID, _Player]] = defaultdict(dict)
    if not planned:
        return found
    rows = _answers(campaign_ids, since=min(each.starts_at for each in planned))
    for campaign_id, id, user_id, name, start, answer, settled in rows:
        player = found[campaign_id].setdefault(id, _Player(user_id, name, {}))
        player.answers[start] = (answer, settled)
    return found


def _answers(campaigns: Collection[UUID], since: datetime) -> QuerySet[Membership, Any]:
    said = FilteredRelation("attendances", condition=Q(attendances__starts_at__gte=since))
    players = Membership.objects.filter(campaign__in=campaigns, is_gm=False)
    return players.annotate(said=said).order_by("user__folded_name").values_list(*_COLUMNS)


def _see(viewer: Viewer, planned: SessionDate, players: dict[UUID, _Player]) -> SeenDate:
    replies = [
        Reply(id, player.user_id, player.name, answer, settled and viewer.is_gm)
        for id, player in players.items()
        for answer, settled in [player.answers.get(planned.starts_at, ("", False))]
    ]
    mine = next((each.answer for each in replies if each.user_id == viewer.user_id), "")
    return SeenDate(planned, replies, mine, may_answer=not (viewer.is_gm or planned.skipped))
