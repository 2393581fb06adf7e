from functools import partial
from typing import Any, cast
from uuid import UUID

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_GET
from django_htmx.http import trigger_client_event

from campaign.models import Membership
from campaign.serving import streams
from campaign.web.frame.departures import send_on
from campaign.web.frame.frame import Frame
from campaign.web.frame.seen import Seen
from campaign.web.frame.tabs import tabs
from campaign.web.shared.http.guards import Request
from mechanics.look import Look


def layout(request: HttpRequest) -> dict[str, Any]:
    """A context processor."""
    in_dialog = request.headers.get("HX-Target") == "dialog-body"
    viewer = getattr(request, "viewer", None)
    # Django's own would mask the token afresh for each form, and a page can have dozens.
    csrf_token = SimpleLazyObject(partial(get_token, request))
    return {
        "csrf_token": csrf_token,
        "user": getattr(request, "user", None),
        "messages": get_messages(request),
        "in_dialog": in_dialog,
        "layout": "fragment.html" if in_dialog else "base.html",
        "viewer": viewer,
        "look": viewer.rules.look if viewer else Look(),
        "tabs": viewer and partial(tabs, viewer, request.path),
        "changeable": not (viewer and viewer.campaign.archived),
        "can_stream": streams.can_stream(request),
        "frame": Frame(cast(Request, request), viewer and viewer.campaign.id),
    }


@require_GET
def poll(request: Request) -> HttpResponse:
    """A campaign's page reloads for that campaign alone. Others change only its frame."""
    members = list(
        Membership.objects.filter(user=request.user.id).only("campaign", "stamp", "is_gm")
    )
    seen, now = Seen.sent_in(request.GET), Seen.of(members, request.GET.get("campaign", ""))
    if now == seen:
        return HttpResponse(status=204)
    if seen.role and now.role != seen.role:
        return send_on(request, seen, now)
    if now.campaign and now.here == seen.here:
        context = {"query": now.query, "polled_frame": Frame(request, UUID(now.campaign))}
        return render(request, "frame/news_from_elsewhere.html", context)
    response = render(request, "frame/_poll.html", {"query": now.query})
    return trigger_client_event(response, "frayed:changed")


@require_GET
def roll_requests(request: Request) -> HttpResponse:
    """The requests to roll, for the title of a tab that is hidden and so does not poll."""
    prompts = Frame(request, None).here.prompts
    return JsonResponse({"requests": [each.links.quick for each in prompts if each.is_roll]})


@require_GET
def stream(request: Request) -> HttpResponse:
    streams.hand_over(request, request.user.id)
    return HttpResponse(status=204)
