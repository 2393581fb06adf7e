"""What each small cache saves. The pages' own are in `pages.py`, as the column Unseen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import repeat
from typing import Any

from campaign import games
from campaign.text.searching import _Folding
from campaign.web.bonds.layout import _cost, arrange
from campaign.web.game_editor.wording import questions_of
from mechanics.custom import formulas, schema
from mechanics.custom.starters import STARTERS
from mechanics.formats import rules_file
from mechanics.rolls import AgainstDC, Group, _readings, tally


def run(folder: Path) -> None:
    game = STARTERS["madness"]
    threads = frozenset((node % 6, node) for node in range(6, 24))
    caches: dict[str, tuple[Any, ...]] = {
        "A rule set, from a game file": (
            games.built,
            rules_file.written(rules_file.Rules(game=game)),
        ),
        "An editor form's questions": (questions_of, schema.Action),
        "A formula": (formulas._parse, "max(1, 2d6 - 3)"),
        "A map of 24 people": (arrange, (True,) * 6 + (False,) * 18, threads, 5),
        "One of its threads": (_cost, 3, 1),
        "The grades of a d100": (tally, AgainstDC(label="", pool=(Group(1, 100),), dc=50)),
        "The readings of 6d6": (_readings, Group(6, 6, max)),
        "A letter, folded": (_Folding.__getitem__, ord("é")),
    }
    print("\n| Microseconds for | Worked out | Remembered |\n|---|--:|--:|")
    for name, (cached, *arguments) in caches.items():
        afresh, again = (_fastest(partial(f, *arguments)) for f in (cached.__wrapped__, cached))
        print(f"| {name} | {afresh:,.1f} | {again:,.1f} |")


def _fastest(call: Callable[[], object]) -> float:
    return min(repeat(call, number=10, repeat=5)) * 1e5
