"""Real times, which mean nothing without their zone."""

from datetime import datetime

from django.utils import dateformat, timezone


def real_time(moment: datetime) -> str:
    """The time in the reader's zone, as in "3 May 2026, 19:30 CEST"."""
    local = timezone.localtime(moment)
    zone = local.tzname() or ""
    # A zone with no abbreviation goes by its offset alone, such as "-03".
    return f"{dateformat.format(local, 'j M Y, H:i')} {zone if zone.isalpha() else f'UTC{zone}'}"
