"""A campaign's rules page, from the same declarations that the engine runs on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.visible.known import KnownState
from campaign.visible.rules import for_listing
from mechanics.actions import Action, Cost, Who
from mechanics.common.rulebook import SECTIONS
from mechanics.drawing import Grid
from mechanics.inputs import fields_of
from mechanics.rulebook import Paragraph, Section
from mechanics.view import AnyView


class Line(NamedTuple):
    cells: Sequence[str]
    house_rule: bool


@dataclass(frozen=True)
class HouseGrid:
    """A table that house rules can change."""

    grid: Grid
    lines: Sequence[Line]
    hidden: str


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: str
    blocks: Sequence[Paragraph | Grid | HouseGrid]
    note: str

    @property
    def words(self) -> str:
        """All that it says, with a line for each paragraph and each row of a table."""
        lines = []
        for block in self.blocks:
            if isinstance(block, Paragraph):
                lines.append(block.text)
            else:
                grid = block.grid if isinstance(block, HouseGrid) else block
                lines += [grid.label, *(" · ".join(filter(None, row)) for row in grid.rows)]
        return "\n".join([*lines, self.note])


@dataclass(frozen=True)
class Rulebook:
    game: str
    blurb: str
    sections: Sequence[Chapter]
    credits: Sequence[str]
    has_house_rules: bool


def rulebook(known: KnownState) -> Rulebook:
    view = for_listing(known.view)
    rules = view.ruleset
    options = tuple(
        (field.label, field.display(getattr(view.options, key), view), field.help)
        for key, field in fields_of(rules.options).items()
        if key in view.known_options and (key != "activities" or rules.has_activities)
    )
    actions = tuple((a.label, _who(a), a.summary) for a in rules.own_actions if not a.is_timer)
    sections = [
        *rules.rulebook(view),
        Section(
            "options",
            "Options in force",
            (Grid("Options", ("Option", "Set to", "Meaning"), options),),
        ),
        Section(
            "all-actions", "Every action", (Grid("Actions", ("Action", "Who", "Effect"), actions),)
        ),
        *SECTIONS,
    ]
    chapters = [
        Chapter(
            each.anchor,
            each.title,
            [_marked(view, block) for block in each.blocks],
            rules.house_notes.get(each.anchor, ""),
        )
        for each in sections
    ]
    if astray := [
        n for at, n in rules.house_notes.items() if all(s.anchor != at for s in sections)
    ]:
        chapters.append(Chapter("other-notes", "Other notes", [*map(_house_note, astray)], ""))
    has_house_rules = bool(rules.house_rows or rules.house_notes)
    return Rulebook(rules.name, rules.blurb, chapters, rules.credits, has_house_rules)


def _house_note(text: str) -> Paragraph:
    """For a note whose section has since gone from the game."""
    return Paragraph(text, "House rule")


def _marked(view: AnyView, block: Paragraph | Grid) -> Paragraph | Grid | HouseGrid:
    if not (isinstance(block, Grid) and block.table):
        return block
    changed = view.ruleset.house_rows.get(block.table, {})
    every, offered, _ = view.ruleset.in_force[block.table]
    shown = offered.keys() | view.state.ruled_out
    return HouseGrid(
        block,
        [Line(cells, key in changed) for key, cells in zip(block.keys, block.rows, strict=True)],
        hidden="; ".join(row.name for key, row in every.items() if key not in shown),
    )


def _who(action: Action) -> str:
    who = "GM" if action.who is Who.GM else "Player"
    if action.owed:
        return f"{who}, when owed"
    return f"{who}, as an activity" if action.cost is Cost.ACTIVITY else who
