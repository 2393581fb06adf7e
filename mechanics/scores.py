"""For games where changing a maximum leaves the points lost as they were."""

from typing import NamedTuple


class Worn(NamedTuple):
    """A score, with the lost points that its present maximum is too low to show.

    Remembering those means that lowering a maximum and raising it again heals nothing.
    """

    score: int
    beyond: int = 0

    def rescaled(self, old_maximum: int, new_maximum: int) -> "Worn":
        left = self.score - self.beyond + new_maximum - old_maximum
        return Worn(max(left, 0), max(-left, 0))
