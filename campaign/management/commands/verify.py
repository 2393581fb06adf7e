from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.exchange import console
from campaign.models import Campaign
from campaign.serving.backup import check_sound
from campaign.serving.database import sqlite_file
from campaign.store.verifying import disagreements
from mechanics.wording import counted


class Command(BaseCommand):
    help = "Check that the database is sound, and that every sheet agrees with the event log."

    def handle(self, *args: Any, **options: Any) -> None:
        if file := sqlite_file():
            with console.explained():
                check_sound(file)
        # A campaign has no members while it is still being imported.
        campaigns = Campaign.objects.exclude(memberships=None)
        problems = [problem for campaign in campaigns for problem in disagreements(campaign)]
        if problems:
            raise CommandError("\n".join(["The state disagrees with the event log.", *problems]))
        self.stdout.write(f"{counted(len(campaigns), 'campaign')} checked: all agree with the log.")
