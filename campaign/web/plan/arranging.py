"""The plan's buttons, which move, copy and remove its scenes."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.play import planning
from campaign.visible.planned_scenes import adventures, planned_scene
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.inputs import ItemField
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import done, form_page, one_time_key, posted, refusals_on
from mechanics.fields import Item


@require_POST
@gm_view
def move(request: Request, gm: Viewer, scene_id: UUID, step: int) -> HttpResponse:
    scene = planned_scene(gm, scene_id)
    planning.move(gm, scene, step, key=one_time_key(request))
    return done(request, "", scene.adventure)


@require_POST
@gm_view
def copy(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    scene = planned_scene(gm, scene_id)
    planning.copy(gm, scene, key=one_time_key(request))
    return done(request, "The copy comes next after it.", scene.adventure)


@require_POST
@gm_view
def leave_for_later(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    scene = planned_scene(gm, scene_id)
    planning.shelve(gm, scene, later=True)
    return done(request, "It stays off the GM screen until you bring it back.", scene.adventure)


@require_POST
@gm_view
def bring_back(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    scene = planned_scene(gm, scene_id)
    planning.shelve(gm, scene, later=False)
    return done(request, "It is back, at the end of the plan.", scene.adventure)


@require_POST
@gm_view
def keep_only_words(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    scene = planned_scene(gm, scene_id)
    planning.keep_only_words(gm, scene)
    return done(request, "The scene is only words now.", scene.adventure)


@gm_view
def transfer(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    scene, form = planned_scene(gm, scene_id), forms.Form(posted(request))
    every = {str(each.id): each for each in adventures(gm).defer("notes")}
    items = [Item(id, each.title) for id, each in every.items()]
    here = str(scene.adventure_id)
    form.fields["adventure"] = ItemField(items, label="Adventure", compact=True, initial=here)
    if form.is_valid():
        with refusals_on(form):
            planning.transfer(gm, scene, every[form.cleaned_data["adventure"]])
            return done(request, "It is at the end of that adventure.", scene.adventure)
    return form_page(request, "form.html", form, title=f"Move “{scene.title}”", button="Move it")


@gm_view
def remove(request: Request, gm: Viewer, scene_id: UUID) -> HttpResponse:
    """The plan asks first only where words would be lost."""
    scene = planned_scene(gm, scene_id)
    if request.method == "POST":
        planning.remove(gm, scene)
        return done(request, "", scene.adventure)
    return form_page(
        request,
        "form.html",
        forms.Form(),
        title=f"Remove “{scene.title}”?",
        lead="Its text and your notes go with it, and undo cannot bring them back.",
        button="Remove it",
        danger=True,
    )
