"""The entry point of both `manage.py` and the installed `frayed` command."""

import os
import sqlite3
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError, OperationalError

from campaign import __version__
from campaign.serving.start_up import loading_code

_START_A_SITE = {"demo", "createsuperuser"}
_CHECK_FOR_THEMSELVES = {"serve", "backup", "restore", "import_characters"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        return print(f"Frayed {__version__}")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    try:
        with loading_code():
            django.setup()
        if sys.argv[1:] and not {"-h", "--help"} & set(sys.argv):
            _prepare_for(sys.argv[1])
        execute_from_command_line()
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        # Narrower kinds, such as a broken constraint, are faults of ours and keep their traceback.
        if type(error) not in (DatabaseError, OperationalError, sqlite3.OperationalError):
            raise
        sys.exit(f"The database cannot be used: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _prepare_for(command: str) -> None:
    from campaign.serving import database  # It imports models, which need Django set up.

    ours = get_commands().get(command) == "campaign"
    if command in _START_A_SITE:
        database.require_data_folder()
        with database.starting_alone():
            database.migrate()
    elif command == "migrate":
        database.require_data_folder()
    elif command == "changepassword" or (ours and command not in _CHECK_FOR_THEMSELVES):
        database.require_site()
