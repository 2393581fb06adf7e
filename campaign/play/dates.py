"""Planning the real dates of game sessions, and saying who will come. None of it is history."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaign.models import Attendance, Campaign, Membership
from campaign.models.schedule import (
    AN_EVENING,
    MOST_CHANGES,
    REMEMBERED,
    Series,
    SessionDate,
    coming_dates,
    next_date,
    schedule_of,
)
from campaign.play import stamps
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import locked
from campaign.visible.viewer import Viewer
from mechanics.errors import Forbidden, Refused

_FURTHEST_MOVE = timedelta(days=365)
_GONE = "That date has passed, or the GM has changed it. Look at the dates again."


@dataclass(frozen=True)
class Arrangement:
    """What the GM chooses. `weeks` is 0 for a date that does not repeat."""

    next_session_at: datetime | None
    weeks: int
    hours: int


def arrangement_of(campaign: Campaign) -> Arrangement:
    schedule, upcoming = schedule_of(campaign), next_date(campaign)
    return Arrangement(
        upcoming.usual_start if upcoming else campaign.next_session_at,
        schedule.series.weeks if schedule.series else 0,
        schedule.hours,
    )


def arrange(gm: Viewer, opened: Opened | None = None, /, **chosen: Any) -> list[date]:
    """Set any of an `Arrangement`. A series keeps the hour that it has in this GM's zone.

    Gives the days that were skipped or moved, and that the new arrangement does not have.
    """
    gm.require_gm()
    with locked(gm, stamps.everyone) as campaign:
        present = arrangement_of(campaign)
        wanted = replace(present, **changes_to(present, chosen, opened))
        zone = gm.membership.user.time_zone
        if wanted.next_session_at and _differ_only_in_hour(campaign, present, wanted, zone):
            _change_hour(campaign, wanted.next_session_at, wanted.hours, zone)
        elif replace(wanted, hours=present.hours) != present:
            return _begin_anew(campaign, present, wanted, zone)
        elif wanted != present:
            _revise(campaign, hours=wanted.hours)
    return []


def coming_on(campaign: Campaign, day: str) -> SessionDate:
    """The date of a series that usually falls on this day, written as 2026-03-14."""
    of_the_series = coming_dates(campaign) if schedule_of(campaign).series else []
    for each in of_the_series:
        if each.day.isoformat() == day:
            return each
    raise Refused(_GONE)


def skip(gm: Viewer, day: str) -> None:
    with _changing(gm, day) as (_, planned, changes):
        changes[planned.day] = None


def move(gm: Viewer, day: str, opened: Opened | None = None, /, *, starts_at: datetime) -> None:
    with _changing(gm, day) as (campaign, planned, changes):
        if not changes_to(planned, {"starts_at": starts_at}, opened):
            return
        if abs(starts_at - planned.usual_start) > _FURTHEST_MOVE:
            raise Refused("One date can move by a year at most.", "starts_at")
        _require_free(campaign, planned, starts_at)
        changes[planned.day] = starts_at


def put_back(gm: Viewer, day: str) -> None:
    """Have a skipped or moved date at its usual time after all."""
    with _changing(gm, day) as (campaign, planned, changes):
        _require_free(campaign, planned, planned.usual_start)
        changes.pop(planned.day, None)


def answer(player: Viewer, starts_at: datetime, said: Attendance.Answer) -> None:
    if player.is_gm:
        raise Forbidden("A GM who cannot come skips or moves the date.")
    with locked(player, stamps.everyone) as campaign:
        if not any(e.starts_at == starts_at and not e.skipped for e in coming_dates(campaign)):
            raise Refused(_GONE)
        given = player.membership.attendances
        given.filter(starts_at__lt=timezone.now() - AN_EVENING).delete()
        if not given.filter(starts_at=starts_at, answer=said).exists():
            given.update_or_create(starts_at=starts_at, defaults={"answer": said, "settled": False})


def settle(gm: Viewer, member_id: UUID) -> None:
    """Stop asking about this player's characters, until their answer or the date changes."""
    gm.require_gm()
    with locked(gm, stamps.gms) as campaign:
        if upcoming := next_date(campaign):
            theirs = Attendance.objects.filter(member=member_id, member__campaign=campaign)
            theirs.filter(starts_at=upcoming.starts_at).update(settled=True)


def renew_feed(viewer: Viewer, replacing: str = "") -> None:
    """Only the address that the member was shown is replaced, so asking twice makes one."""
    with locked(viewer, stamps.nobody, even_if_archived=True):
        member = Membership.objects.filter(id=viewer.membership.id)
        if member.get().calendar_token in (None, replacing):
            member.update(calendar_token=secrets.token_urlsafe(24))


def revoke_feed(viewer: Viewer) -> None:
    with locked(viewer, stamps.nobody, even_if_archived=True):
        Membership.objects.filter(id=viewer.membership.id).update(calendar_token=None)


