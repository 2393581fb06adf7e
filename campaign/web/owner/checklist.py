"""What players cannot do yet on this site, and why."""

from typing import NamedTuple

from campaign.serving import site_settings
from campaign.serving.public_url import reach_warning, site_url
from campaign.web.shared.http.guards import Request


class Check(NamedTuple):
    ability: str
    obstacle: str
    """Empty once players have it."""


def checklist(request: Request) -> list[Check]:
    url = site_url(request)
    is_local = bool(reach_warning(url))
    return [
        Check(
            "Open the site from anywhere",
            f"Links start with {url}, which does not work over the internet. Put a tunnel in "
            "front of the site, as the manual's “Hosting from home” shows."
            if is_local
            else "",
        ),
        Check(
            "Log in safely, and get notices on a phone",
            "" if url.startswith("https://") else "That needs https://, which a tunnel provides.",
        ),
        Check(
            "Follow links in e-mail and on Discord",
            "The site has no public address on the internet to build them from."
            if reach_warning(site_url(None))
            else "",
        ),
        Check(
            "Reset a password and get news by e-mail",
            "" if site_settings.sends_mail() else "Mail is not set up.",
        ),
    ]
