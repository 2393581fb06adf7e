"""What surrounds every page: the banner, and the poll that keeps the page live."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET
from django_htmx.http import trigger_client_event

from campaign.models import Membership
from campaign.views.guards import Request
from campaign.visible.banner import banner


def layout(request: HttpRequest) -> dict[str, Any]:
    """A context processor."""
    in_dialog = request.headers.get("HX-Target") == "dialog-body"
    return {
        "in_dialog": in_dialog,
        "layout": "fragment.html" if in_dialog else "base.html",
        "viewer": getattr(request, "viewer", None),
        "chrome": cache(partial(_chrome, request)),
    }


@require_GET
def poll(request: Request) -> HttpResponse:
    stamp = _combined(
        Membership.objects.filter(user=request.user.id).values_list("stamp", flat=True)
    )
    if stamp == request.GET.get("seen"):
        return HttpResponse(status=204)
    response = render(request, "base.html#poll", {"stamp": stamp})
    return trigger_client_event(response, "frayed:changed")


def _chrome(request: Any) -> dict[str, Any]:
    viewer = getattr(request, "viewer", None)
    rows = Membership.objects.filter(user=request.user.id).values_list(
        "id", "stamp", "campaign", "campaign__name", "campaign__x_card", "is_gm", named=True
    )
    stamps = {row.id: row.stamp for row in rows}
    if viewer and viewer.membership.id in stamps:
        # Read before the page's data was, so that a change in between is still polled.
        stamps[viewer.membership.id] = viewer.membership.stamp
    return {
        "stamp": _combined(stamps.values()),
        "x_cards": [row for row in rows if row.campaign__x_card],
        "calls": banner(request.user.id, viewer),
    }


def _combined(stamps: Iterable[int]) -> str:
    each = list(stamps)
    return f"{len(each)}-{sum(each)}"
