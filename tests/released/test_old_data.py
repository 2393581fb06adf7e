"""The demo as the first release stored it. These files are never remade: see docs/compatibility.md.

`contents.json` has what that release showed of each campaign.
"""

import json
import lzma
from pathlib import Path

import pytest

from campaign.models import User
from campaign.play import undo
from campaign.store.loading import load
from campaign.store.verifying import disagreements
from mechanics.formats.readings import readings
from mechanics.view import View
from tests.cast import Browserless
from tests.exchange.files import imported, manage

HERE = Path(__file__).parent
CONTENTS = json.loads((HERE / "contents.json").read_bytes())


def assert_opens_whole(content):
    gm = imported(content, User.objects.get_or_create(username="heir")[0])
    campaign, expected = gm.campaign, CONTENTS[gm.campaign.name]
    state = load(campaign).state
    found = {each.name: readings(View(state, id)) for id, each in state.characters.items()}
    assert found.keys() == expected["characters"].keys()
    for name, then in expected["characters"].items():
        assert {key: found[name][key] for key in then} == then
    assert campaign.events.count() == expected["events"]

    client = Browserless(gm.membership.user)
    for page in ("", "screen/", "chronicle/", *(f"characters/{id}/" for id in state.characters)):
        assert client.get(campaign.get_absolute_url() + page).status_code == 200
    undo.undo(gm, None)
    assert disagreements(campaign) == []


@pytest.mark.parametrize("campaign", CONTENTS.values(), ids=lambda campaign: campaign["file"])
def test_a_campaign_file_of_format_1_opens_whole(db, campaign):
    assert_opens_whole((HERE / "format-1" / campaign["file"]).read_bytes())


@pytest.mark.exhaustive
def test_the_first_releases_database_opens_whole(db, tmp_path):
    backup, site = tmp_path / "backup", tmp_path / "site"
    backup.write_bytes(lzma.decompress((HERE / "database-0001.sqlite3.xz").read_bytes()))
    manage(site, "restore", backup)
    assert f"{len(CONTENTS)} campaigns checked" in manage(site, "verify")
    assert manage(site, "create_token", "player1")
    for campaign in CONTENTS.values():
        assert_opens_whole(manage(site, "export_campaign", campaign["id"]))
