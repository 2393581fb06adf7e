"""Slowing down guesses at one account from many addresses. django-axes slows each address.

A pause for everyone would let anybody lock a person out, so it spares a browser in which that
person has logged in before.
"""

from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.models.users import fold

MOST_FAILURES = 20
PAUSED = (
    "Many wrong passwords have been tried for that name, so new browsers must wait a quarter of an "
    "hour. On a device where you are signed in, your account page can sign this one in now."
)
_COOKIE = "known_browser"
_REMEMBERED_SECONDS = 365 * 24 * 60 * 60


def is_paused(request: HttpRequest, name: str) -> bool:
    if request.get_signed_cookie(_COOKIE, None, salt=fold(name), max_age=_REMEMBERED_SECONDS):
        return False
    since = timezone.now() - settings.AXES_COOLOFF_TIME
    recent = AccessAttempt.objects.filter(username=fold(name), attempt_time__gt=since)
    failures: int = recent.aggregate(all=Sum("failures_since_start", default=0))["all"]
    return failures >= MOST_FAILURES


def remember_browser(request: HttpRequest, response: HttpResponse, name: str) -> None:
    response.set_signed_cookie(
        _COOKIE,
        "yes",
        salt=fold(name),
        max_age=_REMEMBERED_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
