"""Keeping Discord's list of the slash commands the same as this release's."""

from campaign.discord.commands import declarations
from campaign.notices.courier import Verdict
from campaign.notices.discord import bot, client
from campaign.play import keys
from campaign.serving import site_settings


def is_settled() -> bool:
    """Discord has taken or refused these very commands, from this very application."""
    return site_settings.stored().discord_registered == _digest()


def register() -> None:
    application = site_settings.discord_application()
    with client.connect() as http:
        answer = bot.register(http, application.id, declarations())
    settled = answer.verdict not in (Verdict.UNAVAILABLE, Verdict.RATE_LIMITED)
    problem = (
        answer.problem if settled else "Discord did not take them just now. The site keeps trying."
    )
    site_settings.change(discord_registered=_digest() if settled else "", discord_problem=problem)


def register_if_due() -> None:
    if site_settings.discord_application().bot_token and not is_settled():
        register()


def _digest() -> str:
    return keys.digest([*site_settings.discord_application(), declarations()])
