"""Small pieces of English that rules and pages share."""

from collections.abc import Iterable
from fractions import Fraction


def counted(amount: float, singular: str, plural: str = "") -> str:
    return f"{number(amount)} {singular if amount == 1 else plural or singular + 's'}"


def number(amount: float) -> str:
    return f"{whole_if_possible(amount):,}"


def whole_if_possible(amount: float) -> float:
    return int(amount) if amount == int(amount) else amount


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "\N{MINUS SIGN}")


def listed(things: Iterable[str], last: str = "and") -> str:
    *others, final = list(things) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def percent(chance: Fraction) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
