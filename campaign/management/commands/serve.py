import os
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.discord import registration
from campaign.models import User
from campaign.notices import sending
from campaign.notices.discord.courier import DiscordCourier
from campaign.notices.discord.direct import DirectMessageCourier
from campaign.notices.mail.courier import MailCourier
from campaign.notices.push.courier import PushCourier
from campaign.play import deleting, letters
from campaign.serving import chores, daily_backups, database, server, site_settings, static
from campaign.serving.network import Endpoint, free_endpoint
from campaign.serving.public_url import absolute_url
from campaign.serving.signed_links import owner_path, site_has_owner
from campaign.store import erasing

MOST_WORKERS = 64


class Command(BaseCommand):
    help = "Get the site ready, and serve it until interrupted."
    requires_system_checks = ()  # They import every view, which only the workers need.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on your network"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument(
            "--workers",
            type=int,
            default=min(os.cpu_count() or 1, 2),
            help="processes that answer requests (default: one a core, up to 2)",
        )
        parser.add_argument("--demo", action="store_true", help="fill an empty site with the demo")
        parser.add_argument(
            "--dev", action="store_true", help="reload changed code, and show errors in the browser"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers goes from 1 to {MOST_WORKERS}.")
        endpoint = free_endpoint(host, port)
        if options["dev"] and not ip_address(endpoint.ip).is_loopback:
            raise CommandError("--dev answers only this computer, so it takes no other --host.")
        settings.SERVED_URL = os.environ["FRAYED_SERVED_URL"] = endpoint.urls()[0]

        database.require_data_folder()
        with database.running():
            self.serve(endpoint, workers, demo=options["demo"], dev=options["dev"])

    def serve(self, endpoint: Endpoint, workers: int, *, demo: bool, dev: bool) -> None:
        with database.starting_alone():
            self.prepare(demo=demo)
            welcome = self.welcome(endpoint)
        # Preparing takes a while, in which another server may have started.
        free_endpoint(endpoint.ip, endpoint.port)

        erasing.resume()
        chores.start(
            daily_backups.make_if_due,
            deleting.erase_overdue,
            letters.send_due,
            registration.register_if_due,
        )
        couriers: list[sending.AnyCourier] = [
            DiscordCourier(),
            PushCourier(),
            MailCourier(),
            DirectMessageCourier(),
        ]
        with sending.in_background(couriers):
            server.run(endpoint, workers, when_answering=lambda: self.say(welcome), dev=dev)

    def prepare(self, *, demo: bool) -> None:
        self.say(f"Getting ready. The data folder is {settings.DATA_DIR}")
        if backup := database.migrate():
            self.say(f"Upgraded the database. It is kept as it was in {backup}")
        database.share_secret_key()
        static.collect_if_changed()
        if demo and User.objects.exists():
            self.say("This site already has accounts, so the demo was not added.")
        elif demo:
            call_command("demo", stdout=self.stdout)
            self.stdout.flush()

    def welcome(self, endpoint: Endpoint) -> str:
        first, *others = endpoint.urls()
        lines = [f"Frayed is running at {absolute_url(None, '/')} (Ctrl+C stops it)"]
        if site_settings.public_url():
            lines.append(f"It is listening on {first}/")
        elif endpoint.on_every_network:
            lines.append("Share that address with people on your network, and use it yourself.")
            lines += [f"If they cannot open it, try {url}/" for url in others]
        if not site_has_owner():
            link = absolute_url(None, owner_path())
            lines.append(f"Create the owner's account with this one-time link: {link}")
            if endpoint.on_every_network and not site_settings.public_url():
                lines.append(f"In a container, use http://localhost:{endpoint.port}{owner_path()}")
        return "\n".join(lines)

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
