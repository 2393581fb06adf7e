"""Importing a vault of 2,000 notes into the demo, as the command does, and then again."""

import sys
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from PIL import Image

from bench import commands, sites
from campaign.models import Campaign

NOTES = 2_000
LINKS_IN_A_NOTE = 10
NOTES_TO_A_PICTURE = 20
EVENTS = 1_000

_FOLDERS = ("npcs", "places", "factions", "items")
_WORDS = "the a harbour lantern widow debt owes keeps never under salt bell door night"


def run(folder: Path) -> None:
    site = sites.demo(folder, EVENTS)
    sites.use(site)
    campaign = Campaign.objects.earliest("created_at")
    vault = Path(settings.DATA_DIR) / "vault.zip"
    command = ["import_notes", str(vault), "--campaign", str(campaign.id)]
    commands.heading(f"{NOTES:,} notes")
    write_vault(vault, NOTES)
    for label in ("New", "Again, unchanged"):
        commands.measure(label, command, site)
        if campaign.pages.exclude(imported_from="").count() != NOTES:
            sys.exit("The import did not leave a page for each note.")


def write_vault(path: Path, notes: int) -> None:
    random = Random(1)
    with ZipFile(path, "w", ZIP_DEFLATED) as vault:
        for number in range(notes):
            note = _note(number, notes, random)
            if number % NOTES_TO_A_PICTURE == 0:
                vault.writestr(f"art/{number}.jpg", _picture(random))
                note += f"\n![[{number}.jpg]]\n"
            vault.writestr(f"{_FOLDERS[number % len(_FOLDERS)]}/note-{number}.md", note)


def _note(number: int, notes: int, random: Random) -> str:
    paragraphs = "\n\n".join(
        f"{' '.join(random.choices(_WORDS.split(), k=40))} [[note-{random.randrange(notes)}]]."
        for _ in range(LINKS_IN_A_NOTE)
    )
    top = f"---\naliases: [Name {number}]\ntags: [act/one]\n---\n# Name {number}\n"
    return f"{top}{paragraphs}\n\n> [!secret]\n> Owes the widow.\n"


def _picture(random: Random) -> bytes:
    blotches = Image.frombytes("RGB", (80, 60), random.randbytes(80 * 60 * 3))
    blotches.resize((800, 600)).save(file := BytesIO(), "JPEG")
    return file.getvalue()
