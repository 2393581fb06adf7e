"""Reading a date as people type it: 3 Thaw 412, the 3rd of Thaw, or Thaw 3, 412 AL."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from mechanics.calendars.calendar import MINUS, Calendar
from mechanics.calendars.parts import Date, folded
from mechanics.errors import Refused

_DAY = r"(\d{1,4})(?:st|nd|rd|th|\.)?"
_YEAR = r"(-?\d{1,15})"


def read_date(calendar: Calendar, text: str, today: Date | None = None) -> Date:
    """Given `today`, the year can be left out, and is the first that has not passed the date."""
    words = _plain(text)
    if numbers := re.fullmatch(rf"{_YEAR}-(\d\d?)-(\d\d?)", words):
        return _existing(calendar, _in_numbers(calendar, *map(int, numbers.groups())))
    places = {folded(part.name): place for place, part in enumerate(calendar.parts)}
    weekdays, eras = _any_of(calendar.weekdays), _any_of([calendar.era, calendar.era_before])
    opening, closing = f"(?:({weekdays}) )?(?:the )?", f"(?: {_YEAR}(?: ?({eras}))?)?"
    months = _any_of(part.name for part in calendar.parts if part.is_month)
    others = _any_of(part.name for part in calendar.parts if not part.is_month)
    if found := re.fullmatch(f"{opening}{_DAY} (?:of )?({months}){closing}", words):
        weekday, day, name, year, era = found.groups()
    elif found := re.fullmatch(f"{opening}({others}){closing}", words):
        (weekday, name, year, era), day = found.groups(), 1
    elif found := re.fullmatch(f"{opening}({months}) {_DAY}{closing}", words):
        weekday, name, day, year, era = found.groups()
    else:
        raise Refused(_what_is_amiss(calendar, text, today or calendar.start))
    place, day = places[name], int(day)
    if year is not None:
        date = Date(_year(calendar, int(year), era), place, day)
    elif today:
        date = Date(today.year + ((place, day) < (today.part, today.day)), place, day)
    else:
        example = calendar.written(Date(calendar.start.year, place, day))
        raise Refused(f"Give the day and the year, such as {example}.")
    falls_on = calendar.weekday_of(_existing(calendar, date))
    if weekday and weekday != folded(falls_on):
        named = f"falls on {falls_on}" if falls_on else "has no weekday"
        raise Refused(f"{calendar.written(date)} {named}. Correct the date, or drop the weekday.")
    return date


def _plain(text: str) -> str:
    signed = re.sub(rf"[{MINUS}–](?=\d)", "-", text)
    return folded(re.sub(r"(?<=\d),(?=\d{3}\b)", "", signed).replace(",", " "))


def _any_of(names: Iterable[str]) -> str:
    """A pattern, which matches nothing if there are no names."""
    longest_first = sorted(map(folded, filter(None, names)), key=len, reverse=True)
    return "|".join(map(re.escape, longest_first)) or "(?!)"


def _year(calendar: Calendar, number: int, era: str | None) -> int:
    if era != folded(calendar.era_before):
        return number
    if number < 1:
        raise Refused(f"The years {calendar.era_before} count backwards from 1.")
    return 1 - number


def _in_numbers(calendar: Calendar, year: int, month: int, day: int) -> Date:
    months = _numbered_months(calendar)
    if not 1 <= month <= len(months):
        raise Refused(f"In numbers, a date is year-month-day, and there is no month {month}.")
    return Date(year, months[month - 1], day)


def _numbered_months(calendar: Calendar) -> list[int]:
    """A festival of several days is written like a month, and takes no number from a real one."""
    days = {place: part.days for place, part in enumerate(calendar.parts) if part.is_month}
    usual = max(days.values(), default=0)
    months = [place for place, length in days.items() if 3 * length >= usual]
    return months + [place for place in days if place > months[-1]]


def _existing(calendar: Calendar, date: Date) -> Date:
    if reason := calendar.why_no(date):
        raise Refused(reason)
    return date


def _what_is_amiss(calendar: Calendar, text: str, example: Date) -> str:
    how = f"Write a date like {calendar.written(example)}."
    names = [part.name for part in calendar.parts]
    names += filter(None, (*calendar.weekdays, calendar.era, calendar.era_before))
    known = rf"(?<!\w)(?:{_any_of(names)}|the|of|-?\d+(?:st|nd|rd|th)?)(?!\w)"
    strange = " ".join(re.sub(known, " ", _plain(text)).split())
    if not any(map(str.isalpha, strange)):
        return f"That is not a whole date. {how}"
    as_typed = re.search(re.escape(strange), text, re.IGNORECASE)
    unknown = f"This calendar has no “{as_typed[0] if as_typed else strange}”."
    spellings = {folded(name): name for name in names}
    if near := get_close_matches(strange, spellings, 1):
        return f"{unknown} Did you mean {spellings[near[0]]}?"
    return f"{unknown} {how}"
