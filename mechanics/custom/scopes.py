"""Checking one formula against the names that it may use where it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from mechanics.custom.bounds import Range, bounds
from mechanics.custom.dice import MOST_STEPS, MOST_THROWS, TOTAL, handfuls, steps_in, throws_in
from mechanics.custom.formulas import (
    MOST_DICE,
    BadFormula,
    Chosen,
    Count,
    Has,
    Name,
    Node,
    Unknown,
    dice_in,
    parse_condition,
    parse_number,
    unknowns,
)
from mechanics.custom.schema import Action, GameFile
from mechanics.rolls import faces_of
from mechanics.wording import counted, listed


def choose_among(keys: Sequence[str]) -> str:
    if not keys:
        return "There is none to choose yet."
    return f"Use {listed(keys, 'or')}." if len(keys) <= 12 else f"Use one such as {keys[0]}."


@dataclass(frozen=True)
class Scope:
    """Its methods raise `BadFormula`."""

    game: GameFile
    ranges: Mapping[str, Range]
    action: Action | None = None
    roll: Node | None = None
    """The action's, once it has been rolled."""

    def knowing(self, **ranges: Range) -> Self:
        return replace(self, ranges={**self.ranges, **ranges})

    def number(self, text: str) -> Node:
        """One with no dice."""
        return self._without_dice(parse_number(text))

    def condition(self, text: str) -> Node:
        return self._without_dice(parse_condition(text))

    def dice(self, text: str) -> Node:
        """A number that may have dice."""
        formula = self.named(parse_number(text))
        self.countable(formula)
        return formula

    def named(self, formula: Node) -> Node:
        for unknown in unknowns(formula):
            self._check(unknown)
        return formula

    def countable(
        self,
        formula: Node,
        asked: Sequence[Unknown] = (TOTAL,),
        *,
        twice: bool = False,
        lower_of_two: bool = False,
    ) -> None:
        """At its largest, one roll must be quick to count, since every form of it does that."""
        least = 2 if lower_of_two else 0
        ends = [bounds(dice.count, self.ranges) for dice in dice_in(formula)]
        counts = [max(high, least if low < 1 else 0) for low, high in ends]
        if (most := sum(counts) * (1 + twice)) > MOST_DICE:
            raise BadFormula(f"This could roll {most:,} dice, and {MOST_DICE} is the most.")
        thrown = handfuls(formula, counts, asked)
        if throws_in(thrown) ** (1 + twice) > MOST_THROWS or steps_in(thrown) > MOST_STEPS:
            raise BadFormula("These dice can fall in too many ways to count. Use fewer or smaller.")

    def _without_dice(self, formula: Node) -> Node:
        if dice_in(formula):
            raise BadFormula("No dice are rolled here. Put them in an action's roll or an amount.")
        return self.named(formula)

    def _check(self, unknown: Unknown) -> None:
        match unknown:
            case Name(key) if key not in self.ranges:
                self._refuse_name(key)
            case Has(key) if key not in (keys := [each.key for each in self.game.disorders]):
                raise BadFormula(f"There is no disorder called “{key}”. {choose_among(keys)}")
            case Chosen():
                self._check_choice(unknown)
            case Count():
                self._check_count(unknown)

    def _refuse_name(self, key: str) -> None:
        if key == TOTAL.key:
            raise BadFormula("“total” is known only to an action that has a roll, after that roll.")
        if self.action and self.action.input(key):
            raise BadFormula(f"“{key}” is no number, unless each of its choices counts as one.")
        if any(score.key == key for score in self.game.scores):
            raise BadFormula(f"“{key}” is itself worked out, so it cannot be used here.")
        raise BadFormula(f"There is no score called “{key}”. {choose_among(list(self.ranges))}")

    def _check_choice(self, chosen: Chosen) -> None:
        asked = self.action.input(chosen.key) if self.action else None
        if asked is None or not (keys := asked.answers):
            raise BadFormula(f"“{chosen.key}” is no choice that is asked for here.")
        if chosen.option not in keys:
            raise BadFormula(f"“{chosen.option}” is none of its choices. {choose_among(keys)}")

    def _check_count(self, count: Count) -> None:
        dice = dice_in(self.roll) if self.roll else []
        if not dice:
            raise BadFormula("“count” is known only to an action that rolls dice, after that roll.")
        if count.handful > len(dice):
            raise BadFormula(f"The roll has only {counted(len(dice), 'handful')} of dice.")
        among = [dice[count.handful - 1]] if count.handful else dice
        if not any(count.face in faces_of(each.sides) for each in among):
            raise BadFormula(f"None of those dice can show {count.face}.")
