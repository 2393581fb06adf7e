"""Who is likely to break, and when."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from math import ceil
from typing import NamedTuple, Self

from campaign.serving.long_work import give_way
from campaign.visible.known import KnownState
from campaign.visible.planned_scenes import waiting_scenes
from mechanics.actions import Command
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
    """In points of percentage. It is 0 for an exact chance."""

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
    titles: list[str]
    commands: list[list[Command]]

    @classmethod
    def of(cls, known: KnownState) -> Self:
        """A scene in which nobody would do anything is left out."""
        scenes = [(scene.title, scene.commands(known.state)) for scene in waiting_scenes(known)]
        played = [(title, commands) for title, commands in scenes if commands]
        state = all_that_matters(known.state, [each for _, scene in played for each in scene])
        return cls(state, [title for title, _ in played], [each for _, each in played])

    def digest(self) -> str:
        state = (fingerprint(self.state), sorted(self.state.ruled_out))
        return sha256(repr((state, self.titles, self.commands)).encode()).hexdigest()[:32]

    def forecast(self) -> Forecast | None:
        if not self.commands:
            return None
        state, rules = self.state, self.state.ruleset
        found = forecast(state, self.commands, give_way)
        already = [
            f"{broken} That counts as {rules.breaking} already."
            for id in found
            if (broken := rules.still_broken(View(state, id)))
        ]
        return Forecast(
            rules.breaking,
            [*already, *_ASSUMED, *rules.assumptions],
            [state.characters[id].name for id in found],
            [
                (title, [Cell.of(chances[number]) for chances in found.values()])
                for number, title in enumerate(self.titles)
            ],
        )
