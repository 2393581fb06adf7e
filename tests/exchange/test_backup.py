"""Each site here is a SQLite site of its own, run in other processes."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from campaign.serving import backup
from mechanics.errors import Refused
from tests.exchange.files import ROOT, manage, site_environment
from tests.hosting.sites import damage

BEGIN = """
from tests.cast import Cast
Cast.assemble()
"""
KEEP_PLAYING = """
from campaign.exchange.console import gm_of
from campaign.play.actions import perform
from mechanics.actions import Command
gm = gm_of(str(Campaign.objects.get().id))
while True:
    perform(gm, [Command("wait", inputs={"minutes": 1})])
    print(gm.campaign.clock, flush=True)
"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup of a small site."""
    folder = tmp_path_factory.mktemp("site")
    manage(folder, "migrate")
    manage(folder, "shell", "-c", BEGIN)
    backup.copy_database(folder / "frayed.sqlite3", folder / "saved")
    return folder / "saved"


@pytest.fixture
def database(saved, tmp_path):
    return shutil.copy(saved, tmp_path / "frayed.sqlite3")


def ask(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        return [row[0] for row in connection.execute(sql)]


@pytest.mark.exhaustive
def test_a_backup_taken_during_play_restores_elsewhere_and_verifies(database, tmp_path):
    command = [sys.executable, ROOT / "manage.py", "shell", "-v0", "-c", KEEP_PLAYING]
    environment = site_environment(tmp_path)
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as playing:
        try:
            acknowledged = int(playing.stdout.readline())
            manage(tmp_path, "backup", tmp_path / "during play")
            assert playing.poll() is None
        finally:
            playing.kill()
    elsewhere = tmp_path / "elsewhere"
    manage(elsewhere, "restore", tmp_path / "during play")
    assert "1 campaign checked: all agree" in manage(elsewhere, "verify")
    [restored] = ask(elsewhere / "frayed.sqlite3", "SELECT clock FROM campaign_campaign")
    assert acknowledged < restored <= ask(database, "SELECT clock FROM campaign_campaign")[0]


def test_restoring_over_data_has_to_be_asked_for_and_keeps_a_copy(saved, database, tmp_path):
    names = "SELECT name FROM campaign_campaign"
    ask(database, "UPDATE campaign_campaign SET name = 'Newer'")
    assert "Add --replace" in manage(tmp_path, "restore", saved, fails=True)
    assert ask(database, names) == ["Newer"]
    manage(tmp_path, "restore", saved, "--replace")
    [kept] = tmp_path.glob("before-restore-*")
    assert (ask(database, names), ask(kept, names)) == (["The Test"], ["Newer"])


def test_a_database_too_broken_to_open_is_moved_aside(saved, database, tmp_path):
    database.write_bytes(b"ruined" * 1000)
    assert backup.holds_data(database)
    backup.restore_database(saved, database, tmp_path / "kept")
    assert (tmp_path / "kept").read_bytes() == b"ruined" * 1000
    assert ask(database, "SELECT name FROM campaign_campaign") == ["The Test"]


def test_a_backup_overwrites_no_file_unasked(database, tmp_path):
    (tmp_path / "notes").write_text("Mine")
    assert "exists already" in manage(tmp_path, "backup", tmp_path / "notes", fails=True)
    assert (tmp_path / "notes").read_text() == "Mine"


def test_a_damaged_database_fails_verify_and_replaces_no_good_backup(saved, database, tmp_path):
    good = shutil.copy(saved, tmp_path / "good")
    damage(database, "campaign_safetynote")
    for command in (["verify"], ["backup", "--replace", good]):
        assert "database is damaged" in manage(tmp_path, *command, fails=True)
    assert good.read_bytes() == saved.read_bytes()
    manage(tmp_path, "restore", "--replace", good)
    assert "all agree" in manage(tmp_path, "verify")


def test_an_interrupted_upgrade_keeps_its_first_copy_as_the_newest(database, tmp_path):
    # The upgrade gets through one migration, and then meets a table that is in its way.
    manage(tmp_path, "migrate", "axes", "zero")
    ask(database, "CREATE TABLE axes_accessfailurelog (id)")
    before = backup.migrations_in(database)
    upgrade = ("shell", "-c", "from campaign.serving.database import migrate; migrate()")
    command = [sys.executable, ROOT / "manage.py", *upgrade]
    assert subprocess.run(command, env=site_environment(tmp_path), capture_output=True).returncode
    assert backup.migrations_in(database) > before
    ask(database, "DROP TABLE axes_accessfailurelog")
    manage(tmp_path, *upgrade)
    [copy] = (tmp_path / "backups").iterdir()
    assert backup.migrations_in(copy) == before


def test_only_its_owner_can_read_a_backup(saved):
    assert saved.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_text('{"frayed": "campaign"}'), "not a Frayed backup"),
        (lambda file: ask(file, "DROP TABLE campaign_campaign"), "not a Frayed backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:100_000]), "damaged or cut short"),
        (
            lambda file: ask(
                file, "INSERT INTO django_migrations VALUES (999, 'campaign', 'z', 0)"
            ),
            "newer release",
        ),
    ],
)
def test_a_file_that_cannot_be_restored_is_refused(database, spoil, reason):
    spoil(database)
    with pytest.raises(Refused, match=reason):
        backup.check_backup(database)


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_on_postgresql_the_commands_name_its_own_tools(tmp_path, command, tool):
    nowhere = f"postgres:///frayed?host={tmp_path}"
    assert tool in manage(tmp_path, command, tmp_path / "file", fails=True, DATABASE_URL=nowhere)
