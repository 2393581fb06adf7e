"""Reading a table that a GM has pasted from their book or spreadsheet, one entry a line."""

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from typing import Any

from campaign.games.row_keys import keys_in_use, new_key
from mechanics.errors import Refused
from mechanics.fields import Choice, Field, Number, Text
from mechanics.pasted import BETWEEN_CELLS, Entry, entries_in, name_and_effect
from mechanics.tables import HIDDEN, GameTable
from mechanics.view import AnyView

MOST_LINES = 300


def pasted_columns(table: GameTable[Any]) -> dict[str, Field]:
    """The name comes first, even where it only says which row is meant."""
    return {"name": Text("Name"), **table.columns}


def cells_of(table: GameTable[Any], row: object) -> dict[str, Any]:
    return {name: getattr(row, name) for name in table.columns}


def read(view: AnyView, table: GameTable[Any], text: str) -> dict[str, dict[str, Any]]:
    """Each pasted row's cells, by key. A line with a present row's name changes that row."""
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise Refused(f"Paste {MOST_LINES} lines at most.", "lines")
    present, taken = view.every_row(table), keys_in_use(view)
    by_name = {row.name.casefold(): key for key, row in present.items() if key not in table.fixed}
    rows: dict[str, dict[str, Any]] = {}
    entries = entries_in(lines)
    if entries and _is_header(table, entries[0]):
        del entries[0]
    for entry in entries:
        try:
            given = _cells(view, table, _parts(view, table, entry, by_name))
            key = by_name.get(given["name"].casefold()) or _added(table, given["name"], taken)
            if key in rows:
                raise Refused(f"“{given['name']}” is in the list twice.")
        except Refused as refusal:
            raise Refused(f"Line {entry.line}: {refusal.reason}", "lines") from None
        by_name[given["name"].casefold()] = key
        taken.add(key)
        usual = cells_of(table, present.get(key, table.new))
        rows[key] = {name: given.get(name, value) for name, value in usual.items()}
    return rows


def hiding_the_rest(
    view: AnyView, table: GameTable[Any], rows: Mapping[str, dict[str, Any]]
) -> dict[str, dict[str, Any]]:
    others = {key: row for key, row in view.rows(table).items() if key not in table.fixed}
    return {key: {**cells_of(table, row), HIDDEN: True} for key, row in others.items()} | {**rows}


def _added(table: GameTable[Any], name: str, taken: Container[str]) -> str:
    if table.new is None:
        raise Refused(f"There is no row called “{name}”, and this table takes no new ones.")
    return new_key(name, taken)


def _cells(view: AnyView, table: GameTable[Any], parts: Sequence[str]) -> dict[str, Any]:
    columns = pasted_columns(table)
    if len(parts) > len(columns):
        raise Refused(f"It has {len(parts)} cells, and the table has {len(columns)} columns.")
    if not parts[0]:
        raise Refused("It needs a name.")
    cells = zip(columns.items(), parts, strict=False)
    return {
        name: field.clean(_value(view, field, part), view) for (name, field), part in cells if part
    }


def _is_header(table: GameTable[Any], entry: Entry) -> bool:
    """Its first cell can be anything, such as "Threat" or "Level"."""
    labels = {field.label.casefold() for field in pasted_columns(table).values()}
    return any(cell.casefold() in labels for cell in _split(entry.whole)[1:])


def _parts(
    view: AnyView, table: GameTable[Any], entry: Entry, names: Container[str]
) -> Sequence[str]:
    if entry.whole.casefold() in names:
        return [entry.whole]
    first, *others = _split(entry.whole)
    if first.isdecimal() and others and _suits_second_column(view, table, others[0]):
        rows = view.every_row(table).values()  # "1" means the row "Level 1".
        return [next((r.name for r in rows if r.name.split()[1:] == [first]), first), *others]
    if BETWEEN_CELLS.search(entry.text) or "effect" not in table.columns:
        return _split(entry.text)
    cells = dict(zip(("name", "effect"), name_and_effect(entry.text), strict=True))
    return [cells.get(column, "") for column in pasted_columns(table)]


def _split(line: str) -> list[str]:
    return [cell.strip() for cell in BETWEEN_CELLS.split(line)]


def _suits_second_column(view: AnyView, table: GameTable[Any], cell: str) -> bool:
    """Then a number in the first cell is the row's name, and does not count the lines."""
    for field in list(pasted_columns(table).values())[1:2]:
        with suppress(Refused):
            field.clean(_value(view, field, cell), view)
            return isinstance(field, Choice | Number)
    return False


def _value(view: AnyView, field: Field, text: str) -> object:
    if isinstance(field, Choice):
        wanted = text.casefold()
        found = (i.value for i in field.offered(view) if wanted in (i.label.casefold(), i.value))
        return next(found, text)
    if isinstance(field, Number) and (digits := re.fullmatch(r"(?:DC )?([+-]?\d{1,9})", text)):
        return int(digits[1])
    return text
