"""Sending an open tab elsewhere once its reader's place in the campaign has changed."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from campaign.text.paths import path_to
from campaign.visible.departures import why_out_of
from campaign.web.frame.seen import Seen
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import go_to


def send_on(request: Request, seen: Seen, now: Seen) -> HttpResponse:
    if not now.role:
        try:
            campaign_id = UUID(seen.campaign)
        except ValueError:
            return go_to(request, "", "home")
        return go_to(request, why_out_of(request.user, campaign_id), "home")
    if now.role == "gm":
        messages.success(request, "You are now a GM of this campaign.")
        return HttpResponseClientRefresh()
    notice = "You are now a player in this campaign, and no longer a GM."
    return go_to(request, notice, path_to("campaign", UUID(now.campaign)))
