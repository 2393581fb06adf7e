"""One character from their cells."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from campaign.exchange.characters import cells
from campaign.exchange.characters.grids import Grid
from campaign.exchange.characters.headers import COUNTER, SKILL, Column
from campaign.exchange.characters.skill_names import SkillNames
from campaign.models.characters import WRITING_LIMIT
from mechanics.creation import Answer, ImportedCharacter, Newcomer, Question
from mechanics.engine.creation import creation_fields, rehearse_arrival
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Number, Text
from mechanics.prose import PRONOUNS_LIMIT
from mechanics.skills import MOST_SKILLS
from mechanics.view import AnyView
from mechanics.wording import counted, listed

_NAME = Text("The name", NAME_LIMIT)
_BIOGRAPHY = Text("The biography", WRITING_LIMIT)
_PRONOUNS = Text("Pronouns", PRONOUNS_LIMIT)
_MOST_ITEMS = 100
_LARGEST_MODIFIER = 5


@dataclass
class Row:
    number: int
    cells: Sequence[str]
    grid: Grid
    columns: Mapping[str, Column]
    view: AnyView
    names: SkillNames
    notes: list[str] = field(default_factory=list)

    def read(self) -> ImportedCharacter:
        if any(cell.strip() for cell in self.cells[len(self.grid.titles) :]):
            raise Refused(
                f"Row {self.number} has more cells than the header. A cell that holds "
                f"“{self.grid.delimiter}” needs quotation marks around it."
            )
        newcomer, about_scores = self._with_either_scores()
        about_bonds = self._about_commas(newcomer)
        questions = tuple(filter(None, (about_scores, about_bonds)))
        return ImportedCharacter(newcomer, tuple(self.notes), questions=questions)

    def cell(self, key: str) -> str:
        place = self.columns[key].place if key in self.columns else len(self.cells)
        cell = self.cells[place] if place < len(self.cells) else ""
        return "" if cells.is_blank(cell) else cell

    def filled_without_a_header(self) -> Iterator[int]:
        for place, (title, cell) in enumerate(zip(self.grid.titles, self.cells, strict=False)):
            if not title.strip() and not cells.is_blank(cell):
                yield place

    def _with_either_scores(self) -> tuple[Newcomer, Question | None]:
        scores = self._scores_from_modifiers()
        if not scores:
            return self._newcomer({}), None
        fields = creation_fields(self.view)
        written = listed(f"{fields[key].label} {self.cell(key).strip()}" for key in scores)
        question = f"Are these modifiers? {written}."
        meant = listed(f"{fields[key].label} {score}" for key, score in scores.items())
        converted = Answer(f"Modifiers: use {meant}", scores)
        try:
            newcomer = self._newcomer({})
            as_written = Answer("Scores, as written", {key: newcomer.sheet[key] for key in scores})
        except (Refused, KeyError):
            return self._newcomer(scores), Question(question, (converted,))
        return newcomer, Question(question, (as_written, converted))

    def _scores_from_modifiers(self) -> dict[str, int]:
        """Scores for the cells that have a sign, or for all if none is as large as a score."""
        given = {
            key: each.from_modifier
            for key, each in creation_fields(self.view).items()
            if isinstance(each, Number) and each.from_modifier and self.cell(key)
        }
        small = {
            key: number
            for key in given
            if (number := cells.lone_number(self.cell(key))) is not None
            and (abs(number) <= _LARGEST_MODIFIER or self.cell(key).strip().startswith("+"))
        }
        return {
            key: given[key](number)
            for key, number in small.items()
            if number <= 2 * _LARGEST_MODIFIER
            and (len(small) == len(given) or not self.cell(key).strip()[0].isdigit())
        }

    def _about_commas(self, newcomer: Newcomer) -> Question | None:
        with suppress(Refused):
            found = cells.bonds_in(self.cell("bonds").replace(",", ";"), self.view)
            apart = tuple(islice(found, _MOST_ITEMS))
            if newcomer.bonds and len(apart) > len(newcomer.bonds):
                rehearse_arrival(newcomer.but(bonds=apart), self.view)
                answers = (_bonds_answer(newcomer.bonds), _bonds_answer(apart))
                return Question("Do the commas separate bonds?", answers)
        return None

    def _newcomer(self, scores: Mapping[str, int]) -> Newcomer:
        """Tried a part at a time, so that what the rules refuse is laid at the right column."""
        self.notes.clear()
        view, biography = self.view, ""
        decimal_mark = "," if self.grid.delimiter == ";" else "."
        sheet: dict[str, Any] = dict(scores)
        for key, each in creation_fields(view).items():
            if key not in scores and (cell := self.cell(key)) and not cells.says_none(cell, each):
                with self._blaming(key):
                    sheet[key] = cells.value_of(each, cell, view, decimal_mark)
        with self._blaming("biography"):
            biography = _BIOGRAPHY.clean("\n".join(self.cell("biography").splitlines()), view)
        newcomer = self._admitted(sheet, biography)
        if not cells.is_blank(self.cell("pronouns")):
            with self._blaming("pronouns"):
                pronouns = cells.value_of(_PRONOUNS, self.cell("pronouns"), view)
                newcomer = newcomer.but(pronouns=pronouns)
        for key, read in (("bonds", cells.bonds_in), ("disorders", cells.disorders_in)):
            with self._blaming(key):
                if cells.lone_number(self.cell(key)) and self.columns[key].guessed:
                    raise Refused("It has a number, and not names.")
                fuller = newcomer.but(
                    **{key: tuple(islice(read(self.cell(key), view), _MOST_ITEMS))}
                )
                rehearse_arrival(fuller, view)
                newcomer = fuller
        for key in self.columns:
            if self.cell(key) and key.startswith(("skills", "counters", SKILL, COUNTER)):
                with self._blaming(key):
                    fuller = self._with_numbers(newcomer, key)
                    rehearse_arrival(fuller, view)
                    newcomer = fuller
        return self._with_wounds(newcomer)

    def _with_numbers(self, newcomer: Newcomer, key: str) -> Newcomer:
        """The newcomer with the skills or counters that this column holds."""
        name = key.partition(":")[2]
        cell = self.cell(key)
        pairs = [(name, cell)] if name else islice(cells.named_numbers(cell), MOST_SKILLS + 1)
        if key.startswith("skill"):
            skills = {self.names.skill(n) or n: cells.skill_in(c, self.view) for n, c in pairs}
            return newcomer.but(skills=newcomer.skills | skills)
        counters = {}
        for label, text in pairs:
            usual = self.names.counter(label)
            counters[usual.name if usual else label] = cells.counter_in(text, usual, self.view)
        return newcomer.but(counters=newcomer.counters | counters)

    def _with_wounds(self, newcomer: Newcomer) -> Newcomer:
        """Where “HP” heads a maximum on the sheet, its “4/9” gives the counter too."""
        for key in newcomer.sheet.keys() & self.columns.keys():
            usual = self.names.counter(self.grid.titles[self.columns[key].place])
            if usual and usual.name not in newcomer.counters:
                with suppress(Refused):
                    counter = cells.counter_in(self.cell(key), usual, self.view)
                    return newcomer.but(counters=newcomer.counters | {usual.name: counter})
        return newcomer

    def _admitted(self, sheet: dict[str, Any], biography: str) -> Newcomer:
        try:
            name = cells.value_of(_NAME, self.cell("name"), self.view)
            newcomer = Newcomer(name=name, sheet=sheet, biography=biography)
            rehearse_arrival(newcomer, self.view)
        except Refused as refusal:
            key = refusal.field if refusal.field in sheet else "name"
            with self._blaming(str(key)):
                raise
            return self._admitted({k: v for k, v in sheet.items() if k != key}, biography)
        return newcomer

    @contextmanager
    def _blaming(self, key: str) -> Iterator[None]:
        """Name this cell in any error. Under a guessed header, a bad cell is only skipped."""
        try:
            yield
        except Refused as refusal:
            column, grid = self.columns[key], self.grid
            title = f"{grid.title_word} {cells.quoted(grid.titles[column.place])}"
            if key == "name" or not column.guessed:
                place = f"{grid.line_word.capitalize()} {self.number}, {title}"
                raise Refused(f"{place}: {refusal.reason}") from None
            self.notes.append(f"The {title} is skipped. {refusal.reason}")


def _bonds_answer(bonds: tuple[dict[str, Any], ...]) -> Answer:
    names = listed(cells.quoted(bond["name"]) for bond in bonds)
    return Answer(f"{counted(len(bonds), 'bond').capitalize()}: {names}", bonds=bonds)
