"""One-time links that sign a device in: one's own second device, or a guest who lost theirs."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaign.models import Membership, SignInLink, User
from campaign.play import access, keys
from campaign.text.paths import path_to
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused

OWN_LIFETIME = timedelta(minutes=5)
GUEST_LIFETIME = timedelta(minutes=30)


def for_own_device(user: User) -> str:
    """Gives the link's path. Using it leaves the person's other logins as they are."""
    return _issue(user, OWN_LIFETIME, None)


def for_guest(gm: Viewer, member: Membership) -> str:
    """Gives the link's path. Using it ends all of the guest's other access."""
    gm.require_gm()
    if not member.user.is_guest_only_of(gm.campaign.id):
        raise Refused(
            f"{member} has a password, or has joined another campaign. Only the site’s owner can "
            "let them back in."
        )
    return _issue(member.user, GUEST_LIFETIME, gm.membership)


def find(secret: str, key: str = "") -> SignInLink | None:
    """The link, if it would work now. A spent one works only for the form that spent it."""
    links = SignInLink.objects.select_related("user", "issued_by").filter(
        Q(spent_with="") | Q(spent_with=keys.digest(key)),
        digest=keys.digest(secret),
        expires_at__gt=timezone.now(),
        user__is_active=True,
    )
    link = links.first()
    if link is None or link.login_hash != link.user.get_session_auth_hash():
        return None
    return link if link.issued_by is None or _may_still_help(link.issued_by, link.user) else None


@transaction.atomic
def spend(secret: str, key: str = "") -> User | None:
    """Whom to sign in. `key` is the form's, since after a double click only the second counts."""
    if link := find(secret, key):
        access.locked_account(link.user_id)
        link = find(secret, key)
    if link is None:
        return None
    if not link.spent_with:
        if link.issued_by:
            access.end_other_access(link.user)
        link.spent_with = keys.digest(key or secrets.token_hex())
        link.login_hash = link.user.get_session_auth_hash()
        link.save()
    return link.user


@transaction.atomic
def _issue(user: User, lifetime: timedelta, issued_by: Membership | None) -> str:
    """Make a link, in place of the last link that the same person made for this account."""
    now, secret = timezone.now(), secrets.token_urlsafe(24)
    SignInLink.objects.filter(Q(expires_at__lte=now) | Q(user=user, issued_by=issued_by)).delete()
    SignInLink.objects.create(
        user=user,
        issued_by=issued_by,
        digest=keys.digest(secret),
        login_hash=user.get_session_auth_hash(),
        expires_at=now + lifetime,
    )
    return path_to("sign_in", secret)


def _may_still_help(gm: Membership, guest: User) -> bool:
    campaigns = list(guest.memberships.values_list("campaign", flat=True))
    return gm.is_gm and guest.is_guest_only_of(gm.campaign_id) and campaigns == [gm.campaign_id]
