"""The map's shapes. A point is a complex number, so that it can be scaled and turned."""

from cmath import rect
from textwrap import wrap
from typing import NamedTuple

from campaign.visible.bonds import Person
from campaign.web.bonds.layout import arrange
from campaign.web.bonds.web import Strand, Web

MOST_DRAWN = 120

_CHARACTER_RADIUS, _RADIUS = 24, 19
_MARGIN = 36
_LABEL = 44
"""The room under a face."""
_FIBRE_GAP = 1.9
_MOST_FIBRES = 9
_GOLDEN_ANGLE = 2.4


class Paper(NamedTuple):
    name: str
    columns: int
    cell: complex
    sway: int
    """How far a node strays from its cell's middle, so that the map is no grid."""
    letters: int
    """The most letters on a line of a label."""


PAPERS = (Paper("narrow", 4, 86 + 122j, 3, 11), Paper("wide", 5, 146 + 128j, 11, 18))


class Node(NamedTuple):
    person: Person
    x: int
    y: int
    radius: int
    lines: list[tuple[str, int]]
    """The label's lines, each with how far down it is."""

    @property
    def side(self) -> int:
        return 2 * self.radius


class Thread(NamedTuple):
    strand: Strand
    kind: str
    path: str
    x: int
    y: int
    """Where its strength is written."""

    @property
    def label(self) -> str:
        return {"broken": "✕", "whole": str(self.strand.tie.bond.strength)}.get(self.kind, "")

    @property
    def arrow(self) -> str:
        way, _, _ = self.strand.change.partition(" ")
        return {"up": "▲", "down": "▼"}.get(way, "") if self.kind == "whole" else ""


class Drawing(NamedTuple):
    paper: str
    width: int
    height: int
    nodes: list[Node]
    threads: list[Thread]


def drawings(web: Web) -> list[Drawing]:
    """One for a phone and one for a wider screen. None, if there is nothing or too much to draw."""
    drawable = web.every_tie and len(web.everyone) <= MOST_DRAWN
    return [_drawing(web, paper) for paper in PAPERS if drawable]


def _drawing(web: Web, paper: Paper) -> Drawing:
    places = {person.id: place for place, person in enumerate(web.everyone)}
    pairs = frozenset((places[tie.owner.id], places[tie.person.id]) for tie in web.every_tie)
    cells = arrange(tuple(each.is_character for each in web.everyone), pairs, paper.columns)
    acrosses, downs = zip(*cells, strict=True)
    width = paper.columns * paper.cell.real
    middle, top = (min(acrosses) + max(acrosses)) / 2, min(downs)
    points = {
        id: complex((across - middle) / 2 * paper.cell.real, (down - top) * paper.cell.imag)
        + complex(width / 2, _MARGIN)
        + rect(paper.sway, place * _GOLDEN_ANGLE)
        for (id, place), (across, down) in zip(places.items(), cells, strict=True)
    }
    threads = []
    for strand in web.strands:
        owner, person = strand.tie.owner.id, strand.tie.person.id
        mutual = (places[person], places[owner]) in pairs
        threads.append(_thread(strand, points[owner], points[person], mutual=mutual))
    nodes = [_node(person, points[id], paper) for id, person in web.people.items()]
    height = (max(downs) - top) * paper.cell.imag + 2 * _MARGIN + _LABEL
    return Drawing(paper.name, round(width), round(height), nodes, threads)


def _node(person: Person, at: complex, paper: Paper) -> Node:
    radius = _CHARACTER_RADIUS if person.is_character else _RADIUS
    lines = wrap(person.name, paper.letters, max_lines=2, placeholder="…")
    placed = [(line, radius + 16 + 13 * number) for number, line in enumerate(lines)]
    return Node(person, round(at.real), round(at.imag), radius, placed)


def _thread(strand: Strand, start: complex, end: complex, *, mutual: bool) -> Thread:
    """A fibre for each point of strength. Each bows to its left, so a mutual pair stays apart."""
    bond, span = strand.tie.bond, end - start
    left = span / abs(span) * -1j
    bend = start + span / 2 + left * (32 if mutual else abs(span) * 0.07)

    def along(part: float) -> complex:
        return (1 - part) ** 2 * start + 2 * part * (1 - part) * bend + part**2 * end

    # Below the upper node's label.
    middle = 0.5 + 0.13 * max(-1, min(1, span.imag / 100)) * min(1, 150 / abs(span))
    if not bond.active:
        kind, path = "set-aside", _curve(start, bend, end)
    elif bond.strength == 0:
        middle, gap = (middle + 0.5) / 2, 13 / abs(span)
        kind = "broken"
        path = _frayed(start, along(middle - gap)) + _frayed(end, along(middle + gap))
    elif bond.strength is None:
        kind, path = "plain", _curve(start, bend, end)
    else:
        fibres = min(bond.strength, _MOST_FIBRES)
        spread = (left * 2 * _FIBRE_GAP * (n - (fibres - 1) / 2) for n in range(fibres))
        kind = "whole"
        path = "".join(_curve(start + out / 3, bend + out, end + out / 3) for out in spread)
    label = along(middle)
    return Thread(strand, kind, path, round(label.real), round(label.imag))


def _curve(start: complex, bend: complex, end: complex) -> str:
    return f"M{_written(start)}Q{_written(bend)} {_written(end)}"


def _frayed(start: complex, tip: complex) -> str:
    """A stub, whose end splays into loose fibres."""
    onward = (tip - start) / abs(tip - start)
    fork = tip - onward * 9
    ends = (fork + onward * rect(length, turn) for length, turn in ((13, -0.8), (10, 0), (13, 0.7)))
    loose = "".join(_curve(fork, fork + onward * 6, end) for end in ends)
    return f"M{_written(start)}L{_written(fork)}{loose}"


def _written(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
