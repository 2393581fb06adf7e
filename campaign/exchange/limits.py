"""How large a file may be. docs/files.md states the same figures."""

from mechanics.errors import Refused

MEGABYTE = 1_000_000

CAMPAIGN_FILE = 500 * MEGABYTE
CAMPAIGN_WITHOUT_EVENTS = 20 * MEGABYTE
ONE_RECORD = 2 * MEGABYTE
NESTING = 20
CHARACTER_FILE = 10 * MEGABYTE


def in_words(limit: int) -> str:
    return f"{limit // MEGABYTE} MB"


def check_size(size: int, limit: int, what: str = "This file") -> None:
    if size > limit:
        raise Refused(f"{what} is larger than the limit of {in_words(limit)}.")
