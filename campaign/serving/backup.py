"""Copying a whole SQLite site, and bringing a copy back."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.migrations.loader import MigrationLoader

from mechanics.errors import Refused

_SECONDS_TO_WAIT = 20


def copy_database(source: Path, target: Path) -> None:
    """Copy one moment of a database that may be in use. `target` appears whole, or not at all."""
    with TemporaryDirectory(dir=target.parent, prefix=".frayed-") as folder:
        unfinished = Path(folder, target.name)
        # It holds password hashes and every secret of every campaign.
        unfinished.touch(mode=0o600)
        with _opened(source) as original, _opened(unfinished) as copy:
            original.backup(copy)
            # Out of WAL mode the copy is one file, which can be read from a read-only disk.
            copy.execute("PRAGMA journal_mode=DELETE")
        unfinished.replace(target)


def check_backup(backup: Path) -> None:
    """Refuse anything but a sound Frayed database that this release can run."""
    if not backup.is_file():
        raise Refused(f"There is no file {backup}.")
    try:
        with _opened(backup) as database:
            database.execute("SELECT ruleset, last_seq FROM campaign_campaign LIMIT 1")
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
            [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
            raise Refused(f"{backup} is not a Frayed backup.") from None
        verdict = str(error)
    if verdict != "ok":
        raise Refused(f"{backup} is damaged or cut short. Try another backup.")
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
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        # SQLite can neither read nor overwrite it, so its files are moved as they are.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{suffix}")).exists():
                part.rename(f"{keep_as}{suffix}")
    database.touch(mode=0o600)
    # Through SQLite and not by replacing the file, beside which an old WAL could be lying.
    with _opened(backup) as saved, _opened(database) as site:
        saved.backup(site)


def _opened(path: Path) -> closing[sqlite3.Connection]:
    """Never creates the file."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, uri=True, timeout=_SECONDS_TO_WAIT))
