"""A formula's dice as one of the engine's rolls."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb, prod
from typing import NamedTuple

from mechanics.custom.formulas import (
    LARGEST,
    MOST_DICE,
    BadFormula,
    Count,
    Dice,
    Name,
    Node,
    Operation,
    Unknown,
    dice_in,
    evaluate,
    parse_number,
    size_of,
    unknowns,
)
from mechanics.rolls import Grade, Group, Modifier, Reader, Roll, faces_of
from mechanics.wording import counted

TOTAL = Name("total")
MOST_THROWS = 10_000
MOST_STEPS = 400_000
_BASE = MOST_DICE + 1


@dataclass(frozen=True)
class Handful(Reader):
    """Reads like dice as one number: their sum, then a digit for how many show each watched face.

    What no formula asks about is left out, so that far fewer throws need telling apart.
    """

    keep: int = 0
    summed: bool = True
    watched: tuple[int, ...] = ()

    def __call__(self, faces: Sequence[int]) -> int:
        kept = self.kept(faces)
        return sum(self._worth(face, n in kept) for n, face in enumerate(faces))

    def kept(self, faces: Sequence[int]) -> Sequence[int]:
        places = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        return places[: abs(self.keep) or None]

    def sum_in(self, reading: int) -> int:
        return int(reading // _BASE ** len(self.watched))

    def showing(self, face: int, reading: int) -> int:
        if face not in self.watched:
            return 0
        return int(reading // _BASE ** self.watched.index(face) % _BASE)

    def _worth(self, face: int, kept: bool) -> int:
        summed: int = face * _BASE ** len(self.watched) if kept and self.summed else 0
        return summed + (_BASE ** self.watched.index(face) if face in self.watched else 0)

    def ways(self, count: int, sides: int) -> Mapping[int, int]:
        if self.summed and 0 < abs(self.keep) < count:
            return self._ways_keeping(count, sides)
        one = Counter(self._worth(face, True) for face in faces_of(sides))
        ways = Counter({0: 1})
        for _ in range(count):
            before, ways = ways, Counter()
            for reading, so_far in before.items():
                for worth, faces in one.items():
                    ways[reading + worth] += so_far * faces
        return ways

    def _ways_keeping(self, count: int, sides: int) -> Mapping[int, int]:
        """Deals out the faces from the most wanted down, so the first dice dealt are the kept."""
        ways = Counter({(0, 0): 1})
        for face in sorted(faces_of(sides), reverse=self.keep > 0):
            before, ways = ways, Counter()
            if_kept, if_dropped = self._worth(face, True), self._worth(face, False)
            for (dealt, reading), so_far in before.items():
                for more in range(count - dealt + 1):
                    kept = max(0, min(more, abs(self.keep) - dealt))
                    worth = kept * if_kept + (more - kept) * if_dropped
                    ways[dealt + more, reading + worth] += so_far * comb(count - dealt, more)
        return {reading: n for (dealt, reading), n in ways.items() if dealt == count}

    def readings(self, count: int, sides: int) -> int:
        """No fewer than there are."""
        faces, kept = len(faces_of(sides)), min(count, abs(self.keep) or count)
        sums = kept * (faces - 1) + 1 if self.summed else 1
        return min(sums * comb(count + len(self.watched), count), comb(count + faces - 1, count))

    def steps(self, count: int, sides: int) -> int:
        """About how many `ways` takes."""
        each = count * count // 2 + count if self.keep and self.summed else count
        return each * len(faces_of(sides)) * self.readings(count, sides) if count > 1 else sides


class Thrown(NamedTuple):
    """One dice term of a formula, with its number of dice known."""

    place: int
    count: int  # type: ignore[assignment]
    sides: int
    read: Handful


def handfuls(
    formula: Node,
    counts: Sequence[int],
    asked: Sequence[Unknown] = (TOTAL,),
    *,
    lower_of_two: bool = False,
) -> tuple[Thrown, ...]:
    """`counts` has the number of dice of each term, and `asked` what will be read from them."""
    thrown = []
    for number, (dice, count) in enumerate(zip(dice_in(formula), counts, strict=True), 1):
        faces = {a.face for a in asked if isinstance(a, Count) and a.handful in (0, number)}
        count, keep = (2, -1) if count < 1 and lower_of_two else (max(0, count), dice.keep)
        read = Handful(keep, TOTAL in asked, tuple(sorted(faces)))
        thrown.append(Thrown(dice.place, count, dice.sides, read))
    return tuple(thrown)


def throws_in(thrown: Sequence[Thrown]) -> int:
    return prod(each.read.readings(each.count, each.sides) for each in thrown)


def steps_in(thrown: Sequence[Thrown]) -> int:
    return sum(each.read.steps(each.count, each.sides) for each in thrown)


def pool_of(thrown: Sequence[Thrown], names: Sequence[str] = ()) -> tuple[Group, ...]:
    named = zip(thrown, names or [""] * len(thrown), strict=True)
    return tuple(Group(t.count, t.sides, t.read, name) for t, name in named if t.count)


def terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """What a formula adds and takes away, each with its sign."""
    if isinstance(node, Operation) and node.operator in ("+", "-"):
        left, right = node.operands
        yield from terms(left, sign)
        yield from terms(right, sign if node.operator == "+" else -sign)
    else:
        yield sign, node


@dataclass(frozen=True, kw_only=True)
class FormulaRoll(Roll[Grade]):
    formula: Node
    """Nothing in it is unknown but its dice."""
    thrown: tuple[Thrown, ...]
    shows_total: bool = True

    @property
    def effort_of_a_throw(self) -> float:
        return 1 + size_of(self.formula) / 5 + sum(each.count for each in self.thrown) / 4

    @property
    def effort(self) -> float:
        return throws_in(self.thrown) * self.effort_of_a_throw / 2 + steps_in(self.thrown) / 20

    def total(self, readings: Sequence[int]) -> int | None:
        return self._sum(readings) if self.shows_total else None

    def marks(self, faces: Sequence[int]) -> Iterator[tuple[bool, bool]]:
        signs = {term.place: sign for sign, term in terms(self.formula) if isinstance(term, Dice)}
        remaining = iter(faces)
        for each in self.thrown:
            kept = each.read.kept([next(remaining) for _ in range(each.count)])
            yield from ((n in kept, signs.get(each.place) == -1) for n in range(each.count))

    def _paired(self, readings: Sequence[int]) -> list[tuple[Thrown, int]]:
        remaining = iter(readings)
        return [(each, next(remaining) if each.count else 0) for each in self.thrown]

    def _sum(self, readings: Sequence[int]) -> int:
        sums = {each.place: each.read.sum_in(read) for each, read in self._paired(readings)}
        return evaluate(self.formula, lambda dice: sums[dice.place])


@dataclass(frozen=True, kw_only=True)
class Amount(FormulaRoll[int]):
    def grade(self, readings: Sequence[int]) -> int:
        return self._sum(readings)


@dataclass(frozen=True, kw_only=True)
class OnTable(FormulaRoll[int]):
    """Grades as the index of a row."""

    lasts: tuple[int, ...]
    names: tuple[str, ...]

    def grade(self, readings: Sequence[int]) -> int:
        return row_at(self.lasts, self._sum(readings))

    def outcome(self, grade: int) -> str:
        return self.names[grade]


def row_at(lasts: Sequence[int], number: int) -> int:
    """A number past either end of a table reads the row at that end."""
    return min(bisect_left(lasts, number), len(lasts) - 1)


class Grading(NamedTuple):
    label: str
    when: Node
    needs: tuple[Unknown, ...]
    """What its effects must be told of the throw."""


class Graded(NamedTuple):
    outcome: int
    values: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Check(FormulaRoll[Graded]):
    """An action's own roll. With advantage or disadvantage, the pool is there twice."""

    gradings: tuple[Grading, ...]
    asked: tuple[Unknown, ...]
    advantage: int = 0
    keeps: str = "outcome"
    aim: str = ""

    @property
    def effort_of_a_throw(self) -> float:
        conditions = sum(size_of(each.when) for each in self.gradings)
        return super().effort_of_a_throw + (conditions + len(self.asked) * len(self.thrown)) / 3

    @property
    def effort(self) -> float:
        return super().effort + (throws_in(self.thrown) ** 2 if self.advantage else 0)

    def grade(self, readings: Sequence[int]) -> Graded:
        if not self.advantage:
            return self.graded(readings)
        return self._remembered(self._halves(readings)[self._kept(readings)])[1]

    def graded(self, readings: Sequence[int]) -> Graded:
        paired = self._paired(readings)
        seen = {
            asked: sum(
                each.read.showing(asked.face, reading)
                for number, (each, reading) in enumerate(paired, 1)
                if asked.handful in (0, number)
            )
            if isinstance(asked, Count)
            else self._sum(readings)
            for asked in self.asked
        }
        fits = (evaluate(grading.when, seen.__getitem__) for grading in self.gradings)
        index = next(index for index, fit in enumerate(fits) if fit)
        return Graded(index, tuple(seen[each] for each in self.gradings[index].needs))

    def total(self, readings: Sequence[int]) -> int | None:
        kept = self._halves(readings)[self._kept(readings)] if self.advantage else readings
        return super().total(kept)

    def marks(self, faces: Sequence[int]) -> Iterator[tuple[bool, bool]]:
        halves = self._halves(faces) if self.advantage else [tuple(faces)]
        used = self._kept(self.read(faces)) if self.advantage else 0
        for number, half in enumerate(halves):
            for kept, subtracted in super().marks(half):
                yield kept and number == used, subtracted

    def target(self) -> str:
        return self.aim

    def outcome(self, grade: Graded) -> str:
        label, _, needs = self.gradings[grade.outcome]
        details = ", ".join(map(_detail, needs, grade.values))
        return f"{label} ({details})" if label and details else label or details

    def _halves(self, both: Sequence[int]) -> list[tuple[int, ...]]:
        return [tuple(both[: len(both) // 2]), tuple(both[len(both) // 2 :])]

    def _kept(self, readings: Sequence[int]) -> int:
        first, second = (self._remembered(half)[0] for half in self._halves(readings))
        return int(second * self.advantage > first * self.advantage)

    @cached_property
    def _judged(self) -> dict[tuple[int, ...], tuple[int, Graded]]:
        """Two d100 make 10,000 pairs of only 100 throws."""
        return {}

    def _remembered(self, half: tuple[int, ...]) -> tuple[int, Graded]:
        """How good one of the two throws is, and its grade."""
        if half not in self._judged:
            grade, total = self.graded(half), self._sum(half)
            merit = {
                "outcome": -grade.outcome,
                "higher": total,
                "lower": -total,
                "outcome_then_lower": -grade.outcome * 4 * LARGEST - total,
            }[self.keeps]
            self._judged[half] = (merit, grade)
        return self._judged[half]


def _detail(asked: Unknown, value: int) -> str:
    if isinstance(asked, Count):
        return f"{counted(value, 'die', 'dice')} showing {asked.face}"
    return str(value)


def _is_plain(node: Node) -> bool:
    if isinstance(node, Operation):
        return node.operator in ("+", "-", "*") and all(map(_is_plain, node.operands))
    return isinstance(node, int | Dice)


def plain_roll(text: str, label: str = "Roll") -> Amount:
    """Dice as people type them, such as `2d6+1`, `4dF` or `2d20kh1`, for `Turn.roll` or any `Dice`.

    Raises `BadFormula` for anything but dice and whole numbers, added, taken away or
    multiplied. Its odds may be too slow to count: see `effort`.
    """
    example = "Dice are written like 2d6+1, 4dF, d100 or 2d20kh1."
    try:
        formula = parse_number(re.sub(r"(?i)(?<=[\d)]) *x *(?=[\d(])", "*", text))
    except BadFormula as problem:
        raise BadFormula(f"{problem.reason} {example}") from None
    parts, dice = list(terms(formula)), dice_in(formula)
    if not (dice and _is_plain(formula) and list(unknowns(formula)) == dice):
        raise BadFormula(example)
    counts = [evaluate(each.count, int) for each in dice]
    if not all(count > 0 for count in counts) or sum(counts) > MOST_DICE:
        raise BadFormula(f"Roll 1 to {MOST_DICE} dice at a time.")
    thrown = handfuls(formula, counts)
    bonus = sum(sign * term for sign, term in parts if isinstance(term, int))
    return Amount(
        label=label,
        pool=pool_of(thrown),
        modifiers=(Modifier("Modifier", bonus),) if bonus else (),
        open=True,
        formula=formula,
        thrown=thrown,
    )
