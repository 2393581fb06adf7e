"""Each character's chance of having broken by each scene of a plan.

Scenes are counted exactly, through the real rules, for as long as the budget allows. Any that are
left are played many times over with seeded dice, from where the count stopped.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate, islice
from math import prod, sqrt
from random import Random
from typing import NamedTuple

from mechanics.actions import Command
from mechanics.analysis.budget import Budget, TooManyOutcomes
from mechanics.analysis.transitions import BROKEN, START, Spread, Transitions, one_of
from mechanics.engine.performing import prose_in
from mechanics.state import State
from mechanics.view import View

RUNS_EACH = 2500
FEWEST_RUNS, MOST_RUNS = 6 * RUNS_EACH, 24 * RUNS_EACH
"""The number of simulations for a whole party."""
MOST_PLAYS = 5000
WIDEST_MARGIN = 0.045
"""Rounding an estimate to a whole point can add half a point, which makes five."""
_IN_RESERVE = 3
"""Times the budget, for further plays while a margin is wider than that."""
_PLAYS_AT_A_TIME = 25
_DEVIATIONS = Fraction(27, 10)
"""An estimate is within its margin at least 99 times in 100."""


class Chance(NamedTuple):
    value: Fraction
    margin: float = 0
    """How far the truth may lie to either side. It is 0 for an exact chance."""


class _Step(NamedTuple):
    scene: int
    part: str | None
    """See `Game.part_touched`."""


def forecast(
    state: State, scenes: Sequence[Sequence[Command]], pause: Callable[[], None] = lambda: None
) -> dict[str, list[Chance]]:
    """The chances of everyone in a scene. Each scene has a command for each character in it."""
    planned = [{each.character: each for each in scene} for scene in scenes]
    ids = [id for id in state.characters if any(id in scene for scene in planned)]
    each = min(max(FEWEST_RUNS, RUNS_EACH * len(ids)), MOST_RUNS) / max(1, len(ids))
    return {
        id: forecast_for(
            state,
            id,
            [scene.get(id) for scene in planned],
            Budget(each, pause),
            reserve=_IN_RESERVE * each,
        )
        for id in ids
    }


def forecast_for(
    state: State,
    character_id: str,
    scenes: Sequence[Command | None],
    budget: Budget,
    seed: int = 0,
    reserve: float = 0,
) -> list[Chance]:
    """One chance for each scene. `None` stands for a scene that leaves the character out."""
    if state.ruleset.still_broken(View(state, character_id)):
        return [Chance(Fraction(1))] * len(scenes)
    commands = [each for each in scenes if each]
    chances = _chances(all_that_matters(state, commands), commands, budget, Random(seed), reserve)
    return [chances[played] for played in accumulate(int(bool(each)) for each in scenes)]


def all_that_matters(state: State, commands: Sequence[Command]) -> State:
    """Their characters, and any whom they name, such as a helper, who stays as they are now."""
    inputs = (value for each in commands for value in (each.character, *each.inputs.values()))
    named = {value for value in inputs if isinstance(value, str)}
    characters = {id: each for id, each in state.characters.items() if id in named}
    table = state.table.but(progress_clocks=(), reminders=())
    return replace(state, table=table, characters=characters)


def _chances(
    state: State, commands: list[Command], budget: Budget, random: Random, reserve: float
) -> list[Chance]:
    """One character's chances at the start, and after each command."""
    # The count earns its runs scene by scene, so one that cannot finish leaves most for the plays.
    budget.runs, earned, kept = (budget.runs * share for share in (0.2, 0.6, 0.2))
    steps = _steps(state, commands)
    transitions = Transitions(state, commands, budget)
    spreads = {step.part: Spread({START: 1}, 1) for step in steps}
    chances = [Chance(Fraction(0))]
    with suppress(TooManyOutcomes):
        for scene, part in steps:
            budget.runs += earned / len(steps)
            if chances[-1].value < 1:
                spreads[part] = transitions.count(spreads[part], scene)
            chances.append(Chance(Fraction(1 - prod(each.unbroken for each in spreads.values()))))
    if uncounted := steps[len(chances) - 1 :]:
        budget.runs += kept + earned * (len(uncounted) - 1) / len(steps)
        plays = partial(_plays, transitions, spreads, uncounted, random)
        estimates = partial(_estimates, chances[-1].value, steps=len(uncounted))
        ends = Counter(islice(plays(), MOST_PLAYS))
        budget.runs += reserve
        further = plays()
        while reserve and max(each.margin for each in estimates(ends)) > WIDEST_MARGIN:
            if not (more := list(islice(further, _PLAYS_AT_A_TIME))):
                break
            ends.update(more)
        chances += estimates(ends)
    return chances


def _steps(state: State, commands: Sequence[Command]) -> list[_Step]:
    """Scenes that differ only in their words count as the first of them."""
    rules = state.ruleset
    gists = []
    for each in commands:
        prose = prose_in(rules.actions[each.action]) if each.action in rules.actions else ()
        gists.append((each.action, {k: v for k, v in each.inputs.items() if k not in prose}))
    parts = [rules.part_touched(View(state, each.character), each) for each in commands]
    return [
        _Step(gists.index(gist), None if None in parts else part)
        for gist, part in zip(gists, parts, strict=True)
    ]


def _plays(
    transitions: Transitions, spreads: dict[str | None, Spread], steps: list[_Step], random: Random
) -> Iterator[int]:
    """How many steps each play of an unbroken character gets through, while runs last."""
    starts = {part: spread.without_breaks() for part, spread in spreads.items()}
    with suppress(TooManyOutcomes):
        while True:
            transitions.budget.exert(len(starts))
            states = {part: one_of(start, random) for part, start in starts.items()}
            survived = 0
            for scene, part in steps:
                states[part] = transitions.draw(states[part], scene, random)
                if states[part] == BROKEN:
                    break
                survived += 1
            yield survived


def _estimates(so_far: Fraction, ends: Counter[int], steps: int) -> Iterator[Chance]:
    """Agresti and Coull's interval, whose imagined plays keep it true of rare things too."""
    imagined = _DEVIATIONS**2
    plays = ends.total() + imagined
    for breaks in accumulate(ends[step] for step in range(steps)):
        share = (breaks + imagined / 2) / plays
        margin = sqrt(imagined * share * (1 - share) / plays)
        yield Chance(so_far + (1 - so_far) * share, (1 - so_far) * margin)
