"""How long each kind of work keeps SQLite's one write lock, as another writer finds it."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from heapq import nlargest
from io import StringIO
from pathlib import Path
from uuid import uuid4

from django.core.management import call_command
from django.db import connection

from bench import notes, sites
from campaign.exchange.campaign_file.exporting import export_campaign
from campaign.exchange.campaign_file.importing import import_campaign
from campaign.exchange.notes import reading, saving, vaults
from campaign.models import Campaign, Character, Link, Membership, User
from campaign.play import actions, campaigns, deleting, pages, people, rules, undo
from campaign.store import indexes
from campaign.visible.viewer import viewer_of
from mechanics.actions import Command
from mechanics.creation import Newcomer, bonds_from
from mechanics.custom.starters import STARTERS
from mechanics.engine.creation import MOST_CHARACTERS
from mechanics.formats.rules_file import Rules
from mechanics.gametime import WEEK

BONDS_EACH = 3
LINKS = 10_000
NOTES = 400
SHOWN = 5
_SECONDS_BETWEEN_TRIES = 0.002

_holds: list[tuple[float, str]] = []


def run(data_dir: Path) -> None:
    sites.use(data_dir)
    at_the_limits(data_dir)
    with_a_long_history(data_dir)
    print("\n| The longest holds on the write lock | s |\n|---|--:|")
    for seconds, label in nlargest(SHOWN, _holds):
        print(f"| {label} | {seconds:.2f} |")


def at_the_limits(data_dir: Path) -> None:
    gm = campaigns.begin(User.objects.create_user("limits"), "Limits", "bright-future")
    party = [
        Newcomer(name=f"Hero {n}", bonds=bonds_from({f"Kin {n}.{k}": 1 for k in range(BONDS_EACH)}))
        for n in range(MOST_CHARACTERS)
    ]
    with _watched(f"Importing {len(party)} characters with {BONDS_EACH} bonds each"):
        ids = [str(event.character_id) for event in actions.create_characters(gm, party)]
    checks = [Command("check", id, {"ability": "wis", "dc": 10}) for id in ids]
    with _watched(f"One roll for all {len(party)}"):
        first, *_ = actions.perform(gm, checks)
    for _ in range(undo.MOST_REVERSED // len(checks)):
        actions.perform(gm, checks)
    with _watched(f"Undoing {undo.MOST_REVERSED:,} events"):
        reversal, *_ = undo.undo(gm, first, undo.Reach.SINCE)
    with _watched("Taking that undo back"):
        undo.take_back(gm, reversal)
    with _watched(f"Changing the game of {len(party)} characters"):
        rules.change(gm, Rules(game=STARTERS["madness"]))
    _move_the_clock(gm.membership.user)
    gm = campaigns.begin(gm.membership.user, "World", "bright-future")
    notes.write_vault(path := data_dir / "vault.zip", NOTES)
    with path.open("rb") as file, _watched(f"Importing {NOTES} notes"):
        preview = reading.read(gm, vaults.in_file(file, path.name))
        saving.save(gm, preview.upload, update_shared=False)
    page = pages.create(gm, pages.NewPage("Nobody"))
    Link.objects.bulk_create(
        Link(campaign=gm.campaign, source=uuid4(), key="widow") for _ in range(LINKS)
    )
    with _watched(f"Giving a page a name that {LINKS:,} texts link to"):
        pages.edit(gm, page, {"name": "Widow"})
    assert page.id in Link.objects.filter(key="widow").values_list("page", flat=True)
    with _watched(f"`reindex`, for {NOTES} pages"):
        indexes.rebuild(gm.campaign)


def _move_the_clock(user: User) -> None:
    """Each of them has a timer for their rest."""
    gm = campaigns.begin(user, "Clock", "strands")
    hurt = {"health": 2, "composure": 2}
    party = [Newcomer(name=f"Hero {number}", sheet=hurt) for number in range(MOST_CHARACTERS)]
    actions.create_characters(gm, party)
    with _watched(f"Moving the clock by a year for {len(party)} wounded characters"):
        actions.perform(gm, [Command("wait", inputs={"minutes": 52 * WEEK})])


def with_a_long_history(data_dir: Path) -> None:
    original = Campaign.objects.earliest("created_at")
    gm, size = viewer_of(original.creator, original.id), f"{original.last_seq:,} events"
    path = data_dir / "campaign.json"
    with path.open("w") as written, _watched(f"Exporting {size}"):
        written.writelines(export_campaign(gm))
    with path.open("rb") as file:
        with _watched(f"Importing {size}"):
            copy = import_campaign(file, original.creator)
        with _watched("An import that fails part of the way"), suppress(_Failed):
            import_campaign(file, original.creator, progress=_fail)
    player = original.memberships.filter(is_gm=False).earliest("user")
    Membership.objects.create(campaign=copy.campaign, user=player.user)
    busiest = Character.objects.filter(campaign=copy.campaign, claimable=True).earliest("order")
    with _watched("Claiming a character in that copy"):
        people.claim(viewer_of(player.user, copy.campaign.id), busiest)
    with _watched("Removing a member"):
        people.remove(gm, player)
    with _watched("`backup`"):
        call_command("backup", data_dir / "backup.sqlite3", stdout=StringIO())
    with _watched(f"`reindex`, for {size}"):
        indexes.rebuild(original)
    with _watched(f"Deleting {size}"):
        deleting.delete(copy, erase_now=True)
        while Campaign.objects.filter(id=copy.campaign.id).exists():
            time.sleep(0.2)


class _Failed(Exception):
    pass


def _fail(done: int, total: int) -> None:
    if done >= total // 2:
        raise _Failed


@contextmanager
def _watched(label: str) -> Iterator[None]:
    """A second connection keeps trying for the lock. A hold is the longest that it goes without."""
    ended, gaps = threading.Event(), [0.0]

    def keep_trying(database: str) -> None:
        with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as rival:
            last_had, refused = time.perf_counter(), False
            while not ended.wait(_SECONDS_BETWEEN_TRIES) or refused:
                try:
                    rival.executescript("BEGIN IMMEDIATE; ROLLBACK")
                except sqlite3.OperationalError:
                    refused = True
                else:
                    gaps.append(time.perf_counter() - last_had if refused else 0)
                    last_had, refused = time.perf_counter(), False

    rival = threading.Thread(target=keep_trying, args=[connection.settings_dict["NAME"]])
    rival.start()
    try:
        yield
    finally:
        ended.set()
        rival.join()
    _holds.append((max(gaps), label))
