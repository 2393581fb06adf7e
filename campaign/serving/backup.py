"""Copying a whole SQLite site, and bringing a copy back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.migrations.loader import MigrationLoader

from mechanics.errors import Refused

UNFINISHED = ".frayed-"
"""How the name of a folder starts, while a copy is being made in it."""
_SECONDS_TO_WAIT = 20
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_LOGINS = {
    "django_session": "DELETE FROM {}",
    "campaign_signinlink": "DELETE FROM {}",
    "campaign_pushsubscription": "DELETE FROM {}",
    "campaign_push": "DELETE FROM {}",
    "campaign_opentab": "DELETE FROM {}",
    "campaign_sitesettings": "UPDATE {} SET mail_password = '', discord_bot_token = ''",
    "campaign_discordcode": "DELETE FROM {}",
}
"""By table, how to remove what would let the holder of a file act as someone else."""


class Damaged(Refused):
    def __init__(self) -> None:
        super().__init__(
            "The site's database is damaged. Stop the site, and use the restore command with "
            "your newest backup. Frayed keeps its own under backups/ in the data folder."
        )


def copy_database(source: Path, target: Path) -> None:
    """Copy one moment of a database that may be in use. `target` appears sound, or not at all."""
    with TemporaryDirectory(dir=target.parent, prefix=UNFINISHED) as folder:
        unfinished = Path(folder, target.name)
        # It holds password hashes and every secret of every campaign.
        unfinished.touch(mode=0o600)
        with _noticing_damage(), _opened(source) as original, _opened(unfinished) as copy:
            original.backup(copy)
            # Out of WAL mode the copy is one file, which can be read from a read-only disk.
            copy.execute("PRAGMA journal_mode=DELETE")
        check_sound(unfinished)
        unfinished.replace(target)


def copy_without_logins(backup: Path, target: Path) -> None:
    """Copy a backup that is to leave the server, without its logins."""
    copy_database(backup, target)
    with _opened(target) as copy:
        tables = {name for [name] in copy.execute("SELECT name FROM sqlite_master")}
        for table in tables & _LOGINS.keys():  # An older release's backup has only some.
            copy.execute(_LOGINS[table].format(table))
        copy.commit()
        copy.execute("VACUUM")  # Or the deleted rows could still be read in the file.


def check_sound(database: Path) -> None:
    """Reads every page of it."""
    with _noticing_damage(), _opened(database) as opened:
        if opened.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Damaged


def migrations_in(database: Path) -> set[tuple[str, str]]:
    with _opened(database) as opened:
        return set(opened.execute("SELECT app, name FROM django_migrations"))


def check_backup(backup: Path) -> None:
    """Refuse anything but a sound Frayed database that this release can run."""
    if not backup.is_file():
        raise Refused(f"There is no file {backup}.")
    try:
        with _opened(backup) as database:
            database.execute("SELECT ruleset, last_seq FROM campaign_campaign LIMIT 1")
        check_sound(backup)
        applied = migrations_in(backup)
    except (sqlite3.DatabaseError, Damaged) as error:
        if isinstance(error, Damaged) or error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            raise Refused(f"{backup} is damaged or cut short. Try another backup.") from None
        raise Refused(f"{backup} is not a Frayed backup.") from None
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise Refused(f"{backup} comes from a newer release of Frayed. Upgrade this site first.")


def holds_data(database: Path) -> bool:
    """Everything on a site hangs from an account. What cannot be read may hold anything."""
    if not database.exists():
        return False
    try:
        with _opened(database) as site:
            if not site.execute("SELECT 1 FROM sqlite_master").fetchone():
                return False
            return site.execute("SELECT 1 FROM campaign_user").fetchone() is not None
    except sqlite3.DatabaseError:
        return True


def restore_database(backup: Path, database: Path, keep_as: Path | None) -> None:
    """Put the backup in the database's place, having saved what was there as `keep_as`."""
    try:
        if keep_as:
            copy_database(database, keep_as)
    except Damaged:
        # SQLite may neither read nor overwrite it, so its files are moved as they are.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{suffix}")).exists():
                part.rename(f"{keep_as}{suffix}")
    database.touch(mode=0o600)
    # Through SQLite and not by replacing the file, beside which an old WAL could be lying.
    with _opened(backup) as saved, _opened(database) as site:
        saved.backup(site)


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in _DAMAGE:
            raise Damaged from None
        raise


def _opened(path: Path) -> closing[sqlite3.Connection]:
    """Open a database without ever creating its file."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, uri=True, timeout=_SECONDS_TO_WAIT))
