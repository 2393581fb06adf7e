"""The pieces of a rules page. Games fill them from the tables that their rules use."""

from dataclasses import dataclass

from mechanics.drawing import Grid


@dataclass(frozen=True)
class Paragraph:
    text: str
    origin: str = ""


def base(text: str) -> Paragraph:
    """A fact of the game on which this one is built."""
    return Paragraph(text, "Base game")


def ruling(text: str) -> Paragraph:
    """Our decision, where the game is silent or contradicts itself."""
    return Paragraph(text, "Our ruling")


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    blocks: tuple[Paragraph | Grid, ...]
