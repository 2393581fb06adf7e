"""Ending the ways into an account, and what a guest's account may not do.

A GM can sign in as a guest of theirs, through `sign_in_links`. So a guest's other access ends
whenever the account comes to hold more than that one campaign.
"""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from campaign.models import (
    Campaign,
    DiscordAccount,
    DiscordLink,
    Membership,
    PushSubscription,
    User,
)
from mechanics.errors import Forbidden


def locked_account(user_id: int) -> User:
    """The row as it is now, held until the transaction ends."""
    return User.objects.select_for_update(no_key=True).get(id=user_id)


def revoke_credentials(user: User) -> None:
    """End whatever a login can leave behind it. Every change of password calls this."""
    user.api_tokens.all().delete()
    user.push_subscriptions.all().delete()
    DiscordLink.objects.filter(user=user).delete()
    User.objects.filter(id=user.id).update(unconfirmed_email="")


@transaction.atomic
def end_other_access(guest: User) -> None:
    """End every login, link, token and subscription. `guest` is updated, to sign in anew with."""
    # Logins and sign-in links are tied to the password field, which this fills at random.
    guest.set_unusable_password()
    guest.sign_up_key = ""
    guest.save(update_fields=["password", "sign_up_key"])
    revoke_credentials(guest)
    guest.memberships.update(calendar_token=None)
    DiscordAccount.objects.filter(user=guest).delete()


@receiver(post_delete, sender=Membership)
def end_pushes_with_the_last_campaign(instance: Membership, **kwargs: Any) -> None:
    """A subscription serves all of a person's campaigns, so no one GM can end it for the others."""
    if Campaign.objects.filter(id=instance.campaign_id, deleted=True).exists():
        return  # It may be recovered, with its members as they were.
    PushSubscription.objects.filter(user=instance.user_id, user__memberships=None).delete()


def note_joining(user: User, campaign: Campaign) -> None:
    """A guest who joins a second campaign passes out of the first GM's reach, for good."""
    if not user.is_guest:
        return
    stored = locked_account(user.id)
    if stored.is_guest and stored.only_campaign not in (None, campaign.id):
        user.only_campaign = None
        user.save(update_fields=["only_campaign"])
        end_other_access(user)


def refuse_guest(user: User, wish: str) -> None:
    """`wish` completes "A guest cannot"."""
    if user.is_guest:
        raise Forbidden(f"A guest cannot {wish}. Add a password on your account page first.")
