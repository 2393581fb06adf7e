"""The chronicle of a long campaign, as a page and as each download."""

from pathlib import Path
from random import Random
from time import perf_counter

from bench import sites
from campaign.models import Campaign, User
from campaign.play import actions, words
from campaign.play.ledger import writing
from campaign.visible.viewer import Viewer, viewer_of
from mechanics.actions import Command
from mechanics.engine.dice import RolledDice

SESSIONS = 100
SCENES = 7
PARAGRAPH = "The lamps go out one by one, and *something* in the hold starts to count. " * 3


def run(folder: Path) -> None:
    sites.use(sites.demo(folder, 1_000))
    campaign, gm = Campaign.objects.earliest("created_at"), User.objects.get(username="gm")
    _play(viewer_of(gm, campaign.id))
    reader = sites.logged_in(User.objects.get(username="player1"))
    print(f"\n| Chronicle of {SESSIONS} more game sessions | s |\n|---|--:|")
    for name, path in (
        ("First page", "chronicle/"),
        ("EPUB", "chronicle.epub"),
        ("Markdown", "chronicle.md"),
    ):
        start = perf_counter()
        response = reader.get(campaign.get_absolute_url() + path)
        assert response.status_code == 200, f"{name} answered {response.status_code}"
        response.getvalue()
        print(f"| {name} | {perf_counter() - start:.1f} |")


def _play(gm: Viewer) -> None:
    dice = RolledDice(Random(1))
    with writing(gm) as ledger:
        party = [id for id, each in ledger.state.characters.items() if not (each.npc or each.left)]
        for number in range(SESSIONS):
            ending = {"title": f"Night {number}", "recap": PARAGRAPH}
            check = {"ability": "wis", "dc": 10}
            scene = [Command("check", id, check, text=PARAGRAPH) for id in party]
            for commands in (*[scene] * SCENES, [Command("end_session", inputs=ending)]):
                ledger.sign(gm)
                actions.run(ledger, commands, dice)
            ledger.sign(gm)
            words.add_writing(ledger, words.Writing(PARAGRAPH))
            ledger.sign(gm)
            actions.run(ledger, [Command("start_session")], dice)
