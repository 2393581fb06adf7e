"""What the percentile games share: amounts such as `1d6`, losses such as `1/1d6`, and the d100."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Flag, Number, Text
from mechanics.inputs import Record
from mechanics.rolls import Group, Modifier, Reader, Roll, Total
from mechanics.turn import AnyTurn
from mechanics.view import AnyView

MOST_POINTS = 99
MOST_DICE = 10
MOST_SIDES = 100

NOTATION = (
    f"An amount is a whole number from 0 to {MOST_POINTS}, or 1 to {MOST_DICE} dice of 2 to "
    f"{MOST_SIDES} sides with such a number added or taken off: 3, 1d6, 2d10+1. It never gives "
    "less than 0. A loss is two amounts with a slash between, as scenarios print it: 0/1d4."
)

_AMOUNT = re.compile(r"(\d+)|(\d*)d(\d+)([+-]\d+)?", re.ASCII)


@dataclass(frozen=True)
class _Summed(Reader):
    """Counts a die at a time, since ten d100 have too many throws to list."""

    def __call__(self, faces: Sequence[int]) -> int:
        return sum(faces)

    def ways(self, count: int, sides: int) -> Mapping[int, int]:
        totals = Counter({0: 1})
        for _ in range(count):
            before, totals = totals, Counter()
            for total, ways in before.items():
                for face in range(1, sides + 1):
                    totals[total + face] += ways
        return totals


@dataclass(frozen=True, kw_only=True)
class _Points(Total):
    @property
    def effort(self) -> float:
        return sum((group.count - 1) * group.count * group.sides**2 for group in self.pool) / 50

    def total(self, readings: Sequence[int]) -> int:
        return max(0, super().total(readings) or 0)


class Amount(NamedTuple):
    dice: int = 0
    sides: int = 0
    plus: int = 0

    @property
    def least(self) -> int:
        return max(0, self.dice + self.plus)

    @property
    def most(self) -> int:
        return max(0, self.dice * self.sides + self.plus)

    def roll(self, turn: AnyTurn, label: str, *, open: bool = False) -> int:
        """A plain number rolls nothing. Unless it is `open`, hidden scores hide its dice too."""
        if not self.dice:
            return self.plus
        group = Group(self.dice, self.sides, _Summed() if self.dice > 1 else sum)
        modifiers = (Modifier("Modifier", self.plus),) if self.plus else ()
        roll = _Points(label=label, pool=(group,), modifiers=modifiers, open=open, secret=not open)
        return turn.roll(roll)

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice}d{self.sides}{f'{self.plus:+d}' if self.plus else ''}"


class Loss(NamedTuple):
    on_success: Amount
    on_failure: Amount

    def __str__(self) -> str:
        return f"{self.on_success}/{self.on_failure}"


def _squeezed(text: str) -> str:
    return "".join(text.lower().replace("\N{MINUS SIGN}", "-").split())


def read_amount(text: str, most: int = MOST_POINTS) -> Amount:
    """Raises `ValueError` for anything else. `most` is the highest plain number."""
    found = _AMOUNT.fullmatch(_squeezed(text))
    if not found:
        raise ValueError(text)
    plain, dice, sides, plus = found.groups()
    amount = (
        Amount(plus=int(plain)) if plain else Amount(int(dice or 1), int(sides), int(plus or 0))
    )
    rollable = 1 <= amount.dice <= MOST_DICE and 2 <= amount.sides <= MOST_SIDES
    if abs(amount.plus) > (most if plain else MOST_POINTS) or not (plain or rollable):
        raise ValueError(text)
    return amount


@lru_cache(maxsize=256)
def read_loss(text: str) -> Loss:
    """Raises `ValueError` for anything else."""
    text = _squeezed(text)
    bare = text.removeprefix("san") if text.startswith("san") else text.removesuffix("san")
    on_success, on_failure = bare.split("/")
    return Loss(read_amount(on_success), read_amount(on_failure))


@dataclass(frozen=True)
class AmountText(Text):
    """Rules get it tidied, for `read_amount`."""

    limit: int = NAME_LIMIT
    needed: bool = True
    most: int = MOST_POINTS

    @property
    def _limits(self) -> str:
        return f"Numbers go up to {self.most:,}, and dice up to {MOST_DICE}d{MOST_SIDES}"

    def clean(self, value: object, view: AnyView) -> str:
        text = super().clean(value, view)
        if not (text or self.needed):
            return ""
        try:
            return str(read_amount(text, self.most))
        except ValueError:
            problem = f"must be a number or dice, such as 3 or 1d6+1. {self._limits}"
            raise self.refuse(problem) from None

    def display(self, value: str, view: AnyView) -> str:
        return value


@dataclass(frozen=True)
class LossText(AmountText):
    """Rules get it tidied, for `read_loss`."""

    def clean(self, value: object, view: AnyView) -> str:
        text = Text.clean(self, value, view)
        try:
            return str(read_loss(text))
        except ValueError:
            problem = f"must be two amounts with a slash between, such as 1/1d6. {self._limits}"
            raise self.refuse(problem) from None


class LossWithoutATest(Record):
    points: Annotated[int | None, Number("SAN lost", 1, MOST_POINTS)] = None
    amount: Annotated[str, AmountText("Or in dice", help="Such as 1d6.", needed=False)] = ""

    def as_amount(self) -> Amount:
        if (self.points is None) == (not self.amount):
            raise Refused("Give the loss either as a number or in dice.", "points")
        return read_amount(self.amount or str(self.points))


OwnRolls = Annotated[
    bool,
    Flag(
        "Players can start their own SAN tests",
        help="For when you call for one aloud. Only in a game session, and not with hidden SAN.",
    ),
]


def may_test_own_san(view: AnyView) -> bool:
    return bool(view.options.own_rolls) and not view.veiled


@dataclass(frozen=True, kw_only=True)
class D100(Roll[str]):
    """Against a target. Each game says in `grade` what a face comes to."""

    under: int
    pool: tuple[Group, ...] = (Group(1, 100),)

    def target(self) -> str:
        return f"{self.under} or under"

    def outcome(self, grade: str) -> str:
        return grade.capitalize()
