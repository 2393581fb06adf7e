"""Dates and weekdays, worked out in the same few steps whatever the year."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate
from typing import Annotated, Self

from pydantic import FailFast

from mechanics import gametime
from mechanics.calendars.parts import (
    FURTHEST_YEAR,
    BadCalendar,
    Date,
    Part,
    check_leap_rule,
    check_names,
)
from mechanics.wording import counted

MINUS = "\N{MINUS SIGN}"


@dataclass(frozen=True)
class Calendar:
    parts: Annotated[tuple[Part, ...], FailFast()]
    """The year, in order."""
    start: Date
    """The date of minute 0."""
    weekdays: Annotated[tuple[str, ...], FailFast()] = ()
    first_weekday: int = 0
    """The place in the week at which the year 1 begins."""
    leap_rule: Annotated[tuple[int, ...], FailFast()] = ()
    """(4, 100, 400) is every 4th year, except every 100th, but still every 400th."""
    era: str = ""
    era_before: str = ""
    """With one, the years before 1 count backwards, so that the year 0 reads as its year 1."""

    def __post_init__(self) -> None:
        check_names([part.name for part in self.parts], "parts")
        check_names(self.weekdays, "weekdays")
        check_names(list(filter(None, [self.era])), "era")
        check_names(list(filter(None, [self.era, self.era_before])), "era_before")
        if not any(part.is_month and part.days for part in self.parts):
            raise BadCalendar("A year needs a month with its number of days: Thaw 30.", "parts")
        if not 0 <= self.first_weekday < max(1, len(self.weekdays)):
            raise BadCalendar("The year 1 begins on no day of the week.", "weekdays")
        check_leap_rule(self.leap_rule, self.parts)
        if abs(self.start.year) > FURTHEST_YEAR:
            raise BadCalendar(f"A year can be at most {FURTHEST_YEAR:,} either way.", "start")
        if reason := self.why_no(self.start):
            raise BadCalendar(reason, "start")

    def moment(self, minute: int) -> str:
        """'Emberday, 3 Thaw 412 AL, 14:00'."""
        date = self.date_on(minute // gametime.DAY)
        words = (self.weekday_of(date), self.written(date), gametime.time_of_day(minute))
        return ", ".join(filter(None, words))

    def written(self, date: Date) -> str:
        part = self.parts[date.part]
        day = f"{date.day} {part.name}" if part.is_month else part.name
        return f"{day} {self.year_written(date.year)}"

    def year_written(self, year: int) -> str:
        if year < 1 and self.era_before:
            return f"{1 - year} {self.era_before}"
        return f"{MINUS if year < 0 else ''}{abs(year)} {self.era}".rstrip()

    def date_on(self, day: int) -> Date:
        """The campaign's first day is day 0."""
        before = partial(self._before_year, days=self._days)
        # Leap years repeat after a cycle, so only one cycle is searched.
        cycle = self.leap_rule[-1] if self.leap_rule else 1
        cycles, in_cycle = divmod(self._start + day, before(cycle))
        year = bisect_right(range(cycle), in_cycle, key=before) - 1
        in_year, starts = in_cycle - before(year), self._days[self.is_leap(year)]
        part = bisect_right(starts, in_year) - 1
        return Date(cycles * cycle + year, part, in_year - starts[part] + 1)

    def day_of(self, date: Date) -> int:
        return self._count(date) - self._start

    def weekday_of(self, date: Date) -> str:
        if not (self.weekdays and self.parts[date.part].has_weekdays):
            return ""
        return self.weekdays[self.place_in_week(date)]

    def place_in_week(self, date: Date) -> int:
        """A date's place in the week. One with no weekday takes that of the next which has one."""
        return (self.first_weekday + self._weekdays_to(date)) % len(self.weekdays)

    def with_weekday(self, date: Date, place: int) -> Self:
        """This calendar, with the week turned so that the date has this place in it."""
        return replace(self, first_weekday=(place - self._weekdays_to(date)) % len(self.weekdays))

    def is_leap(self, year: int) -> bool:
        leap = False
        for every in self.leap_rule:
            leap ^= year % every == 0
        return leap

    def days_in(self, year: int) -> int:
        return self._days[self.is_leap(year)][-1]

    def why_no(self, date: Date) -> str:
        """Why there is no such date, or nothing if there is."""
        if not 0 <= date.part < len(self.parts):
            return "That date is in no month of this calendar."
        part, year = self.parts[date.part], self.year_written(date.year)
        length = part.length(self.is_leap(date.year))
        if 1 <= date.day <= length:
            return ""
        if not length:
            return f"{part.name} comes only in leap years, and {year} is not one."
        varies = f" in {year}" if part.changes_in_leap_years else ""
        return f"{part.name} has {counted(length, 'day')}{varies}, so it has no day {date.day}."

    def _count(self, date: Date) -> int:
        """Days since the year 0 began."""
        in_year = self._days[self.is_leap(date.year)][date.part] + date.day - 1
        return self._before_year(date.year, self._days) + in_year

    def _weekdays_to(self, date: Date) -> int:
        """Days that have a weekday, since the year 1 began."""
        days = self._days_with_weekdays
        years = self._before_year(date.year, days) - self._before_year(1, days)
        in_part = date.day - 1 if self.parts[date.part].has_weekdays else 0
        return years + days[self.is_leap(date.year)][date.part] + in_part

    def _before_year(self, year: int, days: Sequence[Sequence[int]]) -> int:
        """The days from the start of the year 0 to that of this one, which may be the earlier."""
        leap_years = 0
        for every in reversed(self.leap_rule):
            leap_years = (year + every - 1) // every - leap_years
        common, leap = days
        return (year - leap_years) * common[-1] + leap_years * leap[-1]

    @cached_property
    def _start(self) -> int:
        return self._count(self.start)

    @cached_property
    def _days(self) -> list[list[int]]:
        """The days before each part and then in all, for a common year and a leap year."""
        return [
            list(accumulate((part.length(leap) for part in self.parts), initial=0))
            for leap in (False, True)
        ]

    @cached_property
    def _days_with_weekdays(self) -> list[list[int]]:
        return [
            list(accumulate((p.length(leap) * p.has_weekdays for p in self.parts), initial=0))
            for leap in (False, True)
        ]
