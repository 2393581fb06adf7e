"""What the commands of this package share."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from io import UnsupportedOperation
from pathlib import Path
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from campaign.models import Membership
from campaign.serving.database import require_site, sqlite_file
from campaign.serving.long_work import Report
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused

_EVENTS_A_LINE = 5000


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise CommandError(refusal.reason) from None
    except sqlite3.Error as error:
        raise CommandError(f"SQLite could not do that: {error}.") from None
    except UnsupportedOperation:
        raise CommandError("That cannot be read from a pipe. Save it as a file first.") from None
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise CommandError(f"{place}{error.strerror or error}.") from None


def progress_of(command: BaseCommand, verb: str) -> Report:
    def show(done: int, total: int) -> None:
        if done == total or done % _EVENTS_A_LINE == 0:
            remark(command, f"{verb} {done:,} of {total:,} events.")

    return show


def remark(command: BaseCommand, line: str) -> None:
    """Write to standard error, without its colour, leaving standard output to the result."""
    command.stderr.write(line, style_func=str)


def gm_of(campaign_id: str) -> Viewer:
    """The campaign's creator, or another of its GMs if they have left."""
    require_site()
    try:
        members = Membership.objects.filter(campaign=UUID(campaign_id), is_gm=True)
    except ValueError:
        members = Membership.objects.none()
    gms = list(members.select_related("campaign", "user").order_by("user"))
    if not gms:
        raise Refused(f"There is no campaign with the id {campaign_id}. The id is in its address.")
    return Viewer(next((gm for gm in gms if gm.user_id == gm.campaign.creator_id), gms[0]))


def sqlite_only(instead: str) -> Path:
    if (file := sqlite_file()) is None:
        raise Refused(
            f"This site keeps its data in {connection.display_name}, and this command is for "
            f"SQLite. Use {instead}, or move single campaigns with export_campaign and "
            "import_campaign."
        )
    return file
