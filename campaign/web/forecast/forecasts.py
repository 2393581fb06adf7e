"""Who is likely to break, and when."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import accumulate
from math import ceil
from typing import NamedTuple, Self

from campaign.serving.long_work import give_way
from campaign.web.forecast.steps import Ordeal, Step
from mechanics.analysis.forecast import Chance, all_that_matters, forecast
from mechanics.analysis.odds import fingerprint
from mechanics.state import State
from mechanics.view import View

_ASSUMED = (
    "The scenes come in this order, starting from how everyone stands now.",
    "Nobody recovers, and no game time passes, unless a scene does it.",
)


class Cell(NamedTuple):
    chance: Fraction
    margin: int
    """The margin in percentage points. It is 0 for an exact chance."""

    @classmethod
    def of(cls, chance: Chance) -> Self:
        if not chance.margin:
            return cls(chance.value, 0)
        # An estimate never reads as a certainty, and its margin covers its rounding too.
        shown = Fraction(min(max(round(chance.value * 100), 1), 99), 100)
        return cls(shown, ceil(100 * (chance.margin + abs(shown - chance.value))))


@dataclass(frozen=True)
class Forecast:
    breaking: str
    assumptions: Sequence[str]
    names: Sequence[str]
    by_scene: Sequence[tuple[str, Sequence[Cell]]]

    @property
    def is_exact(self) -> bool:
        return not any(cell.margin for _, cells in self.by_scene for cell in cells)


@dataclass(frozen=True)
class ComingScenes:
    """All that a forecast depends on."""

    state: State
    steps: list[Step]
    endings: list[tuple[str, int]]
    """Each scene's title, and how many steps have been taken by its end."""
    assumptions: list[str]

    @classmethod
    def of(cls, state: State, scenes: Sequence[Ordeal]) -> Self:
        steps = [step for scene in scenes for step in scene.steps]
        taken = accumulate(len(scene.steps) for scene in scenes)
        return cls(
            all_that_matters(state, [command for step in steps for command in step]),
            steps,
            [(scene.title, count) for scene, count in zip(scenes, taken, strict=True)],
            list(dict.fromkeys(each for scene in scenes for each in scene.assumptions)),
        )

    def digest(self) -> str:
        state = (fingerprint(self.state), sorted(self.state.ruled_out))
        return sha256(
            repr((state, self.endings, self.steps, self.assumptions)).encode()
        ).hexdigest()[:32]

    def forecast(self) -> Forecast | None:
        if not self.steps:
            return None
        state, rules = self.state, self.state.ruleset
        found = forecast(state, self.steps, give_way)
        already = [
            f"{broken} That counts as {rules.breaking} already."
            for id in found
            if (broken := rules.still_broken(View(state, id)))
        ]
        return Forecast(
            rules.breaking,
            [*already, *_ASSUMED, *self.assumptions, *rules.assumptions],
            [state.characters[id].name for id in found],
            [
                (title, [Cell.of(chances[taken - 1]) for chances in found.values()])
                for title, taken in self.endings
                if taken
            ],
        )
