"""Signing a device in without its password, and keeping a guest's device signed in."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth import HASH_SESSION_KEY, login
from django.http import HttpResponseBase
from django.utils import timezone

from campaign.models import User
from campaign.web.shared.http.guards import Request

GUEST_IDLE_LIMIT = timedelta(days=365)
_RENEWED_ON = "renewed_on"


def sign_in(request: Request, user: User) -> None:
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    _renew_if_guest(request)


def keep_this_login(request: Request) -> None:
    """Keep this session alive after the person's other logins have been ended.

    Django's own function gives the session a new key, so a lost answer would lock a guest out.
    """
    request.session[HASH_SESSION_KEY] = request.user.get_session_auth_hash()
    request.session.save()


class KeepGuestsSignedIn:
    """A guest has no password to log in again with, so each day's first visit renews the login."""

    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        _renew_if_guest(request)
        return self.get_response(request)


def _renew_if_guest(request: Request) -> None:
    today = timezone.now().date().isoformat()
    is_guest = request.user.is_authenticated and request.user.is_guest
    if is_guest and request.session.get(_RENEWED_ON) != today:
        request.session[_RENEWED_ON] = today
        request.session.set_expiry(int(GUEST_IDLE_LIMIT.total_seconds()))
