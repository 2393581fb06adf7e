"""Turning a prepared query's rows into what its queryset would give, but sooner.

Django converts each cell on its own, and makes each object through `__init__` and two signals.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import JSONField, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable
from pydantic_core import from_json

from campaign.store.memory import Memory, remembered

_Row = tuple[Any, ...]
_Conversion = Callable[[Iterable[Any]], Iterable[Any]]

_conversions: dict[type, _Conversion] = {}
"""By kind of field. Ids, times and calendars recur and are immutable, so each is converted once."""
_parsed_rows: Memory[_Row] = Memory(2048)
"""By all that the database gave. Their JSON is shared, so nobody may change it in place."""


class RowReader:
    """For `values_list`, or for models with their annotations and `select_related`."""

    def __init__(self, queryset: QuerySet[Any, Any], compiler: Any) -> None:
        """`compiler` has written the query's SQL, and so knows its columns."""
        selected = [expression for expression, *_ in compiler.select]
        self._conversions = [
            (place, _conversion(converters, each))
            for place, (converters, each) in compiler.get_converters(selected).items()
        ]
        self._has_json = any(convert is _parsed for _, convert in self._conversions)
        self._make: Callable[[_Row], Any]
        if queryset._iterable_class is ModelIterable:
            self._make = _Maker(compiler.klass_info, selected, compiler.annotation_col_map)
        else:
            makers: dict[type, Callable[[_Row], Any]] = {
                ValuesListIterable: tuple,
                FlatValuesListIterable: lambda row: row[0],
            }
            self._make = makers[queryset._iterable_class]

    def read(self, rows: Sequence[_Row]) -> list[Any]:
        if not self._has_json:
            return list(map(self._make, self._converted(rows)))
        known = [_parsed_rows.recall((self, row)) for row in rows]
        fresh = self._converted([row for row, each in zip(rows, known, strict=True) if not each])
        return [
            self._make(each or _parsed_rows.keep((self, row), next(fresh)))
            for row, each in zip(rows, known, strict=True)
        ]

    def _converted(self, rows: Sequence[_Row]) -> Iterator[_Row]:
        columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
        for place, convert in self._conversions if rows else ():
            columns[place] = convert(columns[place])
        return zip(*columns, strict=True)


class _Saved(ModelState):
    adding, db = False, DEFAULT_DB_ALIAS


class _Maker:
    """Makes an object as unpickling does."""

    def __init__(self, info: Any, selected: Sequence[Any], annotations: dict[str, int]) -> None:
        places = info["select_fields"]
        self.model, self.own = info["model"], slice(places[0], places[-1] + 1)
        self.names = [column.target.attname for column in selected[self.own]]
        self.annotations = annotations
        self.related = [
            (each["local_setter"], _Maker(each, selected, {}))
            for each in info.get("related_klass_infos", ())
        ]

    def __call__(self, row: _Row) -> Any:
        made = self.model.__new__(self.model)
        made.__dict__ = values = dict(zip(self.names, row[self.own], strict=True), _state=_Saved())
        for name, place in self.annotations.items():
            values[name] = row[place]
        for attach, make in self.related:
            other = make(row)
            attach(made, None if other.pk is None else other)
        return made


def _conversion(converters: Sequence[Any], expression: Any) -> _Conversion:
    kind = type(expression.output_field)
    if kind is JSONField:
        return _parsed
    if kind not in _conversions:

        @remembered(4096)
        def converted(value: Any) -> Any:
            for convert in converters:
                value = convert(value, expression, connection)
            return value

        _conversions[kind] = partial(map, converted)
    return _conversions[kind]


def _parsed(column: Iterable[str | None]) -> Iterable[Any]:
    values: list[Any] = from_json(f"[{','.join([each or 'null' for each in column])}]")
    return values
