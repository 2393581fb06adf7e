"""Getting the data folder and the database ready, or saying plainly why they are not."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from campaign.models import SharedKey
from campaign.serving.backup import Damaged, copy_database, migrations_in

START_UP_LOCK = int.from_bytes(b"frayed")
_LONGEST_WAIT_SECONDS = 3600


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def require_data_folder() -> None:
    try:
        Path(settings.STATIC_ROOT).mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=settings.DATA_DIR).close()
        if file := sqlite_file():
            # Closing a database file drops this process's locks on it, so this precedes connecting.
            os.close(os.open(file, os.O_RDWR | os.O_CREAT, 0o600))
    except OSError as error:
        raise CommandError(
            f"Cannot write in the data folder {settings.DATA_DIR}: {error.strerror}. "
            "Set FRAYED_DATA_DIR to a folder that this user can write in."
        ) from None


def require_site() -> None:
    """Refuse unless a site exists, for a command that should not quietly make or change one."""
    file = sqlite_file()
    applied, pending = _migration_state() if file is None or file.exists() else (False, True)
    if not applied:
        raise CommandError(
            f"There is no site in {file.parent if file else 'this database'} yet. "
            "Start one with the serve command, or set FRAYED_DATA_DIR or DATABASE_URL to yours."
        )
    if pending:
        raise CommandError("The database is from an older release. Run serve once to upgrade it.")


@contextmanager
def alone_in_the_folder() -> Iterator[None]:
    """Wait for any other process that is starting, or making a backup, in this data folder."""
    # An empty SQLite file is a lock that works on every system, and that a crash releases.
    lock = sqlite3.connect(settings.DATA_DIR / "start-up.lock", timeout=_LONGEST_WAIT_SECONDS)
    with closing(lock):
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def starting_alone() -> Iterator[None]:
    """Wait for any other server that is starting on this data folder or this database."""
    with alone_in_the_folder(), closing(connection):  # Closing also releases PostgreSQL's lock.
        while connection.vendor == "postgresql" and not _took_advisory_lock():
            time.sleep(0.2)
        yield


@contextmanager
def running() -> Iterator[None]:
    """Mark the data folder as in use by a server. Any number of them can share it."""
    with closing(_running_lock(timeout=_LONGEST_WAIT_SECONDS)) as lock:
        lock.execute("BEGIN")
        lock.execute("SELECT 1 FROM sqlite_master").fetchall()  # Which takes a reader's lock.
        yield


@contextmanager
def stopped() -> Iterator[None]:
    """Refuse a site that is running, and keep it from starting meanwhile."""
    with closing(_running_lock(timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise CommandError(
                f"The site in {settings.DATA_DIR} is running, and was left as it is. Stop it first."
            ) from None
        yield


def migrate() -> Path | None:
    """Gives the backup, if there was a SQLite database to upgrade."""
    applied, pending = _migration_state()
    file = sqlite_file()
    under_way = settings.DATA_DIR / "upgrade-under-way"
    backup = _copy_before_upgrade(file, under_way) if applied and pending and file else None
    # Even with none pending, since it also brings the search text up to this release.
    call_command("migrate", interactive=False, verbosity=0)
    under_way.unlink(missing_ok=True)
    return backup


def share_secret_key() -> None:
    """On PostgreSQL the first server's key becomes every server's, and their workers'."""
    if sqlite_file() is None and not os.environ.get("FRAYED_SECRET_KEY"):
        key, _ = SharedKey.objects.get_or_create(id=1, defaults={"value": str(settings.SECRET_KEY)})
        settings.SECRET_KEY = os.environ["FRAYED_SECRET_KEY"] = key.value


def _copy_before_upgrade(file: Path, under_way: Path) -> Path:
    """Copy the database. After an interrupted upgrade, give the copy that `under_way` names."""
    folder = Path(settings.DATA_DIR, "backups")
    folder.mkdir(exist_ok=True)
    earlier = folder / under_way.read_text() if under_way.exists() else folder
    if earlier.is_file() and migrations_in(earlier) < migrations_in(file):
        return earlier
    backup = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    try:
        copy_database(file, backup)
    except Damaged as damage:
        raise CommandError(f"{damage.reason} It was not upgraded.") from None
    under_way.write_text(backup.name)
    return backup


def _running_lock(timeout: int) -> sqlite3.Connection:
    return sqlite3.connect(settings.DATA_DIR / "running.lock", timeout=timeout)


def _migration_state() -> tuple[bool, bool]:
    """Whether any migration has been applied, and whether any has not."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise CommandError(
            "This database has been used by a newer release of Frayed, and was left as it is. "
            "Upgrade Frayed, or restore the backup from before that upgrade."
        )
    return bool(loader.applied_migrations), bool(executor.migration_plan(loader.graph.leaf_nodes()))


def _took_advisory_lock() -> bool:
    # Asking again and again, since another's long migration would outlast `lock_timeout`.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [START_UP_LOCK])
        return bool(cursor.fetchone()[0])
