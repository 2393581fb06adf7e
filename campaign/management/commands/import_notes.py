from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaign.exchange import console
from campaign.exchange.decoding import Decoder
from campaign.exchange.notes import reading, saving, vaults
from campaign.exchange.notes.previews import Preview
from campaign.store import erasing


class Command(BaseCommand):
    help = "Make Markdown notes, as Obsidian keeps them, into pages for the GM alone."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a zip, a folder or one note")
        parser.add_argument("--campaign", metavar="ID", required=True, help="as in its address")
        parser.add_argument(
            "--encoding", default="", help="of whatever is not Unicode, such as cp1251 or shift_jis"
        )
        parser.add_argument("--preview", action="store_true", help="only say what would be done")
        parser.add_argument(
            "--update-shared",
            action="store_true",
            help="also make the changes that players would see, on pages that they can read",
        )

    def handle(self, *args: Any, file: Path, campaign: str, **options: Any) -> None:
        with console.explained(), ExitStack() as opened:
            gm, decoder = console.gm_of(campaign), Decoder(options["encoding"])
            if file.is_dir():
                vault = vaults.in_folder(file, decoder)
            else:
                vault = vaults.in_file(opened.enter_context(file.open("rb")), file.name, decoder)
            preview = reading.read(gm, vault)
            opened.callback(erasing.discard, saving.waiting(gm, preview.upload))
            for line in _told(preview):
                self.stdout.write(line)
            if decoder.doubt:
                self.stdout.write(f"{decoder.doubt} If that is wrong, give --encoding.")
            if options["preview"]:
                self.stdout.write("This was a preview, and no page has changed.")
                return
            saved = saving.save(gm, preview.upload, update_shared=options["update_shared"])
        advice = " Give --update-shared to change those too." if saved.left else ""
        self.stdout.write(f"{saved}{advice}")


def _told(preview: Preview) -> Iterator[str]:
    for title, entries in (
        ("New", preview.made),
        ("Changed", preview.updated),
        ("Changed, where players can read it", preview.shared),
        ("Deleted here, and so left out", preview.deleted),
    ):
        if entries:
            yield f"{title} ({len(entries):,}):"
        for entry in entries:
            warning = ", in place of edits made on the site" if entry.overwrites_edits else ""
            yield f"  {entry.name} ({entry.kind}), from {entry.path}{warning}"
            yield from (f"    + {line}" for line in entry.news)
    if preview.unchanged:
        yield f"Unchanged: {preview.unchanged:,}"
    for remark in preview.remarks.all():
        yield f"{remark.cause} ({remark.count:,}):"
        yield from (f"  {example}" for example in remark.examples)
        if remark.more:
            yield f"  and {remark.more:,} more"
