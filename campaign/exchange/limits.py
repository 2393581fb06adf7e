"""How large a file may be. docs/files.md states the same figures."""

from mechanics.errors import Refused

MEGABYTE = 1_000_000

CAMPAIGN_FILE = 750 * MEGABYTE
"""As many pictures and pages as a campaign can keep would take about half of it."""
CAMPAIGN_WITHOUT_EVENTS = 20 * MEGABYTE
ONE_RECORD = 3 * MEGABYTE
"""The longest page, if it were all emoji, would take 2.5 MB."""
NESTING = 20
KEYS_IN_AN_OBJECT = 1000
TOLD_IN_AN_EVENT = 500_000
"""Characters, in its sentences and the words of its rolls."""
CHARACTER_FILE = 10 * MEGABYTE

# Once read, three bytes of JSON can take seventy, so these are limits on `weight`.
CAMPAIGN_IN_MEMORY = 50 * MEGABYTE
RECORD_IN_MEMORY = 15 * MEGABYTE
STATE_IN_MEMORY = 1 * MEGABYTE

_PLACE_IN_A_CONTAINER = 50
_EMPTY = _PLACE_IN_A_CONTAINER + None.__sizeof__()


def weight(value: object) -> int:
    """About how many bytes of memory some JSON takes, once it is read."""
    if isinstance(value, dict):
        return _EMPTY + sum(map(weight, value)) + sum(map(weight, value.values()))
    if isinstance(value, list):
        return _EMPTY + sum(map(weight, value))
    return _PLACE_IN_A_CONTAINER + value.__sizeof__()


def check_weight(taken: int, limit: int, what: str) -> None:
    if taken > limit:
        raise Refused(f"{what} holds too much: it would take over {in_words(limit)} of memory.")


def in_words(limit: int) -> str:
    return f"{limit // MEGABYTE} MB"


def check_size(size: int, limit: int, what: str = "This file") -> None:
    if size > limit:
        raise Refused(f"{what} is larger than the limit of {in_words(limit)}.")