def _differ_only_in_hour(
    campaign: Campaign, present: Arrangement, wanted: Arrangement, zone: str
) -> bool:
    old, new = present.next_session_at, wanted.next_session_at
    if not (old and new and old != new and schedule_of(campaign).series and next_date(campaign)):
        return False
    days = {timezone.localdate(each, ZoneInfo(zone)) for each in (old, new)}
    return len(days) == 1 and wanted.weeks == present.weeks


def _change_hour(campaign: Campaign, start: datetime, hours: int, zone: str) -> None:
    """Every coming date keeps its number, and stays skipped or moved if it was."""
    before, upcoming = schedule_of(campaign).series, next_date(campaign)
    assert before
    assert upcoming
    if not upcoming.moved:
        _require_ahead(start, "next_session_at")
    first = min(coming_dates(campaign), key=lambda each: each.day)
    local = timezone.make_naive(start, ZoneInfo(zone))
    # For a GM in another zone than the series was set in, its dates may fall on another day.
    shift = local.date() - upcoming.day
    begins = datetime.combine(first.day + shift, local.time())
    series = Series(begins=begins, zone=zone, weeks=before.weeks)
    kept = {
        day + shift: instead
        for day, instead in before.changes.items()
        if day >= first.day and instead != series.usual_start(day + shift)
    }
    campaign.next_session_at = start
    series = series.model_copy(update={"changes": kept})
    _revise(campaign, series=series, hours=hours, first_number=first.number)


def _begin_anew(
    campaign: Campaign, present: Arrangement, wanted: Arrangement, zone: str
) -> list[date]:
    """The new first date takes the place of the one that was next, unless that one has begun."""
    schedule, upcoming, start = schedule_of(campaign), next_date(campaign), wanted.next_session_at
    same_start = start == present.next_session_at
    if start and not same_start:
        _require_ahead(start, "next_session_at")
    exceptions = [each for each in coming_dates(campaign) if each.skipped or each.moved]
    if upcoming is None:
        number = schedule.first_number + (not same_start and present.next_session_at is not None)
    else:
        number = upcoming.number + (not same_start and upcoming.starts_at <= timezone.now())

    series = None
    if start and wanted.weeks:
        begins = timezone.make_naive(start, ZoneInfo(zone))
        if (before := schedule.series) and upcoming and same_start:
            begins, zone = datetime.combine(upcoming.day, before.begins.time()), before.zone
        series = Series(begins=begins, zone=zone, weeks=wanted.weeks)
        # A holiday stays skipped if its day remains. The first date is as it was just typed.
        kept = {
            day: instead
            for day, instead in (before.changes if before else {}).items()
            if series.falls_on(day) and (same_start or day != begins.date())
        }
        series = series.model_copy(update={"changes": kept})
    elif upcoming and same_start:
        start = upcoming.starts_at
    campaign.next_session_at = start
    _revise(campaign, series=series, hours=wanted.hours, first_number=number)
    remaining = {each.starts_at for each in coming_dates(campaign) if not each.skipped}
    return [
        each.day
        for each in exceptions
        if not (series and each.day in series.changes)
        and (each.skipped or each.starts_at not in remaining)
    ]


@contextmanager
def _changing(
    gm: Viewer, day: str
) -> Iterator[tuple[Campaign, SessionDate, dict[date, datetime | None]]]:
    """Gives one date of the series, and the series' changes, which are saved afterwards."""
    gm.require_gm()
    with locked(gm, stamps.everyone) as campaign:
        planned, series = coming_on(campaign, day), schedule_of(campaign).series
        assert series
        changes = dict(series.changes)
        yield campaign, planned, changes
        if changes == series.changes:
            return
        long_ago = timezone.now() - REMEMBERED
        kept = {
            day: instead
            for day, instead in changes.items()
            if max(series.usual_start(day), instead or long_ago) > long_ago
        }
        if len(kept) > MOST_CHANGES:
            raise Refused(f"A series can have {MOST_CHANGES} skipped or moved dates at most.")
        _revise(campaign, series=series.model_copy(update={"changes": kept}))


def _require_ahead(start: datetime, field: str) -> None:
    if start <= timezone.now() - AN_EVENING:
        raise Refused("That time has passed. Check the day and the year.", field)


def _require_free(campaign: Campaign, planned: SessionDate, start: datetime) -> None:
    _require_ahead(start, "starts_at")
    other = next_date(campaign, after=start - timedelta(seconds=1))
    if other and other.starts_at == start and other.day != planned.day:
        raise Refused("Another game session is planned for just that time.", "starts_at")


def _revise(campaign: Campaign, **values: Any) -> None:
    schedule = schedule_of(campaign)
    values |= {"revision": schedule.revision + 1, "revised_at": timezone.now()}
    campaign.schedule = schedule.model_copy(update=values).stored()
    campaign.save(update_fields=["next_session_at", "schedule"])
