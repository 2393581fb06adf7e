import json
from collections.abc import Iterator, Set
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaign import games
from campaign.exchange import console
from campaign.exchange.characters import cells, parties
from campaign.exchange.decoding import Decoder
from campaign.models.users import fold
from campaign.play.actions import create_characters
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from mechanics.creation import ImportedCharacter
from mechanics.errors import Refused
from mechanics.inputs import fields_of
from mechanics.view import AnyView, View
from mechanics.wording import counted, listed


class Command(BaseCommand):
    help = "Read a Foundry VTT actor or a spreadsheet, and print the characters as a JSON list."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--ruleset",
            choices=[rules.key for rules in games.on_offer()],
            help="the game to read them for",
        )
        parser.add_argument(
            "--encoding", default="", help="of whatever is not Unicode, such as cp1251 or shift_jis"
        )
        parser.add_argument("--campaign", metavar="ID", help="also add them to this campaign")
        parser.add_argument(
            "--set",
            action="append",
            default=[],
            dest="given",
            metavar="KEY=VALUE",
            help="give every sheet a value that the file lacks, such as source=faith",
        )

    def handle(self, *args: Any, file: Path, given: list[str], **options: Any) -> None:
        with console.explained(), file.open("rb") as source:
            gm = console.gm_of(options["campaign"]) if options["campaign"] else None
            view = _table(gm, options["ruleset"])
            decoder = Decoder(options["encoding"])
            party, notes = parties.read_characters(source, view, decoder)
            answers = dict(_answer(each, view) for each in given)
            party = [parties.completed(reading, answers) for reading in party]
            previews = [parties.preview(reading, view) for reading in party]
            if gm:
                create_characters(gm, [reading.newcomer for reading in party])
        if decoder.doubt:
            notes.append(f"{decoder.doubt} If that is wrong, give --encoding.")
        for reading, taken in zip(party, parties.taken_names(party, view), strict=True):
            notes += [f"{reading.newcomer.name}: {note}" for note in _remarks(reading, taken)]
        if gm:
            notes.append(f"Added {counted(len(party), 'character')} to {gm.campaign}.")
        for note in notes:
            console.remark(self, note)
        shown = [{"name": each.name, "readings": each.readings} for each in previews]
        self.stdout.write(json.dumps(shown, indent=2))


def _remarks(reading: ImportedCharacter, taken: Set[str]) -> Iterator[str]:
    """What the preview would show or ask."""
    yield from reading.notes
    if lacks := listed(reading.lacks):
        yield f"Left at the default, for --set: {lacks}."
    for question in reading.questions:
        yield f"{question.text} Read as: {question.answers[0].label}."
    if fold(reading.newcomer.name) in taken:
        yield "There is already a character of this name."


def _table(gm: Viewer | None, ruleset: str | None) -> AnyView:
    if gm is None:
        if ruleset is None:
            raise Refused("Give --ruleset for a preview, or --campaign to import.")
        return View(games.named(ruleset).begin())
    if ruleset not in (None, gm.rules.key):
        raise Refused(f"{gm.campaign} plays {gm.rules.key}, and not {ruleset}.")
    return known_to(gm).view


def _answer(given: str, view: AnyView) -> tuple[str, Any]:
    key, _, value = given.partition("=")
    fields = fields_of(view.ruleset.sheet)
    if key not in fields:
        raise Refused(f"--set knows no “{key}”. Use {listed(fields, 'or')}.")
    return key, cells.value_of(fields[key], value, view)
