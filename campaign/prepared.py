"""Queries whose SQL is written once, for the few that every main page makes.

Building and compiling them takes longer than running them.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache, wraps
from itertools import count
from types import NoneType
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import QuerySet

from campaign.row_reader import RowReader

_Arguments = ParamSpec("_Arguments")
_Row = TypeVar("_Row")
_Build = Callable[..., QuerySet[Any, Any]]
_Kind = type | tuple[type, ...]
"""Of a value, or of each in a collection."""
_Kinds = tuple[tuple[str, _Kind], ...]

_FIRST_STAND_IN = 2_000_000_000
"""No query has such a number of its own, and it fits every kind of integer column."""


def prepared(build: Callable[_Arguments, QuerySet[Any, _Row]]) -> Callable[_Arguments, list[_Row]]:
    """Gives the rows of `build`'s query, which must depend on nothing but its arguments.

    Keyword arguments are what is looked for: whole numbers, times, UUIDs, texts, collections of
    those, or None. Each must reach the SQL unchanged, so a text for `contains` goes in a `Value`.
    Positional arguments may change the SQL in any way, and each has its own.
    """

    @wraps(build)
    def rows(*shape: _Arguments.args, **sought: _Arguments.kwargs) -> list[_Row]:
        values = {name: _padded(value) for name, value in sought.items()}
        kinds = tuple(
            (name, tuple(map(type, value)) if isinstance(value, list) else type(value))
            for name, value in values.items()
        )
        try:
            return _statement(build, shape, kinds).rows(values)
        except EmptyResultSet:
            return []

    return rows


class _Statement:
    """A query that was compiled with stand-ins, which real values replace among its parameters."""

    def __init__(self, build: _Build, shape: tuple[Hashable, ...], kinds: _Kinds) -> None:
        numbers = count(_FIRST_STAND_IN)
        stand_ins = {name: _stand_in(kind, numbers) for name, kind in kinds}
        queryset = build(*shape, **stand_ins)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        self._reader = RowReader(queryset, compiler)
        # Named, since the SQLite backend is slow to rewrite a long query's `%s`.
        standing_in = _as_parameters(stand_ins.values(), compiler.connection)
        names = {each: f"sought{number}" for number, each in enumerate(standing_in)}
        self._names = list(names.values())
        places = [names.get(each, f"fixed{number}") for number, each in enumerate(parameters)]
        self._sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in places)
        self._parameters = dict(zip(places, parameters, strict=True))

    def rows(self, sought: Mapping[str, Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        real = dict(zip(self._names, _as_parameters(sought.values(), database), strict=True))
        with database.cursor() as cursor:
            cursor.execute(self._sql, self._parameters | real)
            return self._reader.read(cursor.fetchall())


_statement = lru_cache(maxsize=512)(_Statement)


def _padded(value: object) -> object:
    """A collection is filled up with repeats to a power of two, so that few statements serve."""
    if isinstance(value, str) or not isinstance(value, Collection):
        return value
    given = list(value)
    return given + given[:1] * (2 ** (len(given) - 1).bit_length() - len(given))


def _stand_in(kind: _Kind, numbers: Iterator[int]) -> object:
    if isinstance(kind, tuple):
        return [_stand_in(each, numbers) for each in kind]
    number = next(numbers)
    time = datetime.fromtimestamp(number, UTC)
    by_kind = {UUID: UUID(int=number), int: number, str: str(number), datetime: time}
    return None if kind is NoneType else by_kind[kind]


def _as_parameters(values: Iterable[Any], database: BaseDatabaseWrapper) -> Iterator[Any]:
    for value in values:
        if isinstance(value, UUID):
            yield value if database.features.has_native_uuid_field else value.hex
        elif isinstance(value, list):
            yield from _as_parameters(value, database)
        elif isinstance(value, datetime):
            yield database.ops.adapt_datetimefield_value(value)
        elif value is not None:
            yield value
