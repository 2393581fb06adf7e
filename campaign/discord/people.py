"""Binding a channel, and getting in: linking an account, joining, and the way to the site."""

from typing import NamedTuple
from uuid import UUID

from django.core import signing
from django.db import transaction

from campaign.discord import waiting
from campaign.discord.callers import Caller
from campaign.discord.replies import ChannelUpdate, Reply, note
from campaign.models import DiscordAccount, DiscordLink, DiscordPost
from campaign.models.discord_application import DISCORD_NAME_LIMIT
from campaign.notices.discord import outbox, posts
from campaign.notices.discord.channels import bots_channel
from campaign.notices.discord.message import Message, bold, link, plain
from campaign.play import discord_access, safety, sign_in_links
from campaign.play.discord_access import DiscordUser
from campaign.serving import site_settings
from campaign.text.paths import path_to
from mechanics.errors import Refused

LINK_MINUTES = 15
_SALT = "link a Discord account"


class Linking(NamedTuple):
    discord_user: DiscordUser
    replaces: DiscordLink | None


def bind(caller: Caller) -> Reply:
    interaction = caller.interaction
    if not (interaction.guild_id and interaction.channel_id):
        raise Refused("Use that in the channel in which you want to play.")
    name = (interaction.channel.name or "")[:DISCORD_NAME_LIMIT]
    campaign = discord_access.bind(interaction.text("code"), interaction.channel_id, name)
    lines = [f"{bold(campaign.name)} is now played here."]
    if caller.link is None:
        lines.append(f"To act as its GM, {_link_to_confirm(caller)}.")
    return Message(lines)


def start_linking(caller: Caller) -> Reply:
    now = f"You are linked to {bold(caller.link.user.username)}." if caller.link else ""
    words = f"Log in on the site, and {_link_to_confirm(caller)}."
    return Message([now, words, f"-# It works for {LINK_MINUTES} minutes. Give it to nobody."])


def linking(token: str) -> Linking | None:
    """What a link from `/link` would do, unless it is too old or has been used."""
    try:
        number, name, replaced = signing.loads(token, salt=_SALT, max_age=LINK_MINUTES * 60)
    except signing.BadSignature:
        return None
    present = DiscordLink.objects.filter(number=number).first()
    unused = replaced == str(present and present.id)
    return Linking(DiscordUser(number, name), present) if unused else None


def join(caller: Caller) -> Reply:
    campaign, interaction = caller.campaign, caller.interaction
    if caller.link and campaign.memberships.filter(user=caller.link.user).exists():
        return waiting.show(caller)
    name = interaction.text("name") or interaction.nickname
    with transaction.atomic():
        if discord_access.ask_to_join(campaign, interaction.sender, name):
            outbox.announce(campaign, DiscordPost.Kind.JOIN)
    if bots_channel(campaign.id):
        return note("The GM has been asked. Once they let you in, use /waiting.")
    return note("Tell the GM to let you in with /waiting. Then use /waiting yourself.")


def admit(caller: Caller, request_id: str) -> Reply:
    member = discord_access.admit(caller.viewer, UUID(request_id)).membership
    welcome = f"{bold(member.user.username)} has joined. Use `/waiting` to get a character."
    return _decided(caller, welcome)


def turn_away(caller: Caller, request_id: str) -> Reply:
    name = discord_access.turn_away(caller.viewer, UUID(request_id))
    return _decided(caller, f"{bold(name)} was not let in.")


def site(caller: Caller) -> Reply:
    if not (caller.link and caller.link.user.is_guest):
        return Message([link("Open Frayed", path_to("home"))])
    path = sign_in_links.for_own_device(caller.link.user)
    minutes = sign_in_links.OWN_LIFETIME.seconds // 60
    warning = f"-# It works once, within {minutes} minutes. Give it to nobody."
    return Message([link("Sign in to Frayed", path), warning])


def notify(caller: Caller) -> Reply:
    linked, interaction = caller.require_link(), caller.interaction
    direct, mentions = interaction.flag("direct-messages"), interaction.flag("mentions")
    if direct and not site_settings.discord_application().bot_token:
        raise Refused("This site has no bot, so it cannot send direct messages.")
    discord_access.choose_notices(linked, direct=direct, mentions=mentions)
    is_mentioned = DiscordAccount.objects.filter(user=linked.user).exists()
    return Message(
        [
            f"Direct messages about what waits for you: {_on_or_off(linked.direct_messages)}",
            plain(linked.problem),
            f"Mentions in the channel: {_on_or_off(is_mentioned)}",
        ]
    )


def raise_x_card(caller: Caller) -> Reply:
    safety.raise_x_card(caller.viewer)
    where = "here and on the site" if bots_channel(caller.campaign.id) else "on the site"
    return note(f"The X-card is raised {where}. Nobody is told who raised it.")


def clear_x_card(caller: Caller, number: str) -> Reply:
    caller.viewer.require_gm()
    campaign = caller.viewer.campaign
    if not (campaign.x_card and number == str(campaign.webhook.x_cards)):
        raise Refused("That X-card has been lowered, or raised again since.")
    safety.clear_x_card(caller.viewer)
    return ChannelUpdate(Message(["The X-card was raised. The GM has lowered it."]))


def _decided(caller: Caller, outcome: str) -> Reply:
    rest = posts.join_requests(caller.viewer.campaign) or Message([])
    return ChannelUpdate(Message([outcome, *rest.lines], rows=rest.rows))


def _link_to_confirm(caller: Caller) -> str:
    sender = caller.interaction.sender
    present = DiscordLink.objects.filter(number=sender.number).first()
    token = signing.dumps([*sender, str(present and present.id)], salt=_SALT)
    return link("confirm which account is yours", path_to("discord_link", token))


def _on_or_off(setting: bool) -> str:
    return "**on**" if setting else "**off**"
