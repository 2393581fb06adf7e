"""The backups that `serve` makes of a SQLite site without being asked."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from campaign.serving import backup, database
from mechanics.errors import Refused

DAYS_KEPT = 7
WEEKS_KEPT = 4
_SPARE_BYTES = 500_000_000
"""What is left free for the site itself."""
_BYTES_IN_A_PART = 500_000
_BETWEEN_BACKUPS = timedelta(days=1)
_BETWEEN_TRIES = timedelta(hours=1)
_NAME = "frayed-%Y%m%d-%H%M%S"
_NAMES = f"frayed-{'[0-9]' * 8}-{'[0-9]' * 6}.sqlite3"

logger = logging.getLogger(__name__)


class Backup(NamedTuple):
    file: Path
    made_at: datetime
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups", "daily")


def kept() -> list[Backup]:
    """Newest first."""
    return [
        Backup(file, datetime.strptime(file.stem, _NAME).replace(tzinfo=UTC), file.stat().st_size)
        for file in sorted(folder().glob(_NAMES), reverse=True)
    ]


def problem() -> str:
    """Why the last try failed, if it did. It is in a file, since the database may be the cause."""
    return _problem_file().read_text(encoding="utf-8") if _problem_file().exists() else ""


def make_if_due() -> None:
    now, site = timezone.now(), database.sqlite_file()
    is_recent = any(now - _BETWEEN_BACKUPS < each.made_at <= now for each in kept())
    just_failed = problem() and not _is_older(_problem_file(), _BETWEEN_TRIES)
    if site and not is_recent and not just_failed and backup.holds_data(site):
        make(site)


def make(site: Path) -> None:
    """Make today's backup. If that fails, `problem` says why."""
    folder().mkdir(parents=True, exist_ok=True)
    with database.alone_in_the_folder():
        _clear_unfinished()
        try:
            _make_room(site.stat().st_size)
            backup.copy_database(site, folder() / f"{timezone.now():{_NAME}}.sqlite3")
        except (Refused, OSError, sqlite3.Error) as error:
            reason = error.reason if isinstance(error, Refused) else f"It failed with: {error}."
            logger.error("No backup could be made. %s", reason)
            _problem_file().write_text(reason, encoding="utf-8")
        else:
            _problem_file().unlink(missing_ok=True)
            _thin_out()


def without_logins(saved: Backup) -> Iterator[bytes]:
    """The file to download. It is prepared before the first part is asked for."""
    if shutil.disk_usage(folder()).free < 3 * saved.size:
        raise Refused("The disk has too little room to prepare this download.")
    # If the download is never read, the folder goes when this object does.
    scratch = TemporaryDirectory(dir=folder(), prefix=backup.UNFINISHED)
    copy = Path(scratch.name, saved.file.name)
    backup.copy_without_logins(saved.file, copy)

    def parts() -> Iterator[bytes]:
        with scratch, copy.open("rb") as file:
            yield from iter(partial(file.read, _BYTES_IN_A_PART), b"")

    return parts()


def _problem_file() -> Path:
    return folder() / "problem.txt"


def _clear_unfinished() -> None:
    """What a killed process left. A newer one may be a download that is still being read."""
    for each in folder().glob(f"{backup.UNFINISHED}*"):
        if _is_older(each, _BETWEEN_TRIES):
            shutil.rmtree(each, ignore_errors=True)


def _is_older(file: Path, age: timedelta) -> bool:
    return file.stat().st_mtime <= (timezone.now() - age).timestamp()


def _make_room(size: int) -> None:
    """The oldest go first, but never the newest, and none if that would not be enough."""
    lacking = size + _SPARE_BYTES - shutil.disk_usage(folder()).free
    older = kept()[1:]
    if lacking > sum(each.size for each in older):
        raise Refused(f"The disk is nearly full. Free {lacking // 10**6 + 1:,} MB on it.")
    while lacking > 0:
        oldest = older.pop()
        oldest.file.unlink()
        lacking -= oldest.size


def _thin_out() -> None:
    """Only days and weeks that have a backup count, so a site that was off loses none by it."""
    backups = kept()
    days = [list(day) for _, day in groupby(backups, lambda each: each.made_at.date())]
    weeks = [list(week) for _, week in groupby(backups, lambda e: e.made_at.isocalendar()[:2])]
    # A day's first stays beside its last, which the owner may have made after a mishap.
    wanted = {each for day in days[:DAYS_KEPT] for each in (day[0], day[-1])}
    wanted |= {week[-1] for week in weeks[: 1 + WEEKS_KEPT]}
    for each in set(backups) - wanted:
        each.file.unlink()
