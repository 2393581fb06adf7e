"""Where each node of the map goes. It is given no names and no ids, only what is joined to what.

Nodes take cells of a honeycomb, so no two labels can overlap. They then trade cells, by a fixed
sequence of chances, until the threads are short and the characters are in the middle.
"""

from functools import lru_cache
from math import ceil, exp, gcd, hypot
from random import Random
from typing import NamedTuple

_SEED = 7
_TRADES = 12_000
_CELLS_FOR_EACH = 1.35
_HOT, _COLD = 2.0, 0.03
_ROW = 0.87
"""The height of a honeycomb's row, in cells."""


class Cell(NamedTuple):
    across: int
    """The distance in half cells, since every other row is set in by one."""
    down: int


@lru_cache(256)  # Stepping through the game sessions asks for the same one each time.
def arrange(
    central: tuple[bool, ...], threads: frozenset[tuple[int, int]], columns: int
) -> tuple[Cell, ...]:
    """A cell for each node. `threads` joins nodes by their places in `central`."""
    cells = _honeycomb(len(central), columns)
    middle = Cell(columns - 1, cells[-1].down)
    outness = {c: hypot((c.across - middle.across) / 2, c.down - middle.down / 2) for c in cells}
    cells.sort(key=outness.__getitem__)
    # Places past the last node hold the empty cells.
    pulls = [0.7 if each else 0.15 for each in central] + [0] * (len(cells) - len(central))
    joined: list[list[int]] = [[] for _ in cells]
    for one, other in sorted(threads):
        joined[one].append(other)
        joined[other].append(one)

    def strain(node: int) -> float:
        at = cells[node]
        threads = (
            _cost(at.across - cells[n].across, at.down - cells[n].down) for n in joined[node]
        )
        return pulls[node] * outness[at] + sum(threads)

    chance = Random(_SEED)
    for trade in range(_TRADES):
        one, other = chance.randrange(len(central)), chance.randrange(len(cells))
        before = strain(one) + strain(other)
        cells[one], cells[other] = cells[other], cells[one]
        worse_by = strain(one) + strain(other) - before
        heat = _HOT * (_COLD / _HOT) ** (trade / _TRADES)
        if worse_by > 0 and chance.random() > exp(-worse_by / heat):
            cells[one], cells[other] = cells[other], cells[one]
    return tuple(cells[: len(central)])


def _honeycomb(nodes: int, columns: int) -> list[Cell]:
    rows = max(2, ceil(nodes * _CELLS_FOR_EACH / (columns - 0.5)))
    return [
        Cell(across, down) for down in range(rows) for across in range(down % 2, 2 * columns - 1, 2)
    ]


@lru_cache(4096)
def _cost(across: int, down: int) -> float:
    """A thread's length, and more if it would run behind another cell."""
    behind = max(0, gcd((across - down) // 2, down) - 1)
    return hypot(across / 2, down * _ROW) ** 2 + 4 * behind
