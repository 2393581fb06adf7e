"""Links that stand in for a password or prove an address. They are signed, so none is stored."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode

from campaign.models import User

RESET_DAYS = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


class _AddressTokens(PasswordResetTokenGenerator):
    key_salt = "confirm an e-mail address"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """The same once the address is confirmed, so that a second click is no error."""
        return repr((user.pk, user.password, user.unconfirmed_email or user.email, timestamp))


address_tokens = _AddressTokens()


def site_has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def owner_path() -> str:
    """Only the accounts' URLs are loaded for it, since `serve` needs no other view."""
    return reverse("become_owner", "campaign.accounts.urls", args=[_owner_token()])


def is_owner_token(token: str) -> bool:
    return constant_time_compare(token, _owner_token())


def reset_path(user: User) -> str:
    """It stops working once the password changes or the user logs in."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[uid, default_token_generator.make_token(user)])


def confirmation_path(user: User) -> str:
    """It stops working once the password changes or another address is given."""
    return reverse("confirm_email", args=[user.pk, address_tokens.make_token(user)])


def _owner_token() -> str:
    return salted_hmac(__name__, "owner", algorithm="sha256").hexdigest()[:32]
