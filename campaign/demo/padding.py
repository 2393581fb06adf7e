"""Lengthening the demo's history with copies of events that left the state as they found it.

The rows are copied as the database holds them. Playing a million events takes half an hour.
"""

from collections.abc import Callable
from secrets import token_hex
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import F, QuerySet

from campaign.models import Campaign, ChartPoint, SearchText, Submission
from campaign.store import search_blocks

_RENAMED = ("id", "key", "submission_id", "led_from_id", "event_id")
_FRESH_DIGITS = 12


def repeat(campaign: Campaign, last: int, times: int) -> None:
    """Append the `last` events of the campaign again, so many times. They have no links."""
    events = campaign.events.filter(seq__gt=campaign.last_seq - last)
    copiers = [
        _copier(Submission.objects.filter(id__in=events.values("submission"))),
        _copier(events),
        *(_copier(m.objects.filter(event__in=events)) for m in (ChartPoint, SearchText)),
    ]
    for number in range(1, times + 1):
        prefix = token_hex(_FRESH_DIGITS // 2)
        for copy in copiers:
            copy(prefix, number * last)
        end = campaign.last_seq + number * last
        search_blocks.refresh(campaign.id, range(end - last + 1, end + 1))
    Campaign.objects.filter(id=campaign.id).update(last_seq=F("last_seq") + times * last)


def _copier(originals: QuerySet[Any]) -> Callable[[str, int], None]:
    """Each copy's ids begin with its own prefix, so that its rows still point at each other."""
    meta, quote = originals.model._meta, connection.ops.quote_name
    names = [each.attname for each in meta.concrete_fields if each is not meta.auto_field]
    columns, places = ", ".join(map(quote, names)), ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.execute(*originals.values_list(*names).query.sql_with_params())
        rows = cursor.fetchall()
    by_column = dict(zip(names, zip(*rows, strict=True), strict=False))
    ends = {
        name: [id and UUID(str(id)).hex[_FRESH_DIGITS:] for id in by_column[name]]
        for name in by_column.keys() & _RENAMED
    }

    def copy(prefix: str, later: int) -> None:
        changed: dict[str, list[Any]] = {
            name: [end and prefix + end for end in each] for name, each in ends.items()
        }
        if "seq" in by_column:
            changed["seq"] = [seq + later for seq in by_column["seq"]]
        if "block" in by_column:
            changed["block"] = [search_blocks.number_of(seq + later) for seq in by_column["seq"]]
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({places})",
                list(zip(*(by_column | changed).values(), strict=True)),
            )

    return copy
