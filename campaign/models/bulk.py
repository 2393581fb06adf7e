"""Saving long runs of new rows."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field, JSONField, Model


class Insert:
    """A quicker `bulk_create`, which spends much of an import or long undo writing out SQL.

    It sets no ids. Making it is most of the work, and needs no lock.
    """

    def __init__(self, model: type[Model], rows: Iterable[Any]) -> None:
        self.database = database = connections[DEFAULT_DB_ALIAS]
        quote, meta = database.ops.quote_name, model._meta
        fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
        columns = ", ".join(quote(str(field.column)) for field in fields)
        places = ", ".join(["%s"] * len(fields))
        self.sql = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({places})"
        self.rows = list(rows)
        self.values = list(zip(*map(self._column, fields), strict=True))

    def _column(self, field: "Field[Any, Any]") -> Iterable[Any]:
        given = list(map(attrgetter(field.attname), self.rows))
        if isinstance(field, JSONField):
            return [field.get_db_prep_save(value, self.database) for value in given]
        # Most of a column's values are repeats.
        stored = {value: field.get_db_prep_save(value, self.database) for value in set(given)}
        return map(stored.__getitem__, given)

    def run(self) -> None:
        if self.values:
            with transaction.atomic(savepoint=False), self.database.cursor() as cursor:
                cursor.executemany(self.sql, self.values)
        for row in self.rows:
            row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
