"""A campaign's house rules, as data: what differs from the game's tables, and notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field as Limited
from pydantic import StrictBool, StrictFloat, StrictInt, StrictStr, StringConstraints

from mechanics import book_words
from mechanics.errors import Refused
from mechanics.fields import PROSE_LIMIT, Text
from mechanics.inputs import Record
from mechanics.ruleset import RuleSet
from mechanics.sayings import Saying
from mechanics.tables import HIDDEN, OWN, SECRET, Cells, GameTable
from mechanics.view import AnyView, View

MOST_NOTES = 100
MOST_WORDINGS = 20
NOTE = Text("The note", PROSE_LIMIT)

Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_:-]{1,40}$")]
SayingKey = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_:/]{1,80}$")]
Cell = StrictBool | StrictInt | StrictFloat | StrictStr | None
GameT = TypeVar("GameT", bound=RuleSet)


class HouseRules(Record):
    tables: dict[Key, dict[Key, dict[Key, Cell]]] = {}
    """The cells that differ from the release's, by table and row. An added row has them all."""
    notes: Annotated[dict[Key, str], Limited(max_length=MOST_NOTES)] = {}
    """Notes, by the anchor of a section of the rules page."""
    sentences: dict[SayingKey, Annotated[list[StrictStr], Limited(min_length=1)]] = {}
    """The campaign's wordings, as `Sayings` takes them."""
    book: dict[Key, StrictStr] = {}
    """Those of `BookWords` that differ."""

    def with_rows(self, table: GameTable[Any], rows: Mapping[str, Cells]) -> Self:
        """Each of these rows set to its cells. Empty cells reset a row, or remove an added one."""
        changed = dict(self.tables.get(table.key, {}))
        for key, cells in rows.items():
            secrecy = {SECRET: changed.get(key, {}).get(SECRET, False)} if cells else {}
            changed[key] = _differing({**secrecy, **cells}, table.released.get(key))
        return self.but(tables=_filled(self.tables | {table.key: _filled(changed)}))

    def with_note(self, anchor: str, text: str) -> Self:
        return self.but(notes=_filled(self.notes | {anchor: text}))

    def with_sentences(self, changed: Mapping[str, Sequence[str]]) -> Self:
        """No wordings reset a sentence."""
        return self.but(sentences=_filled({**self.sentences, **changed}))

    def with_book(self, changed: Mapping[str, str]) -> Self:
        words = {**self.book, **changed}.items()
        return self.but(book={k: v for k, v in words if v and v != book_words.USUAL[k]})

    def with_changes(self, before: Self, after: Self) -> Self:
        """These rules, with each row, note and wording that differs between two other versions."""
        tables = {
            key: _carried(*(each.tables.get(key, {}) for each in (self, before, after)))
            for key in self.tables | after.tables
        }
        return self.but(
            tables=_filled(tables),
            notes=_carried(self.notes, before.notes, after.notes),
            sentences=_carried(self.sentences, before.sentences, after.sentences),
            book=_carried(self.book, before.book, after.book),
        )

    @property
    def has_secrets(self) -> bool:
        return any(SECRET in cells for rows in self.tables.values() for cells in rows.values())

    def applied_to(self, game: GameT) -> GameT:
        return replace(
            game,
            house_rows=self.tables,
            house_notes=self.notes,
            house_sentences=self.sentences,
            house_book=self.book,
        )


def check(game: RuleSet) -> None:
    """Refuse house rules that the game could not play by."""
    view: AnyView = View(game.begin())
    tables = {table.key: table for table in game.tables}
    for key in game.house_rows.keys() - tables.keys():
        raise Refused(f"{game.name} has no table “{key}”.")
    for note in game.house_notes.values():
        NOTE.clean(note, view)
    _check_words(game)
    for table in game.tables:
        _check_size(view, table)
    for table in game.tables:
        for key, cells in game.house_rows.get(table.key, {}).items():
            for problem in _problems(view, table, key, cells):
                name = cells.get("name") or getattr(table.released.get(key), "name", key)
                raise Refused(f"{table.label}, “{str(name)[:80]}”: {problem}")


def problem_with_wordings(saying: Saying, wordings: Sequence[str]) -> str | None:
    if len(wordings) > MOST_WORDINGS:
        return f"A sentence can have {MOST_WORDINGS} wordings at most."
    return next(filter(None, map(saying.problem_with, wordings)), None)


def _check_words(game: RuleSet) -> None:
    for key, wordings in game.house_sentences.items():
        saying = game.sayings.by_name.get(key.partition("/")[0])
        if saying is None or key not in saying.keys:
            raise Refused(f"{game.name} has no sentence “{key}”.")
        if problem := problem_with_wordings(saying, wordings):
            raise Refused(f"The sentence “{key}”: {problem}")
    for key, words in game.house_book.items():
        if problem := book_words.problem_with(key, words):
            raise Refused(f"The book's “{key}”: {problem}")


def _check_size(view: AnyView, table: GameTable[Any]) -> None:
    if len(view.every_row(table)) - len(table.released) > table.most_added:
        raise Refused(f"{table.label} can have {table.most_added} rows of your own at most.")
    if table.released and not view.rows(table):
        raise Refused(f"{table.label} needs at least one row that is not hidden.")


def _problems(view: AnyView, table: GameTable[Any], key: str, cells: Cells) -> Iterator[str]:
    added = key not in table.released
    if key in table.fixed:
        yield "This row cannot be changed."
    if table.new is None and (added or HIDDEN in cells):
        yield "The rules need just the rows that this table has, so none is added or hidden."
    if added and not key.startswith(OWN):
        yield f"There is no such row. The key of an added one begins with “{OWN}”."
    for mark in (HIDDEN, SECRET):
        if cells.get(mark, True) is not True:
            yield f"“{mark}” is either true or left out."
    if SECRET in cells and not (added and table.takes_secrets):
        yield "Only a threat of your own can be secret."
    for name in cells.keys() - {HIDDEN, SECRET, *table.columns}:
        yield f"There is no column “{name}”."
    row = view.row(table, key)
    for name, field in table.columns.items():
        value = getattr(row, name)
        if value is None and table.may_be_empty(name):
            continue
        try:
            cleaned = field.clean(value, view)
        except Refused as refusal:
            yield refusal.reason
        else:
            if cleaned == "" and isinstance(field, Text) and field.needed:
                yield f"{field.label} is needed."
            elif type(cleaned) is int and type(value) is float:
                yield f"{field.label} must be written without a decimal point."


def _differing(cells: Cells, released: object) -> dict[str, Any]:
    usual = {HIDDEN: False, SECRET: False} | getattr(released, "_asdict", dict)()
    return {name: value for name, value in cells.items() if (name, value) not in usual.items()}


def _carried(
    present: Mapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any]:
    changed = {
        key: after.get(key) for key in {**before, **after} if before.get(key) != after.get(key)
    }
    return _filled({**present, **changed})


def _filled(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
