"""Who may play through Discord, and where: binding a channel, linking an account, and joining.

Every Discord user or channel that is given here came from a signed interaction.
"""

import secrets
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from campaign.models import (
    Campaign,
    DiscordAccount,
    DiscordChannel,
    DiscordCode,
    DiscordJoinRequest,
    DiscordLink,
    DiscordWebhook,
    User,
)
from campaign.models.users import fold
from campaign.play import guests, keys, people, stamps
from campaign.play.ledger import locked
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused

CODE_MINUTES = 15
MOST_JOIN_REQUESTS = 20
_JOIN_REQUESTS_LAST = timedelta(days=7)

channel_bound = Signal()
"""Sent under the lock, with `campaign`."""


class DiscordUser(NamedTuple):
    number: str
    name: str


def issue_code(gm: Viewer) -> str:
    """Make a code that binds a channel, in place of that GM's last one."""
    gm.require_gm()
    code = secrets.token_hex(8)
    expires_at = timezone.now() + timedelta(minutes=CODE_MINUTES)
    with locked(gm, stamps.nobody):
        DiscordCode.objects.update_or_create(
            gm=gm.membership, defaults={"digest": keys.digest(code), "expires_at": expires_at}
        )
    return code


def bind(code: str, number: str, name: str) -> Campaign:
    """The campaign leaves any channel that it had. A channel is never taken from another."""
    wrong = Refused("That code is wrong, used or too old. Make another on the site's Discord page.")
    codes = DiscordCode.objects.filter(
        digest=keys.digest(code.strip().lower()), expires_at__gt=timezone.now(), gm__is_gm=True
    )
    if (found := codes.select_related("gm__campaign").first()) is None:
        raise wrong
    with locked(Viewer(found.gm), stamps.gms) as campaign:
        if not codes.delete()[0]:
            raise wrong
        others = DiscordChannel.objects.filter(number=number).exclude(campaign=campaign)
        others.filter(campaign__deleted=True).delete()
        if others.exists():
            raise Refused("Another campaign is played here. Its GM can unbind it on the site.")
        DiscordChannel.objects.update_or_create(
            campaign=campaign, defaults={"number": number, "name": name}
        )
        channel_bound.send(Campaign, campaign=campaign)
    return campaign


def unbind(gm: Viewer) -> None:
    gm.require_gm()
    with locked(gm, stamps.gms, even_if_archived=True) as campaign:
        DiscordChannel.objects.filter(campaign=campaign).delete()
        DiscordWebhook.objects.filter(campaign=campaign, number="").delete()
        campaign.discord_join_requests.all().delete()


@transaction.atomic
def link(user: User, discord_user: DiscordUser) -> None:
    """Link the two accounts, in place of any link that either of them had."""
    theirs = DiscordLink.objects.filter(Q(user=user) | Q(number=discord_user.number))
    theirs.exclude(user=user, number=discord_user.number).delete()
    DiscordLink.objects.update_or_create(user=user, defaults=discord_user._asdict())


def unlink(user: User) -> None:
    DiscordLink.objects.filter(user=user).delete()


def choose_notices(linked: DiscordLink, *, direct: bool | None, mentions: bool | None) -> None:
    """Turn direct messages and mentions on or off. None leaves one as it is."""
    if direct is not None:
        linked.direct_messages, linked.problem, linked.outlook = direct, "", ""
        linked.save(update_fields=["direct_messages", "problem", "outlook"])
    accounts = DiscordAccount.objects.filter(user=linked.user)
    if mentions:
        accounts.update_or_create(user=linked.user, defaults={"number": linked.number})
    elif mentions is False:
        accounts.delete()


def ask_to_join(campaign: Campaign, discord_user: DiscordUser, name: str) -> bool:
    """False if they are waiting already."""
    if campaign.archived:
        raise Refused("This campaign is archived.")
    linked = DiscordLink.objects.filter(number=discord_user.number).first()
    name = linked.user.username if linked else guests.username_for(name)
    if campaign.memberships.filter(user__folded_name=fold(name)).exists():
        raise Refused(
            f"Someone in this campaign is called {name} already. If that is you, use /link. If "
            "not, use /join again and give another name."
        )
    requests = campaign.discord_join_requests
    requests.filter(asked_at__lte=timezone.now() - _JOIN_REQUESTS_LAST).delete()
    if requests.exclude(number=discord_user.number).count() >= MOST_JOIN_REQUESTS:
        raise Refused("Too many people are waiting to join. Ask the GM to answer them first.")
    names = {"name": name, "discord_name": discord_user.name}
    return requests.get_or_create(number=discord_user.number, defaults=names)[1]


def waiting_to_join(campaign: Campaign) -> list[DiscordJoinRequest]:
    lately = timezone.now() - _JOIN_REQUESTS_LAST
    return list(campaign.discord_join_requests.filter(asked_at__gt=lately))


def admit(gm: Viewer, request_id: UUID) -> Viewer:
    """Someone with no linked account becomes a guest."""
    gm.require_gm()
    with locked(gm, stamps.nobody) as campaign:
        asked = _take(campaign, request_id)
        linked = DiscordLink.objects.filter(number=asked.number).first()
        if linked is None:
            member = guests.admit(campaign, asked.name)
            link(member.membership.user, DiscordUser(asked.number, asked.discord_name))
            return member
        member = people.add_member(linked.user, campaign)
        # A guest's second campaign ends their other access. This is the way that they came by.
        linked.save()
        return member


def turn_away(gm: Viewer, request_id: UUID) -> str:
    """Gives their name."""
    gm.require_gm()
    with locked(gm, stamps.nobody) as campaign:
        return _take(campaign, request_id).name


def _take(campaign: Campaign, request_id: UUID) -> DiscordJoinRequest:
    asked = next((each for each in waiting_to_join(campaign) if each.id == request_id), None)
    if asked is None:
        raise Refused("That has been answered already, or has lapsed.")
    asked.delete()
    return asked
