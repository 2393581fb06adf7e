"""The real dates of a campaign's game sessions.

They are worked out whenever they are asked for, so a series rolls on with nothing written.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import count, islice
from operator import attrgetter
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, NaiveDatetime

from campaign.models import Campaign

AN_EVENING = timedelta(hours=6)
"""How long after its start a game session still counts as the next one."""
REMEMBERED = timedelta(weeks=8)
"""How long a past date stays in the calendar feeds."""
MOST_WEEKS = 8
MOST_HOURS = 12
MOST_CHANGES = 100
_LISTED = 8


def _near(day: date) -> date:
    if not 1900 <= day.year <= 2300:
        raise ValueError("that year is too far off")
    return day


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, OSError, ValueError):
        raise ValueError("there is no such time zone") from None


Day = Annotated[date, AfterValidator(_near)]
Moment = Annotated[AwareDatetime, AfterValidator(_near)]
Count = Annotated[int, Field(ge=0, le=10**9)]


class Series(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    begins: Annotated[NaiveDatetime, AfterValidator(_near)]
    """The first date, as the clocks of `zone` show it."""
    zone: Annotated[str, Field(max_length=64), AfterValidator(_known_zone)]
    weeks: Annotated[int, Field(ge=1, le=MOST_WEEKS)]
    changes: Annotated[dict[Day, Moment | None], Field(max_length=MOST_CHANGES)] = {}
    """Each changed date by its usual day: when it is instead, or nothing if it is skipped."""

    def day(self, index: int) -> date:
        return self.begins.date() + timedelta(weeks=self.weeks * index)

    def index_of(self, day: date) -> int:
        """That of the last date on or before `day`."""
        return (day - self.begins.date()).days // (7 * self.weeks)

    def falls_on(self, day: date) -> bool:
        return day >= self.begins.date() and self.day(self.index_of(day)) == day

    def usual_start(self, day: date) -> datetime:
        """A doubled hour is its first, and a skipped one is read as before the clocks changed.

        So 02:30 becomes 03:30 for that one night. RFC 5545 reads local times alike (3.3.5).
        """
        return datetime.combine(day, self.begins.time(), ZoneInfo(self.zone)).astimezone(UTC)


class Schedule(BaseModel):
    """What `Campaign.schedule` holds. With no series, `next_session_at` is the only date."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    series: Series | None = None
    hours: Annotated[int, Field(ge=1, le=MOST_HOURS)] = 4
    first_number: Count = 0
    revision: Count = 0
    revised_at: Moment | None = None

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


@dataclass(frozen=True)
class SessionDate:
    number: int
    """It stays when the date is moved, so that a calendar app knows it again."""
    day: date
    """The day on which it would usually fall."""
    usual_start: datetime
    starts_at: datetime
    skipped: bool = False

    @property
    def moved(self) -> bool:
        return self.starts_at != self.usual_start


def schedule_of(campaign: Campaign) -> Schedule:
    return Schedule.model_validate(campaign.schedule)


def next_date(campaign: Campaign, after: datetime | None = None) -> SessionDate | None:
    """The next game session that is really to be played. It costs no query.

    Without `after`, one that began within the last few hours still counts.
    """
    return next((each for each in dates(campaign, after) if not each.skipped), None)


def coming_dates(campaign: Campaign) -> list[SessionDate]:
    """The next few, and any later ones that are skipped or moved."""
    ahead = enumerate(islice(dates(campaign), MOST_CHANGES))
    return [each for place, each in ahead if place < _LISTED or each.skipped or each.moved]


def dates(campaign: Campaign, after: datetime | None = None) -> Iterator[SessionDate]:
    """The dates in order, skipped ones too. A series has no end; an archived campaign has none."""
    if campaign.archived or not (only := campaign.next_session_at):
        return
    after = after or timezone.now() - AN_EVENING
    schedule = schedule_of(campaign)
    if schedule.series:
        found = _of_series(schedule.series, schedule.first_number, after)
    else:
        only = only.astimezone(UTC)
        found = iter([SessionDate(schedule.first_number, only.date(), only, only)])
    yield from (each for each in found if each.starts_at > after)


def _of_series(series: Series, first_number: int, near: datetime) -> Iterator[SessionDate]:
    def on(day: date) -> SessionDate:
        usual = series.usual_start(day)
        start = series.changes.get(day, usual)
        number = first_number + series.index_of(day)
        return SessionDate(number, day, usual, start or usual, skipped=start is None)

    start = attrgetter("starts_at")
    days = map(series.day, count(max(0, series.index_of(near.date()) - 1)))
    unchanged = (on(day) for day in days if day not in series.changes)
    changed = sorted(map(on, filter(series.falls_on, series.changes)), key=start)
    return heapq.merge(changed, unchanged, key=start)
