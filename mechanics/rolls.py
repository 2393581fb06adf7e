"""What a rule hands to the dice: a pool, and a way to grade it.

A rule sees only the grade. Odds can therefore branch on a few grades instead of on every face,
and a GM can name an outcome where nobody kept the dice.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import Generic, NamedTuple, TypeVar

from mechanics.wording import signed

Grade = TypeVar("Grade", bound=Hashable)

FATE = 0
"""The `sides` of a Fate die, whose faces are -1, 0 and 1."""


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def die_name(sides: int) -> str:
    return "Fate die" if sides == FATE else f"d{sides}"


class Reader(ABC):
    """A way to read a group that can count its throws without going through them all."""

    @abstractmethod
    def __call__(self, faces: Sequence[int]) -> int: ...

    @abstractmethod
    def ways(self, count: int, sides: int) -> Mapping[int, int]:
        """How many throws give each reading."""


@dataclass(frozen=True)
class Group:
    """Dice of one kind, read as one number. `read` must not care about their order."""

    count: int
    sides: int
    read: Callable[[Sequence[int]], int] = sum
    name: str = ""
    """Tells whoever types the faces which dice these are, in a pool of several groups."""

    def __str__(self) -> str:
        return f"{self.count} Fate dice" if self.sides == FATE else f"{self.count}d{self.sides}"


class Modifier(NamedTuple):
    """A named influence on a roll. One without an amount, such as advantage, is only named."""

    name: str
    amount: int | None = None

    def __str__(self) -> str:
        return self.name if self.amount is None else f"{self.name} {signed(self.amount)}"


@dataclass(frozen=True, kw_only=True)
class Roll(ABC, Generic[Grade]):
    """Subclasses are frozen dataclasses, so that equal rolls share one tally.

    While scores are hidden, players get the target and the outcome only of an `open` roll, and
    nothing at all of a `secret` one, whose dice would give an amount or an outcome away.
    """

    label: str
    pool: tuple[Group, ...]
    modifiers: tuple[Modifier, ...] = ()
    open: bool = False
    secret: bool = False
    shows_stakes: bool = False
    """The difficulty decides which dice are in its pool."""

    def gives_away(self, *, concealed: bool) -> bool:
        """Whether its dice would tell too much, with hidden scores or with `concealed` stakes."""
        return self.secret or (concealed and self.shows_stakes)

    @abstractmethod
    def grade(self, readings: Sequence[int]) -> Grade:
        """What the rule needs to know, from one reading for each group of the pool."""

    def total(self, readings: Sequence[int]) -> int | None:
        return sum(readings) + sum(modifier.amount or 0 for modifier in self.modifiers)

    def target(self) -> str:
        return ""

    def outcome(self, grade: Grade) -> str:
        return str(grade)

    @property
    def effort_of_a_throw(self) -> float:
        """An ordinary run of a rule is 20."""
        return 1

    @property
    def effort(self) -> float:
        """The work of its tally, where that could be great."""
        return 0

    def marks(self, faces: Sequence[int]) -> Iterator[tuple[bool, bool]]:
        """Whether each die is kept, and whether it is subtracted."""
        remaining = iter(faces)
        for group, reading in zip(self.pool, self.read(faces), strict=True):
            thrown = [next(remaining) for _ in range(group.count)]
            keeps_one = group.read is not sum and reading in thrown
            kept = [thrown.index(reading)] if keeps_one else range(group.count)
            yield from ((n in kept, reading < 0 < group.sides) for n in range(group.count))

    @property
    def sides(self) -> list[int]:
        return [group.sides for group in self.pool for _ in range(group.count)]

    def read(self, faces: Sequence[int]) -> list[int]:
        remaining = iter(faces)
        return [group.read([next(remaining) for _ in range(group.count)]) for group in self.pool]


@dataclass(frozen=True, kw_only=True)
class Total(Roll[int]):
    """The pool plus its modifiers."""

    def grade(self, readings: Sequence[int]) -> int:
        return self.total(readings) or 0


@dataclass(frozen=True, kw_only=True)
class AgainstDC(Total):
    """Grades true when the total equals or beats the DC."""

    dc: int

    def grade(self, readings: Sequence[int]) -> bool:
        return super().grade(readings) >= self.dc

    def target(self) -> str:
        return f"DC {self.dc}"

    def outcome(self, grade: int) -> str:
        return "Success" if grade else "Failure"


@dataclass(frozen=True, kw_only=True)
class Pick(Roll[int]):
    """One die with a side for each name; grades as the index of the name."""

    names: tuple[str, ...]

    def grade(self, readings: Sequence[int]) -> int:
        return readings[0] - 1

    def total(self, readings: Sequence[int]) -> None:
        return None

    def outcome(self, grade: int) -> str:
        return self.names[grade]


@lru_cache(maxsize=1024)
def tally(roll: Roll[Grade]) -> Mapping[Grade, int]:
    """How many of the equally likely throws give each grade."""
    grades: Counter[Grade] = Counter()
    for throw in product(*(_readings(group) for group in roll.pool)):
        grades[roll.grade([reading for reading, _ in throw])] += prod(ways for _, ways in throw)
    return grades


@lru_cache(maxsize=256)
def _readings(group: Group) -> list[tuple[int, int]]:
    if isinstance(group.read, Reader):
        return sorted(group.read.ways(group.count, group.sides).items())
    ways: Counter[int] = Counter()
    for faces in combinations_with_replacement(faces_of(group.sides), group.count):
        repeats = prod(factorial(times) for times in Counter(faces).values())
        ways[group.read(faces)] += factorial(group.count) // repeats
    return sorted(ways.items())
