from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.play import stamps, steps
from campaign.visible import timeline
from campaign.visible.campaigns import see_campaign
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.screen.panel import panel_for
from campaign.web.screen.screen import screen as make_screen
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.outcomes import outcome
from campaign.web.shared.http.responses import ODD_BUTTON, one_time_key
from mechanics.common.clock import wait
from mechanics.errors import Refused

_RECENT = 4


@gm_view
def screen(request: Request, gm: Viewer) -> HttpResponse:
    known = known_to(gm)
    panel = panel_for(known, request.GET)
    if request.htmx.target == "panel-content":
        return render(request, "screen/panel/_body.html", {"panel": panel})
    context = {
        "campaign": see_campaign(gm),
        "screen": make_screen(known),
        "panel": panel,
        "recent": timeline.lately(gm, _RECENT),
    }
    stamps.mark_read(gm)
    return render(request, "screen/screen.html", context)


@require_POST
@gm_view
def step(request: Request, gm: Viewer) -> HttpResponse:
    try:
        label, end = request.GET["step"], int(request.GET["end"])
    except (KeyError, ValueError):
        raise Refused(ODD_BUTTON) from None
    return outcome(request, gm, wait, steps.take(gm, label, end, key=one_time_key(request)))
