"""The backups that nobody has to ask for."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from campaign.serving import backup, daily_backups, database
from tests.hosting.sites import damage


@pytest.fixture
def site(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    file = tmp_path / "frayed.sqlite3"
    with closing(sqlite3.connect(file)) as made, made:
        made.executescript(
            "CREATE TABLE campaign_user (name); CREATE TABLE campaign_event (text);"
            "INSERT INTO campaign_user VALUES ('Gwen'); INSERT INTO campaign_event VALUES ('Hush');"
        )
    monkeypatch.setattr(database, "sqlite_file", lambda: file)
    return file


@pytest.fixture
def on(monkeypatch, site):
    """A round of the chore, this many days after a Monday. Gives the days that have a backup."""
    monday = datetime(2100, 1, 4, tzinfo=UTC)

    def round_on(day):
        monkeypatch.setattr(timezone, "now", lambda: monday + timedelta(days=day))
        daily_backups.make_if_due()
        return [(each.made_at - monday).days for each in daily_backups.kept()]

    return round_on


def test_one_is_made_at_first_and_then_daily(on):
    assert [on(0), on(0.9), on(1)] == [[0], [0], [1, 0]]
    assert backup.holds_data(daily_backups.kept()[0].file)


def test_a_week_of_days_and_a_month_of_weeks_are_kept_however_long_the_site_was_off(on):
    for day in range(45):
        kept = on(day)
    assert kept == [44, 43, 42, 41, 40, 39, 38, 35, 28, 21, 14]
    assert on(400) == [400, 44, 43, 42, 41, 40, 39, 35, 28, 21]


def test_backing_up_by_hand_spares_the_days_first(on, site):
    on(0), on(1)
    for day in (1.25, 1.5):
        on(day)
        daily_backups.make(site)
    assert [each.made_at.hour for each in daily_backups.kept()] == [12, 0, 0]


def test_a_site_without_accounts_gets_none(on, site):
    site.write_bytes(b"")
    assert on(0) == []


def test_a_damaged_database_pushes_out_no_good_backup(on, site):
    on(0)
    sound = site.read_bytes()
    damage(site, "campaign_event")
    assert [on(day) for day in range(1, 10)][-1] == [0]
    assert "database is damaged" in daily_backups.problem()
    site.write_bytes(sound)
    assert (on(10), daily_backups.problem()) == ([10, 0], "")


def test_on_a_tight_disk_the_oldest_make_way_but_never_the_newest(on, monkeypatch):
    def leave(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))

    on(0), on(1), on(2)
    leave(daily_backups._SPARE_BYTES)
    assert on(3) == [3, 2, 1]
    leave(1_000_000)
    assert on(4) == [3, 2, 1]
    assert daily_backups.problem() == "The disk is nearly full. Free 500 MB on it."


def test_what_a_killed_backup_left_is_cleared_away(on):
    (left := daily_backups.folder() / f"{backup.UNFINISHED}x").mkdir(parents=True)
    on(0)
    assert not left.exists()
