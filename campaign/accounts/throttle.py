"""Rate limits. They are counted in the database, which every worker and server shares."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from campaign.models import Attempt, Campaign
from campaign.models.users import fold

HOURLY_LIMITS = {Attempt.Kind.SIGN_UP: 30, Attempt.Kind.RESET_MAIL: 5, Attempt.Kind.NEW_EMAIL: 10}
JOINS_AN_HOUR = 60


def admits(request: HttpRequest, kind: Attempt.Kind, form: forms.BaseForm) -> bool:
    """Count an attempt from this address. Past the limit, say so on the form, and only that."""
    _forget_old_attempts()
    source = {"kind": kind, "address": request.META["REMOTE_ADDR"]}
    # Added before counting, so that simultaneous attempts cannot all see the last free place.
    attempt = Attempt.objects.create(**source)
    if Attempt.objects.filter(**source).count() <= HOURLY_LIMITS[kind]:
        return True
    attempt.delete()
    # Whether the name is taken is one of the things that the limit protects.
    form.errors.clear()
    form.add_error(None, "There have been too many attempts from your network. Try in an hour.")
    return False


def is_crowded(campaign: Campaign) -> bool:
    """An invitation that has got out must not flood its campaign from many addresses."""
    _forget_old_attempts()
    joins = Attempt.objects.filter(kind=Attempt.Kind.JOIN, address=campaign.id.hex)
    return joins.count() >= JOINS_AN_HOUR


def count_joining(campaign: Campaign) -> None:
    Attempt.objects.create(kind=Attempt.Kind.JOIN, address=campaign.id.hex)


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The username as django-axes counts it, so that `Ann` and `ANN` are one."""
    return fold((credentials or request.POST).get("username") or "")


def _forget_old_attempts() -> None:
    Attempt.objects.filter(at__lt=timezone.now() - timedelta(hours=1)).delete()
