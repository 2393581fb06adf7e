"""JSON as editors and spreadsheets write a game or its rules."""

import json
from typing import Any

from mechanics.wording import whole_if_possible


def loads(source: str | bytes) -> Any:
    """Reads `6.0` as 6, and a version in quotes as its number. Raises `ValueError`."""
    return json.loads(source, parse_float=_number, parse_constant=_refuse, object_hook=_versioned)


def _number(text: str) -> float:
    try:
        return whole_if_possible(float(text))
    except OverflowError:
        raise ValueError(text) from None


def _refuse(name: str) -> float:
    raise ValueError(name)


def _versioned(found: dict[str, Any]) -> dict[str, Any]:
    if "format" in found and isinstance(found.get("version"), str) and found["version"].isdecimal():
        found["version"] = int(found["version"])
    return found
