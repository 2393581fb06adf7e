"""Characters from a file: telling what kind it is, and what would come of importing it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import SEEK_END
from typing import IO, Any

from campaign.exchange import limits
from campaign.exchange.characters import actors, spreadsheets, stat_blocks, workbooks
from campaign.exchange.characters.cells import quoted
from campaign.exchange.decoding import Decoder
from campaign.models.users import fold
from campaign.visible.characters import see_readings
from mechanics.creation import ImportedCharacter
from mechanics.engine import creation
from mechanics.errors import Refused
from mechanics.inputs import fields_of
from mechanics.skills import Skill, counters_of, skills_of
from mechanics.view import AnyView

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')
_SURELY_A_BLOCK = 3
"""Numbers. With fewer, a file is more likely a spreadsheet that lacks its header."""


@dataclass(frozen=True)
class Preview:
    name: str
    values: list[tuple[str, str]]
    """What was read, as labels and words."""
    skills: list[Skill]
    notes: tuple[str, ...]
    readings: dict[str, Any]
    worked_out: list[tuple[str, str]]
    """What the file does not give, as it will be."""


def read_characters(
    file: IO[bytes], view: AnyView, decoder: Decoder | None = None
) -> tuple[list[ImportedCharacter], list[str]]:
    """Characters that the rules would admit, and notes on the file as a whole."""
    limits.check_size(file.seek(0, SEEK_END), limits.CHARACTER_FILE)
    file.seek(0)
    data = file.read()
    if data.startswith(b"%PDF"):
        raise Refused(
            f"This is a PDF, such as D&D Beyond exports. It cannot be read. {actors.INSTEAD}"
        )
    if data.startswith(workbooks.SIGNATURES):
        party, notes = _read_workbook(data, view)
    else:
        text = (decoder or Decoder()).text(data, "Give a Foundry VTT actor, or a spreadsheet.")
        party, notes = _read_text(text, view)
    if len(party) > 1 and not view.actor.gm:
        raise Refused(f"This file holds {len(party)} characters. A player brings one at a time.")
    return party, notes


def read_pasted(view: AnyView, stat_block: str, name: str) -> ImportedCharacter:
    if imported := stat_blocks.read_stat_block(stat_block, view, name):
        return imported
    raise Refused(
        f"Nothing in this is a number of {view.ruleset.name}, with its name before it.",
        "stat_block",
    )


def completed(imported: ImportedCharacter, answers: Mapping[str, Any]) -> ImportedCharacter:
    newcomer = imported.newcomer.but(sheet={**imported.newcomer.sheet, **answers})
    lacks = tuple(key for key in imported.lacks if key not in answers)
    return imported._replace(newcomer=newcomer, lacks=lacks)


def taken_names(party: Sequence[ImportedCharacter], view: AnyView) -> list[set[str]]:
    """For each character, the folded names in use: those known, and those earlier in the file."""
    present = {fold(character.name) for character in view.state.characters.values()}
    coming = [fold(imported.newcomer.name) for imported in party]
    return [present.union(coming[:number]) for number in range(len(party))]


def preview(imported: ImportedCharacter, view: AnyView) -> Preview:
    given, arrived = imported.newcomer.sheet, creation.rehearse_arrival(imported.newcomer, view)
    fields = fields_of(view.ruleset.sheet)
    bonds = [
        bond.name if bond.strength is None else f"{bond.name} ({bond.strength})"
        for bond in arrived.bonds
        if not bond.role
    ]
    lists = {
        "Bonds": bonds,
        f"{view.ruleset.disorder_word.capitalize()}s": [each.name for each in arrived.disorders],
    }
    return Preview(
        name=arrived.character.name,
        values=[
            *([("Pronouns", pronouns)] if (pronouns := imported.newcomer.pronouns) else []),
            *(
                (f.label, f.display(given[key], arrived))
                for key, f in fields.items()
                if key in given
            ),
            *((counter.name, str(counter)) for counter in counters_of(arrived)),
            *((label, "; ".join(names)) for label, names in lists.items() if names),
        ],
        skills=[skill for skill in skills_of(arrived) if skill.origin == "sheet"],
        notes=imported.notes,
        readings=see_readings(arrived),
        worked_out=[
            (field.label, field.display(getattr(arrived.sheet, key), arrived))
            for key, field in spreadsheets.fillable(view).items()
            if key not in given and key not in imported.lacks
        ],
    )


def _read_workbook(data: bytes, view: AnyView) -> tuple[list[ImportedCharacter], list[str]]:
    for name, text in workbooks.sheets_in(data):
        if found := spreadsheets.read_party(text, view):
            party, notes = found
            return party, [f"Only the sheet {quoted(name)} was read.", *notes]
    raise Refused("No sheet of this workbook has a column headed “name”.")


def _read_text(text: str, view: AnyView) -> tuple[list[ImportedCharacter], list[str]]:
    if _JSON.match(text):
        return actors.read_actors(text, view), []
    found = spreadsheets.read_party(text, view)
    if found:
        return found
    is_short = len(text) <= stat_blocks.LIMIT
    if is_short and (imported := stat_blocks.read_stat_block(text, view, least=_SURELY_A_BLOCK)):
        return [imported], ["This has no column headed “name”, so it is read as a stat block."]
    raise Refused(
        "This is neither a Foundry VTT actor nor a spreadsheet with a column headed “name”."
    )
