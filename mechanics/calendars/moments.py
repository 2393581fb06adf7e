"""Reading a moment of game time, in whichever way the campaign names its days."""

import re

from mechanics import gametime
from mechanics.calendars.calendar import Calendar
from mechanics.calendars.dates import read_date
from mechanics.errors import Refused

_TIME = re.compile(r"(?:^|[, ]+)(?:at )?(\d+)(?::(\d+)|(?= ?[ap]m)) ?([ap]m)?$", re.IGNORECASE)
_WEEK_AND_DAY = re.compile(r"week ?(\d[\d,]*)[, ]+day ?(\d+)", re.IGNORECASE)


def read_moment(text: str, calendar: Calendar | None, now: int) -> int:
    """Read a moment. No time means the morning, no date today, and no year the next such date."""
    text = " ".join(text.split())
    time = _TIME.search(text)
    date, today = text[: time.start()] if time else text, now // gametime.DAY
    if not date:
        day = today
    elif calendar:
        day = calendar.day_of(read_date(calendar, date, calendar.date_on(today)))
    else:
        day = _counted_day(date)
    return day * gametime.DAY + (_of_day(*time.groups("")) if time else gametime.MORNING)


def _counted_day(text: str) -> int:
    if not (found := _WEEK_AND_DAY.fullmatch(text)):
        raise Refused("This campaign counts in weeks and days. Write it like week 3, day 2, 14:00.")
    week, day = int(found[1].replace(",", "")), int(found[2])
    if week < 1 or not 1 <= day <= 7:
        raise Refused("Weeks count from 1, and their days from 1 to 7.")
    return (week - 1) * 7 + day - 1


def _of_day(hours: str, minutes: str, half: str) -> int:
    minutes = minutes or "00"
    hour, minute = int(hours), int(minutes)
    if hour not in (range(1, 13) if half else range(24)) or minute > 59 or len(minutes) != 2:
        raise Refused(f"There is no time {hours}:{minutes}{half}. A day runs from 00:00 to 23:59.")
    if half:
        hour = hour % 12 + (12 if half.lower() == "pm" else 0)
    return hour * gametime.HOUR + minute
