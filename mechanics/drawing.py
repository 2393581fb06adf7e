"""The shapes in which a game draws its state. The site has one template for each."""

from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Figure:
    label: str
    _: KW_ONLY
    note: str = ""
    brief: bool = True
    """It is drawn on the party's cards too, and not only on the sheet."""
    open: bool = False
    """Players may see it while scores are hidden. Nothing is open until it says so."""
    alarm: bool = False

    @property
    def shape(self) -> str:
        return type(self).__name__.lower()


@dataclass(frozen=True)
class Meter(Figure):
    value: float
    maximum: float


@dataclass(frozen=True)
class Boxes(Figure):
    marked: int
    total: int


@dataclass(frozen=True)
class Clock(Figure):
    """A circle of segments."""

    marked: int
    total: int


class DotGroup(NamedTuple):
    label: str
    dots: tuple[bool, ...]


@dataclass(frozen=True)
class Dots(Figure):
    groups: tuple[DotGroup, ...]


class Cell(NamedTuple):
    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class Stats(Figure):
    """Labelled numbers, side by side."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Slots(Figure):
    """Labelled lines, of which those without a value are drawn empty."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Words(Figure):
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Grid(Figure):
    """A table whose first column heads its rows."""

    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    table: str = ""
    keys: tuple[str, ...] = ()
    """Which rows of `table` these are, so that house rules can be marked."""


class Score(NamedTuple):
    """One line of a character's chart."""

    label: str
    value: float


class Nearness(NamedTuple):
    """How close a character is to breaking, from 0 to 1 and in words."""

    share: float
    words: str
