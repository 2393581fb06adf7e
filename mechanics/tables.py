"""A game's tables, whose rows a GM's house rules can change, add to and hide.

    LEVELS = GameTable("levels", "Levels", {"mild": Level("Mild", 8)}, {"name": NAME, "dc": DC})

Rules read one through their view, with `view.rows(LEVELS)` or `view.row(LEVELS, key)`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from mechanics.drawing import Grid
from mechanics.fields import NAME_LIMIT, Field, Item, Text
from mechanics.handed import HandedView

HIDDEN = "hidden"
"""Stands among a house rule's cells, so no column can have this name."""
SECRET = "secret"
"""Likewise. It marks an added row that only the GM reads."""
OWN = "own_"
"""Begins the key of each row that a GM adds, and of none that a release does."""

NAME = Text("Name", NAME_LIMIT, needed=True)
EFFECT = Text("Effect", 500)

Cells = Mapping[str, Any]


class _NamedTuple(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def _replace(self) -> Callable[..., Any]: ...


Row = TypeVar("Row", bound=_NamedTuple)
Shown = Mapping[str, Callable[[Row], object]]


class InForce(NamedTuple):
    """A table with a campaign's house rules applied."""

    every: Mapping[str, Any]
    offered: Mapping[str, Any]
    """The rows without the hidden rows."""
    secret: Set[str]
    """The keys of those that only the GM reads."""


@dataclass(frozen=True, eq=False)
class GameTable(Generic[Row]):
    """House rules store its key and those of its rows and columns, so a release keeps them."""

    key: str
    label: str
    released: Mapping[str, Row]
    """Named tuples with a `name`."""
    columns: Mapping[str, Field]
    """The attributes of a row that a GM can change."""
    _: KW_ONLY
    new: Row | None = None
    """What an added row starts from. Without it the rules need just these rows, and none hides."""
    most_added: int = 200
    takes_secrets: bool = False
    """An added row can be kept from the players, since none of them has to choose it."""
    fixed: Sequence[str] = ()
    """Rows that are no entries, such as “One of your own”. House rules leave them alone."""

    def with_house_rules(self, changes: Mapping[str, Cells]) -> InForce:
        every = dict(self.released)
        for key, cells in changes.items():
            if row := every.get(key) or self._added(key):
                known = {name: value for name, value in cells.items() if name in self.columns}
                every[key] = row._replace(**known)
        in_order = sorted(every, key=lambda key: key in self.fixed)
        return InForce(
            {key: every[key] for key in in_order},
            {key: every[key] for key in in_order if not changes.get(key, {}).get(HIDDEN)},
            {key for key, cells in changes.items() if cells.get(SECRET)},
        )

    def _added(self, key: str) -> Any:
        return self.new._replace(key=key) if self.new and hasattr(self.new, "key") else self.new

    def may_be_empty(self, column: str) -> bool:
        return any(getattr(row, column) is None for row in self.released.values())

    def items(self, view: HandedView) -> list[Item]:
        """The items of a `Choice` among the rows."""
        return [Item(key, row.name) for key, row in view.rows(self).items()]

    def every_item(self, view: HandedView) -> list[Item]:
        """Items for another table's column, whose rows still work when one of these is hidden."""
        return [Item(key, row.name) for key, row in view.every_row(self).items()]

    def grid(self, view: HandedView, shown: Shown[Row] | None = None) -> Grid:
        """The table for the rules page: its columns, or else those in `shown`."""
        shown = shown or {}
        left_out = {*self.fixed, *view.state.ruled_out}
        rows = {key: row for key, row in view.rows(self).items() if key not in left_out}
        headers = tuple(shown) or tuple(field.label for field in self.columns.values())
        cells = tuple(
            tuple(str(cell(row)) for cell in shown.values()) or self.cells(view, row)
            for row in rows.values()
        )
        return Grid(self.label, headers, cells, table=self.key, keys=tuple(rows))

    def cells(self, view: HandedView, row: Row) -> tuple[str, ...]:
        values = ((field, getattr(row, name)) for name, field in self.columns.items())
        return tuple(
            value if isinstance(field, Text) else field.display(value, view)
            for field, value in values
        )
