from django.http import HttpResponse
from django.shortcuts import render

from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.forecast.forecasts import ComingScenes
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.heavy import sometimes_heavy


@gm_view
@sometimes_heavy
def forecast(request: Request, gm: Viewer) -> HttpResponse:
    """The plan's page asks after every change in the campaign, and says what it has `seen`."""
    coming = ComingScenes.of(known_to(gm))
    digest, in_the_plan = coming.digest(), request.htmx.target == "forecast"
    if in_the_plan and request.GET.get("seen") == digest:
        return HttpResponse(status=204)
    template = "forecast/_forecast.html" if in_the_plan else "forecast/forecast.html"
    return render(request, template, {"forecast": coming.forecast(), "digest": digest})
