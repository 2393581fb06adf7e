"""The WIL save, and the roll for a disorder's tier."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from mechanics.rolls import AgainstDC, Group, Modifier, Roll, tally
from mechanics.rulesets.highwayman import tables
from mechanics.rulesets.highwayman.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Save(AgainstDC):
    """A natural 1 fails and a natural 20 succeeds, whatever the DC."""

    def grade(self, readings: Sequence[int]) -> bool:
        natural = readings[0]
        return natural == 20 or (natural != 1 and super().grade(readings))

    @property
    def chance(self) -> Fraction:
        ways = tally(self)
        return Fraction(ways[True], sum(ways.values()))


def wil_save(sheet: Sheet, dc: int, *bonuses: Modifier, label: str = "WIL save") -> Save:
    modifiers = (Modifier("WIL", sheet.will_save), *bonuses)
    return Save(label=label, pool=(Group(1, 20),), modifiers=modifiers, dc=dc)


@dataclass(frozen=True, kw_only=True)
class TierRoll(Roll[str]):
    label: str = "Tier of disorder"
    pool: tuple[Group, ...] = (Group(1, 10),)

    def grade(self, readings: Sequence[int]) -> str:
        total = self.total(readings) or 0
        return [key for key, tier in tables.TIERS.items() if tier.least <= total][-1]

    def outcome(self, grade: str) -> str:
        return tables.TIERS[grade].name
