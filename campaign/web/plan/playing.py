"""Playing a scene, which shows the GM its words beside what came of it."""

from uuid import UUID

from django.forms import CharField, Form, HiddenInput
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.models import Event, Page, PlannedScene
from campaign.play import staging
from campaign.visible.clues import clues_of
from campaign.visible.events import see
from campaign.visible.known import known_to
from campaign.visible.planned_scenes import planned_scene, plays_of, see_scene
from campaign.visible.viewer import Viewer
from campaign.web.plan.plan import in_detail
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.outcomes import outcome, result_page
from campaign.web.shared.http.responses import form_page, one_time_key, page_of
from campaign.web.shared.http.reviews import review_of, save_review
from campaign.world.reviews import Unreviewed
from mechanics.errors import Refused


class _AgainForm(Form):
    again = CharField(widget=HiddenInput, initial="yes")


@require_POST
@gm_view
def play(request: Request, gm: Viewer, scene_id: UUID, *, ask: bool = False) -> HttpResponse:
    scene = planned_scene(gm, scene_id)
    try:
        if scene.handout:
            save_review(request, gm, scene.handout)
        events = staging.fire(
            gm, scene, ask=ask, again="again" in request.POST, key=one_time_key(request)
        )
    except Unreviewed as refusal:
        return _review_first(request, gm, scene, refusal.page)
    if not (scene.notes or scene.clues.exists()) and events[0].action != Event.SET_SCENE:
        return outcome(request, gm, gm.rules.actions[scene.action], events)
    if request.htmx:
        return _with_its_notes(request, gm, scene, events)
    return redirect(page_of(gm, "played_scene", scene.id))


@gm_view
def played(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    scene = planned_scene(gm, scene_id)
    if not (plays := plays_of(gm, scene)):
        raise Refused("That scene is waiting in the plan.")
    return _with_its_notes(request, gm, scene, plays[-1])


@gm_view
def read(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    scene = planned_scene(gm, scene_id)
    context = {
        "scene": in_detail(known_to(gm), scene, clues_of(gm, scene.adventure_id)),
        "plays": [see(gm, events[0]) for events in plays_of(gm, scene)],
    }
    return render(request, "plan/read.html", context)


def _review_first(request: Request, gm: Viewer, scene: PlannedScene, handout: Page) -> HttpResponse:
    return form_page(
        request,
        "world/share.html",
        _AgainForm() if "again" in request.POST else Form(),
        title=f"Play {scene.title}",
        lead="The scene is not played yet. It gives its handout to every player.",
        review=review_of(request, gm, handout),
        button="Play the scene",
    )


def _with_its_notes(
    request: Request, gm: Viewer, scene: PlannedScene, events: list[Event]
) -> HttpResponse:
    seen = see_scene(known_to(gm), scene, clues_of(gm, scene.adventure_id))
    return result_page(request, gm, events, template="plan/played.html", planned=seen)
