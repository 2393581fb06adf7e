"""The plan's buttons, which move, copy and remove its scenes."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.play import planning
from campaign.visible.planned_scenes import planned_scene
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import done, form_page, one_time_key, page_of


@require_POST
@gm_view
def move(request: Request, gm: Viewer, scene_id: UUID, step: int) -> HttpResponse:
    planning.move(gm, planned_scene(gm, scene_id), step, key=one_time_key(request))
    return done(request, "", page_of(gm, "plan"))


@require_POST
@gm_view
def copy(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    planning.copy(gm, planned_scene(gm, scene_id), key=one_time_key(request))
    return done(request, "The copy comes next after it.", page_of(gm, "plan"))


@require_POST
@gm_view
def leave_for_later(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    planning.shelve(gm, planned_scene(gm, scene_id), later=True)
    return done(request, "It stays off the GM screen until you bring it back.", page_of(gm, "plan"))


@require_POST
@gm_view
def bring_back(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    planning.shelve(gm, planned_scene(gm, scene_id), later=False)
    return done(request, "It is back, at the end of the plan.", page_of(gm, "plan"))


@require_POST
@gm_view
def keep_only_words(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    planning.keep_only_words(gm, planned_scene(gm, scene_id))
    return done(request, "The scene is only words now.", page_of(gm, "plan"))


@gm_view
def remove(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    """The plan asks first only where words would be lost."""
    scene = planned_scene(gm, scene_id)
    if request.method == "POST":
        planning.remove(gm, scene)
        return done(request, "", page_of(gm, "plan"))
    return form_page(
        request,
        "form.html",
        forms.Form(),
        title=f"Remove “{scene.title}”?",
        lead="Its text and your notes go with it, and undo cannot bring them back.",
        button="Remove it",
        danger=True,
    )
