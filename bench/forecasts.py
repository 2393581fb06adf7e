"""Forecasts for six different characters, in each game, with no database.

The baseline rolls each scene once for each of the six, as they start. Times are processor time.
"""

from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import Any

from mechanics.actions import Command
from mechanics.analysis.forecast import Chance, forecast
from mechanics.analysis.transitions import play_scene
from mechanics.creation import Newcomer
from mechanics.engine.creation import create
from mechanics.engine.dice import RolledDice, TypedDice
from mechanics.engine.performing import scratch_log
from mechanics.registry import RULESETS
from mechanics.state import GM, State

REPEATS = 3

Sheet = Callable[[int], dict[str, Any]]
Scenes = list[tuple[str, dict[str, Any]]]

# Sturdy characters and mild scenes, since a character who has broken costs nothing more.
PLANS: dict[str, tuple[Sheet, Scenes]] = {
    "bright-future": (
        lambda n: {"level": 12 + n, "cha": 14 + n, "wis": 20 - n, "int": 16 + n % 3},
        [
            ("threat", {"aspect": aspect, "level": level})
            for level in "123"
            for aspect in ("detachment", "trauma", "unnatural")
        ],
    ),
    "buried-secrets": (
        lambda n: {"resolve": 2 + n % 3, "insight": 3 + n % 2},
        [("resist", {"attribute": attribute}) for attribute in ("resolve", "insight")],
    ),
    "willpower": (lambda n: {"will": 11 + n}, [("check", {"steps": steps}) for steps in (0, 1, 2)]),
    "highwayman": (
        lambda n: {"will_save": 15 + n},
        [("combat", {"enemy_dead": 1}), ("revival", {})],
    ),
    "strands": (
        lambda n: {"might": 3 + n, "will": 8 - n},
        [("hit", {"track": track, "stress": 2}) for track in ("health", "composure")],
    ),
    "agents": (
        lambda n: {"pow": 13 + n},
        [
            ("sanity", {"source": source, "loss": loss})
            for loss in ("0/1", "0/1d4", "1/1d6")
            for source in ("violence", "helplessness", "unnatural")
        ],
    ),
    "investigators": (
        lambda n: {"pow": 65 + 5 * n, "int": 80 - 5 * n},
        [("sanity", {"loss": loss}) for loss in ("0/1", "0/1d3", "0/1d4", "1/1d6")],
    ),
}


def run(folder: Path) -> None:
    print("\n| Forecast for six | Scenes | ms | × baseline | Exact |")
    print("|---|--:|--:|--:|---|")
    print(_row(*planned("bright-future", 10)))
    for key in PLANS:
        print(_row(*planned(key, 30)))


def planned(key: str, length: int) -> tuple[State, list[list[Command]]]:
    sheet, scenes = PLANS[key]
    log = scratch_log(RULESETS[key].begin(), GM, TypedDice())
    party = [create(log, Newcomer(name=f"Hero {n}", sheet=sheet(n))) for n in range(6)]
    plan = islice(cycle(scenes), length)
    return log.state, [[Command(action, id, inputs) for id in party] for action, inputs in plan]


def _row(state: State, scenes: list[list[Command]]) -> str:
    took, baseline = _ms(lambda: forecast(state, scenes)), _ms(lambda: _play_once(state, scenes))
    times = f"{took:,.0f} | {took / baseline:.0f}"
    exact = _exactness(list(forecast(state, scenes).values()))
    return f"| {state.ruleset.name} | {len(scenes)} | {times} | {exact} |"


def _exactness(party: list[list[Chance]]) -> str:
    if widest := max(chance.margin for chances in party for chance in chances):
        exact = min(sum(not chance.margin for chance in chances) for chances in party)
        return f"To scene {exact}, then within {widest * 100:.1f} points"
    return "Yes"


def _play_once(state: State, scenes: list[list[Command]]) -> None:
    dice = RolledDice(Random(0))
    for scene in scenes:
        for command in scene:
            play_scene(scratch_log(state, GM, dice), command)


def _ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = process_time()
        work()
        times.append(process_time() - start)
    return median(times) * 1000
