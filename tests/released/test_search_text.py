"""Stored search text follows the release that reads it."""

import dataclasses
import sqlite3
from contextlib import closing

import pytest

from campaign.serving import database
from campaign.store import index_version, indexes
from mechanics.tones import varied
from tests.released.sites import restored
from tests.site.reading import text


@pytest.mark.sqlite
def test_restoring_the_first_releases_database_makes_its_authors_searchable(tmp_path):
    site = restored("database-0001.sqlite3.xz", tmp_path)

    def by_author(file):
        with closing(sqlite3.connect(file)) as opened:
            query = "SELECT count(*) FROM campaign_searchtext WHERE text LIKE '%player1'"
            return opened.execute(query).fetchone()[0]

    assert by_author(tmp_path / "backup") == 0 < by_author(site / "frayed.sqlite3")


def test_a_reworded_sentence_is_found_after_the_next_start(
    transactional_db, cast, ann, monkeypatch
):
    [event] = cast.do("threat", cast.akra, [20], entry="corpse")
    index_version.catch_up()
    sayings, key = cast.viewer().rules.sayings.by_name, event.facts[-1]["key"]
    monkeypatch.setitem(sayings, key, dataclasses.replace(sayings[key], tones=varied("Unmoved.")))
    search = cast.url("timeline") + "?q=unmoved"
    assert "Unmoved." not in text(ann.get(search))
    database.migrate()
    assert "Unmoved." in text(ann.get(search))

    monkeypatch.setattr(indexes, "rebuild", lambda campaign: pytest.fail("Nothing has changed."))
    database.migrate()
