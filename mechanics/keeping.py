"""How an action declares that what a GM writes into it can be kept as a row of a table."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from mechanics.handed import HandedView
from mechanics.tables import Cells, GameTable


@dataclass(frozen=True)
class Keeping:
    table: GameTable[Any]
    """One that takes new rows."""
    cells: Callable[[HandedView, Any], Cells]
    """The row that these inputs describe. What it leaves out is as in the table's `new`."""
    _: KW_ONLY
    shown_with: tuple[str, tuple[Any, ...]] | None = None
    """The input that picks a row, and its values for “Something else”, which forms put first."""
    asks_name: bool = False
    """No input is a name, so forms ask for one. The name in `cells` is then only a fallback."""
    when: Callable[[HandedView, Mapping[str, Any]], bool] | None = None
    """Forms offer it only if this holds, of the inputs that were settled before they opened."""
