"""Decorators that turn a campaign's id in the URL into the member who is asking."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from campaign.models import User
from campaign.play import access, letters
from campaign.store.snapshots import snapshots_of
from campaign.visible.inbox import Addressed, inbox_of
from campaign.visible.viewer import Viewer, viewers_for_pages
from mechanics.errors import Forbidden, Refused

VIEW_AS = "view_as"
"""The session's key for the membership through whose eyes a GM is looking."""


class Request(HttpRequest):
    """A request as the middleware leaves it for a view that needs a login."""

    user: User
    htmx: HtmxDetails
    viewer: Viewer
    viewers: list[Viewer]
    inbox: list[Addressed]


PageView = Callable[..., HttpResponseBase]
ViewT = TypeVar("ViewT", bound=PageView)


def viewers_for(request: Request) -> list[Viewer]:
    """Read once, before the page's data, so that the page's poll stamp is never ahead of it."""
    if not hasattr(request, "viewers"):
        request.viewers = viewers_for_pages(request.user)
        # `serve` sends them within a minute, but it may have been off, or not be the server.
        if any(each.post_is_due for each in request.viewers):
            letters.send_due()
            request.viewers = viewers_for_pages(request.user)
    return request.viewers


def inbox_for(request: Request) -> list[Addressed]:
    """Read once, for the masthead's count and for the page."""
    if not hasattr(request, "inbox"):
        request.inbox = inbox_of(viewers_for(request))
    return request.inbox


def member_view(view: PageView) -> PageView:
    """Calls `view(request, viewer, ...)`. A refusal that it does not catch gets a page."""

    @wraps(view)
    def guarded(request: Request, campaign_id: UUID, **kwargs: Any) -> HttpResponseBase:
        own = next((each for each in viewers_for(request) if each.campaign.id == campaign_id), None)
        if own is None:
            raise Http404
        request.viewer = viewer = _looking_through(request, own)
        if viewer.read_only and request.method == "POST" and not hasattr(view, "changes_nothing"):
            raise PermissionDenied("You are viewing as a player, which changes nothing.")
        if request.method == "GET":
            # The page's state and the banner's, in one set of queries.
            snapshots_of([e.campaign for e in viewers_for(request) if e is own or e.may_be_asked])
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


def owner_view(view: PageView) -> PageView:
    """Lets in only the site's owner."""

    @wraps(view)
    def guarded(request: Request, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied("Only the site's owner can do that.")
        return view(request, **kwargs)

    return guarded


def not_for_guests(view: PageView) -> PageView:
    """Keeps guests out of the pages that lead to starting a campaign."""

    @wraps(view)
    def guarded(request: Request, **kwargs: Any) -> HttpResponseBase:
        try:
            access.refuse_guest(request.user, "start a campaign")
        except Forbidden as refusal:
            raise PermissionDenied(refusal.reason) from None
        return view(request, **kwargs)

    return guarded


def changes_nothing(view: ViewT) -> ViewT:
    """Marks a posted preview, so that a GM who is viewing as a player may still ask for it."""
    vars(view)["changes_nothing"] = True
    return view


def refusal_page(request: Request, refusal: Refused, **context: Any) -> HttpResponse:
    status = 422 if request.method == "POST" else 200
    return render(request, "refused.html", {"reason": refusal.reason, **context}, status=status)


def _looking_through(request: Request, viewer: Viewer) -> Viewer:
    if viewer.is_gm and (chosen := request.session.get(VIEW_AS)):
        players = viewer.campaign.memberships.filter(id=chosen, is_gm=False)
        if player := players.select_related("user").first():
            return replace(viewer, membership=player, read_only=True)
    return viewer
