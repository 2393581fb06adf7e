"""The GM's own pages: the screen, the digest and the plan."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import Viewer
from campaign.play import people, scenes
from campaign.views.guards import Request, gm_view
from campaign.views.responses import done, one_time_key, page_of
from campaign.views.results import outcome
from campaign.visible import timeline
from campaign.visible.digest import digest as make_digest
from campaign.visible.plan import plan as make_plan
from campaign.visible.screen import screen as make_screen
from campaign.visible.sight import look
from campaign.visible.table import coming, see_campaign

_RECENT = 5


@gm_view
def screen(request: Request, gm: Viewer) -> HttpResponse:
    context = {
        "campaign": see_campaign(gm),
        "screen": make_screen(look(gm)),
        "recent": timeline.page(gm, timeline.Filters(), size=_RECENT),
    }
    people.mark_read(gm)
    return render(request, "gm/screen.html", context)


@gm_view
def digest(request: Request, gm: Viewer) -> HttpResponse:
    sight = look(gm)
    context = {"campaign": see_campaign(gm), "digest": make_digest(sight), "coming": coming(sight)}
    return render(request, "gm/digest.html", context)


@gm_view
def plan(request: Request, gm: Viewer) -> HttpResponse:
    return render(request, "gm/plan.html", {"plan": make_plan(look(gm))})


@require_POST
@gm_view
def scene(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    """`how` is the button: "roll", "ask", "up" or "remove"."""
    found, how = get_object_or_404(gm.campaign.scenes, id=scene_id), request.POST.get("how")
    if how == "up":
        scenes.move_up(gm, found)
    elif how == "remove":
        scenes.remove(gm, found)
    else:
        events = scenes.fire(gm, found, ask=how == "ask", key=one_time_key(request))
        return outcome(request, gm, gm.campaign.rules.actions[found.action], events)
    return done(request, "", page_of(gm, "plan"))
