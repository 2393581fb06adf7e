"""Records: immutable values whose annotated attributes can be filled in by people."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Field
from mechanics.handed import HandedView


class Record(BaseModel):
    """An attribute without a `Field` is the rules' own: nobody can type it in."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


R = TypeVar("R", bound=Record)


@lru_cache(maxsize=256)
def fields_of(record: type[Record]) -> Mapping[str, Field]:
    return {
        key: field
        for key, info in record.model_fields.items()
        for field in info.metadata
        if isinstance(field, Field)
    }


@lru_cache(maxsize=256)
def defaults_of(record: type[Record]) -> Mapping[str, Any]:
    return {key: f.default for key, f in record.model_fields.items() if not f.is_required()}


def parse(
    record: type[R],
    given: Mapping[str, Any],
    view: HandedView,
    base: Mapping[str, Any] | None = None,
) -> R:
    """Check what was `given`, taking the rest from `base`, which is trusted, or the defaults."""
    fields, defaults = fields_of(record), defaults_of(record)
    values = dict(base or {})
    for key, value in given.items():
        if key not in fields:
            raise Refused(f"There is no input called “{key[:NAME_LIMIT]}” here.")
        may_be_empty = defaults.get(key, ...) is None
        try:
            values[key] = None if value is None and may_be_empty else fields[key].clean(value, view)
        except Refused as refusal:
            raise Refused(refusal.reason, key) from None
    for key, field in fields.items():
        if key not in values and key not in defaults:
            raise Refused(f"{field.label} is needed.", key)
    return record.model_validate(values)


def differences(before: R, after: R) -> Iterator[tuple[str, Field]]:
    for key, field in fields_of(type(before)).items():
        if getattr(before, key) != getattr(after, key):
            yield key, field
