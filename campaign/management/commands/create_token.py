from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.models import ApiToken, User


class Command(BaseCommand):
    help = "Make a personal token for the API, and print nothing but the token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            raise CommandError(f"There is no user called “{username}”.") from None
        if not user.is_active:
            raise CommandError(f"{user.username}'s account is not active.")
        self.stdout.write(ApiToken.objects.issue(user, "Made on the command line"))
