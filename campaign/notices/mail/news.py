"""What one person has asked to be told of, as their own pages would show it now."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from django.utils import dateformat, timezone

from campaign.models import InboxItem, User
from campaign.models.schedule import dates
from campaign.text.paths import path_to
from campaign.text.times import real_time
from campaign.visible.dates import SeenDate, next_dates
from campaign.visible.inbox import in_context, waiting_for
from campaign.visible.known import KnownState, known_to_each
from campaign.visible.viewer import Viewer, viewers_for_pages
from campaign.web.shared.drawing.attendance import away_questions
from campaign.web.shared.drawing.to_do import to_do
from mechanics.wording import counted

NOTICE = timedelta(days=1)


class News(NamedTuple):
    key: str
    """The same for as long as it waits, so that nobody is told twice."""
    campaign: str
    headline: str
    path: str
    detail: str = ""
    invitation: str = ""
    """What its link is for, where the headline does not say."""


def news_for(user: User) -> list[News]:
    """The most pressing first."""
    viewers = [each for each in viewers_for_pages(user) if not each.campaign.archived]
    found: list[News] = []
    if user.mail_before_session:
        found += _game_sessions(viewers)
    if user.mail_when_waiting:
        for known, date in zip(known_to_each(viewers), next_dates(viewers), strict=True):
            found += (*_to_do(known), *_absences(known, date))
        found += _inbox(viewers)
    return found


def starts_within_a_day(viewer: Viewer) -> list[datetime]:
    now = timezone.now()
    soon = takewhile(lambda each: each.starts_at <= now + NOTICE, dates(viewer.campaign, now))
    return [each.starts_at for each in soon if not each.skipped]


def _game_sessions(viewers: Sequence[Viewer]) -> Iterator[News]:
    for viewer in viewers:
        for start in starts_within_a_day(viewer):
            weekday = dateformat.format(timezone.localtime(start), "l")
            yield News(
                f"session {viewer.campaign.id} {start.timestamp():.0f}",
                viewer.campaign_name,
                f"Game session on {weekday} {real_time(start)}",
                path_to("dates", viewer.campaign.id),
                invitation="See who is coming" if viewer.is_gm else "Say whether you can come",
            )


def _absences(known: KnownState, date: SeenDate | None) -> Iterator[News]:
    if date is None:
        return
    campaign, start = known.viewer.campaign, date.planned.starts_at
    for question in away_questions(known, date):
        verb = "is coming" if question.is_coming else "cannot come"
        headline = f"{question.player} {verb} to the next game session"
        yield News(
            f"answer {campaign.id} {start.timestamp():.0f} {question.player} {question.is_coming}",
            known.viewer.campaign_name,
            headline,
            path_to("dates", campaign.id),
        )


def _to_do(known: KnownState) -> Iterator[News]:
    campaign, name = known.viewer.campaign, known.viewer.campaign_name
    for each in to_do(known):
        for offer in each.prompts:
            if offer.prompt_id and not offer.reason:
                headline = f"{offer.label} for {each.name}"
                detail = "" if offer.is_private else offer.note
                yield News(f"prompt {offer.prompt_id}", name, headline, offer.links.form, detail)
        away = known.state.characters[each.character_id].away
        if each.activities_left and not away and any(not o.reason for o in each.activities):
            left = counted(each.activities_left, "activity", "activities")
            yield News(
                f"downtime {each.character_id} {campaign.session}",
                name,
                f"{each.name} has {left} to spend",
                path_to("character", campaign.id, each.character_id),
            )


def _inbox(viewers: Sequence[Viewer]) -> Iterator[News]:
    for item, seen in in_context(waiting_for(viewers)):
        if seen:
            # Mail is forwarded and read over shoulders, so private words stay on the site.
            quotable = not item.is_private and item.reason is not InboxItem.Reason.RETURN
            shown = (each for event in seen for each in (event, *event.replies))
            words = next((each.text for each in shown if each.id == item.event.id), "")
            detail = words if quotable else ""
            yield News(
                f"inbox {item.event.id}", item.campaign_name, item.headline, item.url, detail
            )
