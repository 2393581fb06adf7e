"""What the next game session asks of a member."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from django.utils import dateformat, timezone

from campaign.models.schedule import dates
from campaign.text.paths import path_to
from campaign.text.times import real_time
from campaign.visible.attendance import away_questions
from campaign.visible.dates import SeenDate
from campaign.visible.known import KnownState
from campaign.visible.viewer import Viewer
from campaign.visible.waiting.items import Item, Kind

NOTICE = timedelta(days=1)


def about_the_date(known: KnownState, date: SeenDate | None) -> Iterator[Item]:
    viewer = known.viewer
    if date is None or viewer.campaign.archived:
        return
    which = f"{viewer.campaign.id} {date.planned.starts_at.timestamp():.0f}"
    path = path_to("dates", viewer.campaign.id)
    if date.may_answer and not date.mine:
        headline = "Can you come to the next game session?"
        yield Item(f"date {which}", Kind.DATE, viewer, headline, path)
    for question in away_questions(known, date):
        verb = "is coming" if question.is_coming else "cannot come"
        key = f"answer {which} {question.player} {question.is_coming}"
        headline = f"{question.player} {verb} to the next game session"
        yield Item(key, Kind.ABSENCE, viewer, headline, path)


def reminders(viewers: Sequence[Viewer]) -> Iterator[Item]:
    """Reminders for those who asked to be reminded. Times are in the active zone."""
    for viewer in viewers:
        for start in starts_within_a_day(viewer):
            weekday = dateformat.format(timezone.localtime(start), "l")
            yield Item(
                f"session {viewer.campaign.id} {start.timestamp():.0f}",
                Kind.GAME_SESSION,
                viewer,
                f"Game session on {weekday} {real_time(start)}",
                path_to("dates", viewer.campaign.id),
                invitation="See who is coming" if viewer.is_gm else "Say whether you can come",
            )


def starts_within_a_day(viewer: Viewer) -> list[datetime]:
    now = timezone.now()
    soon = takewhile(lambda each: each.starts_at <= now + NOTICE, dates(viewer.campaign, now))
    return [each.starts_at for each in soon if not each.skipped]
