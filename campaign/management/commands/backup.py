from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.exchange import console
from campaign.serving import backup


class Command(BaseCommand):
    help = "Copy the whole site to a file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with console.explained():
            database = console.sqlite_only(instead="pg_dump")
            if not backup.holds_data(database):
                raise CommandError(f"There is no site to back up in {database.parent}.")
            if file.is_dir() or not file.parent.is_dir():
                raise CommandError(f"{file} has to be a file in a folder that exists.")
            if file.exists() and file.samefile(database):
                raise CommandError(f"{file} is the site's own database. Choose another file.")
            if file.exists() and file.stat().st_size and not replace:
                raise CommandError(f"{file} exists already. Add --replace to overwrite it.")
            backup.copy_database(database, file)
        self.stdout.write(f"Backed up the site to {file}.")
