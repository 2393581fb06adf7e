"""The game's tests on a d100."""

from collections.abc import Sequence
from dataclasses import dataclass

from mechanics.common.percentile import D100
from mechanics.rolls import Group
from mechanics.rulesets.investigators import tables
from mechanics.rulesets.investigators.sheet import Turn

SUCCESS, FAILURE, FUMBLE = "success", "failure", "fumble"


@dataclass(frozen=True, kw_only=True)
class Test(D100):
    def grade(self, readings: Sequence[int]) -> str:
        face = self.face(readings)
        if face <= max(1, min(self.under, 99)):
            return SUCCESS
        return FUMBLE if face >= self.fumbles_from else FAILURE

    def face(self, readings: Sequence[int]) -> int:
        return readings[0]

    def total(self, readings: Sequence[int]) -> int:
        return self.face(readings)

    @property
    def fumbles_from(self) -> int:
        return tables.FUMBLE_FROM if self.under < tables.SKILLED else 100


@dataclass(frozen=True, kw_only=True)
class CareTest(Test):
    @property
    def fumbles_from(self) -> int:
        return tables.FUMBLE_FROM


@dataclass(frozen=True, kw_only=True)
class FavouredTest(Test):
    """The d10 is a second tens digit for the same units, and the lower reading stands."""

    pool: tuple[Group, ...] = (Group(1, 100), Group(1, 10, name="Second tens"))

    def face(self, readings: Sequence[int]) -> int:
        first, tens = readings
        return min(first, with_tens(first, tens))


def with_tens(face: int, tens: int) -> int:
    """The d100's face, with a d10 in place of its tens digit."""
    return tens % 10 * 10 + face % 10 or 100


def take(turn: Turn, test: Test) -> str:
    """Roll the test that gives the action its result."""
    result = turn.roll(test)
    turn.conclude(result)
    return result
