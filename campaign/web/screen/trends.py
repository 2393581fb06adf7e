"""The GM screen's small charts: one for each score that has lately moved, on a scale of its own."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from campaign.models import ChartPoint
from campaign.visible.known import KnownState

RECENT_POINTS = 60
"""The most points of the whole party."""
MOST_STEPS = 8


class Trend(NamedTuple):
    label: str
    earlier: tuple[float, ...]
    """Where it began, and if it is back there, how far it went."""
    now: float
    points: str
    """The line's points in a square of 100, whose top is the highest value."""
    end: int
    """The height of the last."""


def trends(known: KnownState) -> dict[str, tuple[Trend, ...]]:
    known.viewer.require_gm()
    points = ChartPoint.objects.filter(campaign=known.viewer.campaign.id).order_by("-seq")
    recent = list(points.values_list("character", "bond", "scores")[:RECENT_POINTS])
    earlier: dict[tuple[str, str], list[float]] = defaultdict(list)
    for character_id, bond_id, scores in reversed(recent):
        if bond_id is None:
            id = str(character_id)
            for label, value in scores:
                earlier[id, label].append(value)
    return {
        view.character.id: tuple(
            _trend(label, values)
            for label, now in view.ruleset.scores(view)
            if (values := _changes([*earlier[view.character.id, label], now]))[1:]
        )
        for view in known.characters
    }


def _changes(values: Sequence[float]) -> list[float]:
    return [value for value, _ in groupby(values)][-MOST_STEPS - 1 :]


def _trend(label: str, values: Sequence[float]) -> Trend:
    low, high = min(values), max(values)
    heights = [round(100 * (high - value) / (high - low)) for value in values]
    points = (f"{100 * place // (len(values) - 1)},{y}" for place, y in enumerate(heights))
    first, now = values[0], values[-1]
    earlier = (first, max(values, key=lambda each: abs(each - now))) if first == now else (first,)
    return Trend(label, earlier, now, " ".join(points), heights[-1])
