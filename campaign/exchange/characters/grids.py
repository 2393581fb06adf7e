"""Finding the characters in CSV text, which has one in each row or one in each column."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from campaign.exchange.characters.cells import is_blank, plain
from campaign.exchange.characters.headers import Meaning
from mechanics.errors import Refused

MOST_COLUMNS = 200
MOST_ROWS = 10_000
_LONGEST_ROW = 1_000_000
_HEADER_WITHIN = 50
_DELIMITERS = ",;\t|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_NUMERIC = re.compile(r"\s*[-+]?\d")


class Grid(NamedTuple):
    titles: Sequence[str]
    delimiter: str
    lines: Iterator[tuple[int, Sequence[str]]]
    """What may be a character, with the number of its row or column."""
    line_word: str = "row"
    title_word: str = "column"
    first_title: int = 1
    """The number of its column or row."""


class _Header(NamedTuple):
    weight: tuple[int, bool, int]
    """How many titles have a meaning, whether one is surely the name, and how many there are."""
    row: int
    delimiter: str
    titles: list[str]


def find_grid(text: str, known: Mapping[str, Meaning]) -> Grid | None:
    header = max(_headers(text, known), key=lambda each: each.weight, default=None)
    for delimiter in _DELIMITERS:
        if grid := _in_columns(text, delimiter, known, header.weight[0] if header else 0):
            return grid
    if header is None:
        return None
    if len(header.titles) > MOST_COLUMNS:
        raise Refused(f"A file can have {MOST_COLUMNS} columns at most.")
    rows = islice(_rows(text, header.delimiter, header.row), header.row, None)
    return Grid(header.titles, header.delimiter, rows)


def _headers(text: str, known: Mapping[str, Meaning]) -> Iterator[_Header]:
    for delimiter in _DELIMITERS:
        for number, row in _first_rows(text, delimiter):
            meant = {each for cell in row[:MOST_COLUMNS] if (each := known.get(plain(cell)))}
            if "name" in (keys := {each.key for each in meant}):
                weight = (len(keys), Meaning("name") in meant, len(row))
                yield _Header(weight, number, delimiter, row)


def _in_columns(
    text: str, delimiter: str, known: Mapping[str, Meaning], meant_across: int
) -> Grid | None:
    """The grid turned on its side, if its first column has more headers than any row."""
    top = [row[: MOST_COLUMNS + 1] for _, row in _first_rows(text, delimiter)]
    left = min((p for row in top for p, cell in enumerate(row) if cell.strip()), default=0)
    top = [row[left:] for row in top]
    filled = [number for number, row in enumerate(top) if not all(map(is_blank, row[1:]))]
    keys = {number: each.key for number in filled if (each := known.get(plain(top[number][0])))}
    values = [number for number, key in keys.items() if key != "name"]
    # A lone “Will”, among other names or beside words, is a character.
    numeric = any(_NUMERIC.match(top[number][1]) for number in values)
    sure = len(values) > 1 or (numeric and len(filled) == 2)
    if not sure or len(set(keys.values())) < meant_across + (meant_across > 1):
        return None
    # The corner above the headers is often empty, or says “Stat”.
    named = [number for number, key in keys.items() if key == "name"]
    above = [number for number in filled if number < values[0]]
    if not named and not above:
        return None
    start = min(named[0], values[0]) if named else above[0]
    rows = _block(text, delimiter, start, left)
    titles = [row[0] if row else "" for row in rows]
    titles[0] = titles[0] if named else "Name"
    columns = (
        (left + place + 1, [row[place] if place < len(row) else "" for row in rows])
        for place in range(1, max(map(len, rows)))
    )
    return Grid(titles, delimiter, columns, "column", "row", start + 1)


def _block(text: str, delimiter: str, start: int, left: int) -> list[list[str]]:
    rows = []
    for number, row in islice(_rows(text, delimiter, start), start, None):
        too_low = number > start + MOST_COLUMNS
        if not all(map(is_blank, row if too_low else row[MOST_COLUMNS:])):
            raise Refused(
                f"With a character in each column, a file can have {MOST_COLUMNS} rows and "
                f"{MOST_COLUMNS} columns at most."
            )
        if not too_low:
            rows.append(row[left:MOST_COLUMNS])
    return rows


def _first_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    return islice(_rows(text, delimiter, _HEADER_WITHIN), _HEADER_WITHIN)


def _rows(text: str, delimiter: str, lenient_rows: int) -> Iterator[tuple[int, list[str]]]:
    """A title may use quotation marks as it likes. In a party, a stray one swallows characters."""
    number = length = 0

    def measured_lines() -> Iterator[str]:
        # The reader makes every cell of a row at once, which takes many times the row's size.
        nonlocal length
        for line in _LINE.finditer(text):
            length += line.end() - line.start()
            if length > _LONGEST_ROW:
                raise Refused(f"Row {number + 1} is longer than {_LONGEST_ROW:,} characters.")
            yield line[0]

    lines = measured_lines()
    lenient, strict = (
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=each)
        for each in (False, True)
    )
    try:
        for number, row in enumerate(chain(islice(lenient, lenient_rows), strict), 1):
            if number > MOST_ROWS:
                raise Refused(f"A file can have {MOST_ROWS:,} rows at most, empty ones included.")
            length = 0
            yield number, row
    except csv.Error:
        if number >= lenient_rows:
            raise Refused(
                f"Row {number + 1} has a quotation mark out of place, or far too long a cell."
            ) from None
