"""Dates as iCalendar (RFC 5545).

Each date is an event of its own, in UTC. No app then has a repeat or a clock change to work out,
so all of them show the hour that the site does.
"""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, Timezone, TimezoneStandard

from campaign.visible.dates import CalendarEntry

_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")
"""Text may hold none (3.3.11), and icalendar lets them through."""


def as_ics(name: str, url: str, entries: Sequence[CalendarEntry], *, subscribed: bool) -> bytes:
    """A calendar file. Given a name, one that is only opened could become a whole new calendar."""
    name = _CONTROLS.sub(" ", name)
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Frayed//Game sessions//EN")
    if subscribed:
        calendar.add("name", name)
        calendar.add("x-wr-calname", name)
        calendar.add("refresh-interval", timedelta(hours=1), {"VALUE": "DURATION"})
        calendar.add("x-published-ttl", "PT1H")  # Outlook's name for the same.
    for entry in entries:
        calendar.add_component(_event(name, url, entry))
    if not entries:
        calendar.add_component(_utc())
    return bytes(calendar.to_ical())


def _event(name: str, url: str, entry: CalendarEntry) -> Event:
    start, skipped = entry.planned.starts_at.astimezone(UTC), entry.planned.skipped
    event = Event()
    event.add("uid", str(entry.uid))
    event.add("sequence", entry.revision)
    # In a calendar without a METHOD, this is when the event was last revised (3.8.7.2).
    event.add("dtstamp", entry.revised_at.astimezone(UTC))
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(hours=entry.hours))
    event.add("summary", f"Skipped: {name}" if skipped else name)
    event.add("status", "CANCELLED" if skipped else "CONFIRMED")
    event.add("description", f"Who is coming: {url}")
    event.add("url", url)
    return event


def _utc() -> Timezone:
    """A calendar needs at least one component (3.6), and this one shows nothing."""
    always = TimezoneStandard()
    always.add("dtstart", datetime(1970, 1, 1))
    always.add("tzoffsetfrom", timedelta(0))
    always.add("tzoffsetto", timedelta(0))
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone
