"""Decorators that turn a campaign's id in the URL into the member who is asking."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from campaign.access import Viewer, viewer_of
from campaign.models import User
from mechanics.errors import Forbidden, Refused

VIEW_AS = "view_as"
"""In the session: the id of the membership through whose eyes a GM is looking."""


class Request(HttpRequest):
    """A request as the middleware leaves it for a view that needs a login."""

    user: User
    htmx: HtmxDetails
    viewer: Viewer


PageView = Callable[..., HttpResponseBase]


def member_view(view: PageView) -> PageView:
    """Calls `view(request, viewer, ...)`. A refusal that it does not catch gets a page."""

    @wraps(view)
    def guarded(request: Request, campaign_id: UUID, **kwargs: Any) -> HttpResponseBase:
        request.viewer = viewer = _looking_through(request, viewer_of(request.user, campaign_id))
        if viewer.read_only and request.method == "POST":
            raise PermissionDenied("You are viewing as a player, which changes nothing.")
        try:
            return view(request, viewer, **kwargs)
        except Forbidden as refusal:
            raise PermissionDenied(refusal.reason) from None
        except Refused as refusal:
            return refusal_page(request, refusal)

    return guarded


def gm_view(view: PageView) -> PageView:
    @member_view
    @wraps(view)
    def guarded(request: Request, viewer: Viewer, **kwargs: Any) -> HttpResponseBase:
        viewer.require_gm()
        return view(request, viewer, **kwargs)

    return guarded


def refusal_page(request: Request, refusal: Refused, **context: Any) -> HttpResponse:
    status = 422 if request.method == "POST" else 200
    return render(request, "refused.html", {"reason": refusal.reason, **context}, status=status)


def _looking_through(request: Request, viewer: Viewer) -> Viewer:
    if viewer.is_gm and (chosen := request.session.get(VIEW_AS)):
        players = viewer.campaign.memberships.filter(id=chosen, is_gm=False)
        if player := players.select_related("user").first():
            return Viewer(player, read_only=True)
    return viewer
