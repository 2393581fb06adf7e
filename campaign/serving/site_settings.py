"""The settings that the site's owner can change in the browser. Environment variables win."""

from typing import Any, NamedTuple

from django.conf import settings

from campaign.models import SiteSettings


class DiscordApplication(NamedTuple):
    id: str
    public_key: str
    bot_token: str


def stored() -> SiteSettings:
    """Read afresh each time, so that every worker follows a change at once."""
    return SiteSettings.objects.first() or SiteSettings()


def change(**values: Any) -> None:
    SiteSettings.objects.update_or_create(id=1, defaults=values)


def public_url() -> str:
    """Empty if there is none. Only one from the environment limits how the site is reached."""
    return settings.PUBLIC_URL or stored().public_url


def sends_mail() -> bool:
    return settings.SENDS_MAIL or bool(stored().mail_host)


def discord_application() -> DiscordApplication:
    """Its parts are empty if there is none. One from the environment need have no bot."""
    if settings.DISCORD_APPLICATION_ID:
        return DiscordApplication(
            settings.DISCORD_APPLICATION_ID, settings.DISCORD_PUBLIC_KEY, settings.DISCORD_BOT_TOKEN
        )
    row = stored()
    return DiscordApplication(
        row.discord_application_id, row.discord_public_key, row.discord_bot_token
    )
