"""The settings that the site's owner can change in the browser. Environment variables win."""

from typing import Any

from django.conf import settings

from campaign.models import SiteSettings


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
