from django.http import HttpResponse
from django.shortcuts import render

from campaign.visible.campaigns import see_campaign
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.digest.digest import digest as make_digest
from campaign.web.digest.from_home import from_home
from campaign.web.shared.drawing.agenda import coming
from campaign.web.shared.http.cursors import cursor_in
from campaign.web.shared.http.guards import Request, gm_view


@gm_view
def digest(request: Request, gm: Viewer) -> HttpResponse:
    known = known_to(gm)
    context = {
        "campaign": see_campaign(gm),
        "digest": make_digest(known, cursor_in(request, "before")),
        "from_home": from_home(known),
        "coming": coming(known),
    }
    return render(request, "digest/digest.html", context)
