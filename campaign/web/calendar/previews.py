"""What a calendar would make of the campaign's present year."""

from itertools import count, islice
from typing import NamedTuple

from mechanics import gametime
from mechanics.calendars.calendar import Calendar
from mechanics.calendars.parts import Date
from mechanics.wording import counted

_LEAP_YEARS_SHOWN = 3


class Row(NamedTuple):
    name: str
    is_month: bool
    days: int
    first_weekday: str
    is_now: bool


class Preview(NamedTuple):
    now: str
    began: str
    year: str
    length: str
    leap_years: list[str]
    has_weekdays: bool
    rows: list[Row]


def preview_of(calendar: Calendar, clock: int) -> Preview:
    today = calendar.date_on(clock // gametime.DAY)
    year = today.year
    leap_years = filter(calendar.is_leap, count(year) if calendar.leap_rule else ())
    return Preview(
        now=calendar.moment(clock),
        began=calendar.written(calendar.start),
        year=calendar.year_written(year),
        length=counted(calendar.days_in(year), "day"),
        leap_years=[calendar.year_written(each) for each in islice(leap_years, _LEAP_YEARS_SHOWN)],
        has_weekdays=bool(calendar.weekdays),
        rows=[
            Row(
                part.name,
                part.is_month,
                part.length(calendar.is_leap(year)),
                calendar.weekday_of(Date(year, place)),
                is_now=place == today.part,
            )
            for place, part in enumerate(calendar.parts)
        ],
    )
