"""A party from a spreadsheet, for any game: the columns come from the game's sheet."""

from collections.abc import Mapping

from campaign.exchange.characters import cells, headers
from campaign.exchange.characters.grids import find_grid
from campaign.exchange.characters.rows import Row
from campaign.exchange.characters.skill_names import SkillNames
from campaign.exchange.csv_writing import BYTE_ORDER_MARK, csv_lines
from mechanics.creation import ImportedCharacter
from mechanics.engine.availability import applying
from mechanics.engine.creation import MOST_CHARACTERS, creation_fields
from mechanics.errors import Refused
from mechanics.fields import Choice, Field, Flag, Lines, Number
from mechanics.view import AnyView
from mechanics.wording import listed

_SUMMARIES = frozenset({"total", "totals", "sum", "average"})


def fillable(view: AnyView) -> Mapping[str, Field]:
    return applying(creation_fields(view), view)


def columns(view: AnyView) -> dict[str, str]:
    """The header of each column that this person can fill, and what goes into it."""
    kinds = [kind.name for kind in view.ruleset.disorder_kinds(view) if not kind.custom]
    return {
        "Name": "Needed",
        **{field.label: _hint(field, view) for field in fillable(view).values()},
        "Bonds": "Such as “Mara: 2; The old mill”"
        if view.ruleset.bonds
        else "Names, with ; between",
        f"{view.ruleset.disorder_word.capitalize()}s": f"Such as “{'; '.join(kinds[:2])}”",
        "Biography": "Words that everyone may read",
        "Pronouns": "Such as “she/her”. Empty: they",
        "Skills": "Such as “Stealth 4; Search 3”. A usual skill can also have a column of its own",
        "Counters": "Such as “HP 9/12; Cash 80”. So can a usual counter",
    }


def template(view: AnyView) -> str:
    return BYTE_ORDER_MARK + csv_lines([columns(view)])


def read_party(text: str, view: AnyView) -> tuple[list[ImportedCharacter], list[str]] | None:
    """The characters, and notes on the file as a whole. None if the text has no header."""
    grid = find_grid(text, headers.meanings(view.ruleset))
    if grid is None:
        return None
    headers.check_game(grid.titles, view.ruleset)
    names = SkillNames(view)
    places, notes = headers.columns_of(grid.titles, view, names)
    party: list[ImportedCharacter] = []
    unheaded: set[int] = set()
    for number, line in grid.lines:
        if all(map(cells.is_blank, line)) or line == grid.titles:
            continue
        if len(party) == MOST_CHARACTERS:
            raise Refused(f"A file can hold {MOST_CHARACTERS} characters at most.")
        row = Row(number, line, grid, places, view, names)
        if cells.plain(row.cell("name")) in _SUMMARIES:
            notes.append(f"Skipped, as no character: {grid.line_word} {number}.")
        else:
            party.append(row.read())
            unheaded.update(row.filled_without_a_header())
    if not party:
        raise Refused("There are no characters in this file, only a header.")
    if skipped := listed(f"{grid.title_word} {grid.first_title + n}" for n in sorted(unheaded)):
        notes.append(f"Skipped, for want of a header: {skipped}.")
    return party, notes


def _hint(field: Field, view: AnyView) -> str:
    if isinstance(field, Number):
        empty = f". Empty: {field.blank.lower()}" if field.blank else ""
        # A present score's range depends on the rest of the sheet.
        span = "The present number" if field.locked else f"From {field.low:g} to {field.high:g}"
        return span + empty
    if isinstance(field, Choice):
        return listed((item.label for item in field.offered(view)), "or")
    if isinstance(field, Lines):
        return "Phrases, with ; between"
    return "Yes or no" if isinstance(field, Flag) else "Words"
