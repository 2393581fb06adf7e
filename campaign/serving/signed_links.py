"""Links that stand in for a password. Both are signed, so neither is stored."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode

from campaign.models import User

RESET_DAYS = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


def site_has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def owner_path() -> str:
    return reverse("become_owner", args=[_owner_token()])


def is_owner_token(token: str) -> bool:
    return constant_time_compare(token, _owner_token())


def reset_path(user: User) -> str:
    """It stops working once the password changes or the user logs in."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[uid, default_token_generator.make_token(user)])


def _owner_token() -> str:
    return salted_hmac(__name__, "owner", algorithm="sha256").hexdigest()[:32]
