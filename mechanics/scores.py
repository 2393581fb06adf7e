"""Scores in games where changing a maximum leaves the points lost as they were."""

from typing import NamedTuple


class Worn(NamedTuple):
    """A score, with the lost points that its present maximum is too low to show.

    Remembering those means that lowering a maximum and raising it again heals nothing.
    """

    score: int
    beyond: int = 0

    def rescaled(self, old_maximum: int, new_maximum: int) -> "Worn":
        change = new_maximum - old_maximum
        if change >= 0:
            return Worn(self.score + max(0, change - self.beyond), max(0, self.beyond - change))
        return Worn(max(0, self.score + change), self.beyond + max(0, -change - self.score))

    def healed(self, points: int, maximum: int) -> "Worn":
        score = min(maximum, self.score + points)
        spare = self.score + points - score
        return Worn(score, max(0, self.beyond - spare))
