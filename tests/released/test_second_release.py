"""What release 1.1 stored. These files are never remade: see docs/compatibility.md.

`contents-0026.json` has what that release held in each campaign, and `fact-keys-0026.json` every
fact that it could store.
"""

import json
import sqlite3
from contextlib import closing

import pytest

from campaign import games
from campaign.models import Campaign, User
from campaign.play import campaigns, undo
from campaign.store.loading import load
from campaign.store.verifying import disagreements
from campaign.visible import scenes
from mechanics.formats import rules_file
from mechanics.formats.readings import readings
from mechanics.view import View
from tests.cast import Browserless
from tests.exchange.files import imported, manage
from tests.released.sites import HERE, call_in, restored

CONTENTS = json.loads((HERE / "contents-0026.json").read_bytes())
FACT_KEYS = json.loads((HERE / "fact-keys-0026.json").read_bytes())
PAGES = ("", "timeline/", "chronicle/", "world/", "bonds/", "rules/")
REBUILT = (
    "campaign_waitingnote",  # The preview of an import, which is made again.
    "campaign_search",
    "campaign_pagesearchtext",
    "campaign_chartpoint",
    "campaign_indexversion",
)


def assert_holds(campaign, then):
    state = load(campaign).state
    found = {each.name: readings(View(state, id)) for id, each in state.characters.items()}
    assert found.keys() == then["characters"].keys()
    for name, old in then["characters"].items():
        assert {key: found[name][key] for key in old} == old
    world = campaign.pages.filter(deleted=False)
    pages = world.values_list("name", "kind", "audience", "text", "gm_text")
    assert sorted(map(list, pages)) == then["pages"]
    assert campaign.events.count() == then["events"]
    assert campaign.pictures.count() == then["pictures"]
    assert campaign.rules_version == then["rules"]
    assert {key: campaign.schedule[key] for key in then["schedule"]} == then["schedule"]


def assert_pages_open(campaign, user):
    client = Browserless(user)
    sheets = (each.get_absolute_url() for each in campaign.characters.filter(hidden=False))
    for path in ("/", "/inbox/", *(campaign.get_absolute_url() + each for each in PAGES), *sheets):
        assert client.get(path).status_code == 200, path


def assert_all_is_told(gm):
    events = list(gm.events().filter(kind="play", undone=False, struck=False).exclude(facts=[]))
    groups = scenes.grouped(events)
    assert groups
    for scene in scenes.see_scenes(gm, groups):
        prose = " ".join(each.text for each in (*scene.lines, *scene.aftermath))
        assert prose
        for event in scene.events:
            assert event.sentences
            assert event.character_name in prose
    for scene in scenes.see_scenes(gm, groups, numbers=False):
        assert scene.lines or scene.aftermath or scene.texts


def check_the_upgraded_site():
    for then in CONTENTS.values():
        campaign = Campaign.objects.get(id=then["id"])
        assert_holds(campaign, then)
        assert_pages_open(campaign, campaign.creator)
        assert_pages_open(campaign, User.objects.get(username="player1"))


def columns_of(database):
    tables = database.execute("select name from sqlite_master where name like 'campaign_%'")
    return {
        table: [row[1] for row in database.execute(f"pragma table_info({table})")]
        for (table,) in tables.fetchall()
        if not table.startswith(REBUILT)
    }


@pytest.mark.parametrize("then", CONTENTS.values(), ids=lambda then: then["file"])
def test_a_campaign_file_of_format_2_opens_whole(db, then):
    heir = User.objects.create_user("heir")
    gm = imported((HERE / "format-2" / then["file"]).read_bytes(), heir)
    assert_holds(gm.campaign, then)
    assert_pages_open(gm.campaign, heir)
    assert_all_is_told(gm)
    undo.undo(gm, None)
    assert disagreements(gm.campaign) == []


def test_the_database_at_0026_keeps_every_row_and_opens_whole(tmp_path):
    site = restored("database-0026.sqlite3.xz", tmp_path)
    with (
        closing(sqlite3.connect(tmp_path / "backup")) as old,
        closing(sqlite3.connect(site / "frayed.sqlite3")) as new,
    ):
        assert old.execute("select count(*) from campaign_inboxitem").fetchone()[0]
        for table, columns in columns_of(old).items():
            if columns:
                query = f"select {', '.join(f'[{each}]' for each in columns)} from {table}"
                assert set(old.execute(query)) <= set(new.execute(query)), table
    assert f"{len(CONTENTS)} campaigns checked" in manage(site, "verify")
    call_in(site, check_the_upgraded_site)


@pytest.mark.parametrize(
    ("file", "campaign"),
    [
        ("house-rules-1.json", "The Long Dark of the Lantern"),
        ("game-file-1.json", "A Game of Our Own"),
    ],
)
def test_a_rules_file_of_version_1_is_the_rules_that_it_was(db, file, campaign):
    rules = rules_file.read((HERE / file).read_bytes())
    gm = campaigns.begin(User.objects.create_user("heir"), "Again", rules)
    assert gm.campaign.rules_version == CONTENTS[campaign]["rules"]


@pytest.mark.parametrize("game", FACT_KEYS)
def test_every_fact_that_the_release_could_store_is_still_known(game):
    assert set(FACT_KEYS[game]) - set(games.named(game).tellings) == set()
