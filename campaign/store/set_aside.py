"""Taking rows out of their tables in a way that lets them be put back."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import Any

from django.core import serializers
from django.db.models import CASCADE, Model, QuerySet

from campaign.store.erasing import links_to


def take_out(*querysets: QuerySet[Any]) -> str:
    """Deletes them, and gives them as a fixture with everything that went along."""
    fixture: str = serializers.serialize("json", chain(*map(_with_dependents, querysets)))
    for rows in querysets:
        rows.delete()
    return fixture


def put_back(fixture: str) -> None:
    """An upgrade may have removed fields meanwhile."""
    rows = serializers.deserialize("json", fixture, ignorenonexistent=True)
    for model, alike in groupby((each.object for each in rows), lambda row: row._meta.model):
        model._base_manager.bulk_create(alike)


def _with_dependents(rows: QuerySet[Any]) -> Iterator[Model]:
    yield from rows
    for link in links_to(rows.model):
        if link.on_delete is CASCADE:
            pointing = {f"{link.field.name}__in": rows}
            yield from _with_dependents(link.field.model._base_manager.filter(**pointing))
