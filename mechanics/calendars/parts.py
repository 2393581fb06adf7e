"""What a calendar is made of, and what it cannot be made of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import normalize

from mechanics.errors import Refused

MOST_NAMES = 100
LONGEST_NAME = 30
LONGEST_MONTH = 1000
LONGEST_CYCLE = 10_000
FURTHEST_YEAR = 10**12
LEAP_FIELDS = ("leap_every", "leap_except", "leap_still")

# Commas and brackets part the names in a form. The rest cannot be shown or stored.
_NOT_IN_A_NAME = re.compile("[,()\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class BadCalendar(Refused, ValueError):
    """A refused calendar. Being a `ValueError`, it is also how pydantic refuses one from a file."""


@dataclass(frozen=True)
class Date:
    year: int
    """There is a year 0, between -1 and 1."""
    part: int
    """Its place in the year, from 0."""
    day: int = 1


@dataclass(frozen=True)
class Part:
    """A month, or a day outside any month."""

    name: str
    days: int
    days_in_leap_year: int
    is_month: bool = True
    has_weekdays: bool = True
    """Otherwise the week waits for it to pass."""

    def __post_init__(self) -> None:
        check_names([self.name], "parts")
        most = LONGEST_MONTH if self.is_month else 1
        if not (0 <= self.days <= most and 1 <= self.days_in_leap_year <= most):
            raise BadCalendar(f"{self.name} must have from 1 to {most:,} days.", "parts")
        if not self.is_month and re.search(r"\d", self.name):
            raise BadCalendar(
                f"“{self.name}” is not understood. A month ends in a whole number of days, as in "
                "Thaw 30, and a day outside the months has no digits.",
                "parts",
            )

    @property
    def changes_in_leap_years(self) -> bool:
        return self.days != self.days_in_leap_year

    def length(self, leap: bool) -> int:
        return self.days_in_leap_year if leap else self.days


def folded(words: str) -> str:
    """The words as names are compared."""
    return " ".join(normalize("NFKC", words).casefold().replace("’", "'").split())


def check_names(names: Sequence[str], field: str) -> None:
    if len(names) > MOST_NAMES:
        raise BadCalendar(f"There can be at most {MOST_NAMES} of these.", field)
    seen = set()
    for name in names:
        if len(name) > LONGEST_NAME:
            opening = name[:LONGEST_NAME]
            raise BadCalendar(f"“{opening}…” is longer than {LONGEST_NAME} characters.", field)
        if _NOT_IN_A_NAME.search(name):
            raise BadCalendar(f"“{name}” has a comma, a bracket or a hidden character.", field)
        if not any(map(str.isalpha, name)):
            raise BadCalendar(f"“{name}” needs a name with a letter in it.", field)
        if folded(name) in seen:
            raise BadCalendar(f"“{name}” is there twice. Each needs a name of its own.", field)
        seen.add(folded(name))


def check_leap_rule(rule: Sequence[int], parts: Sequence[Part]) -> None:
    if len(rule) > len(LEAP_FIELDS) or not all(2 <= every <= LONGEST_CYCLE for every in rule):
        reason = f"A leap rule is at most three numbers, each from 2 to {LONGEST_CYCLE:,}."
        raise BadCalendar(reason, LEAP_FIELDS[0])
    for (shorter, longer), field in zip(pairwise(rule), LEAP_FIELDS[1:], strict=False):
        if longer == shorter or longer % shorter:
            reason = f"This must be a larger multiple of {shorter}, such as {shorter * 4}."
            raise BadCalendar(reason, field)
    changing = next((part for part in parts if part.changes_in_leap_years), None)
    if changing and not rule:
        reason = f"{changing.name} changes in leap years, so say how often they come."
        raise BadCalendar(reason, LEAP_FIELDS[0])
    if rule and not changing:
        raise BadCalendar(
            "Nothing changes in a leap year. Empty this, or mark a line of the year: "
            "Thaw 30 (31 in leap years), or Spare Day (leap years only).",
            LEAP_FIELDS[0],
        )
