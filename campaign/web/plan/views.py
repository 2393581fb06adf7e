from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.models import PlannedScene
from campaign.play import planning
from campaign.visible import planned_scenes as visible
from campaign.visible.known import KnownState, known_to
from campaign.visible.viewer import Viewer
from campaign.web.plan.forms import PlannedSceneForm, WordsSceneForm
from campaign.web.plan.plan import plan as make_plan
from campaign.web.plan.plan import plannable
from campaign.web.shared.drawing import offers
from campaign.web.shared.forms import pickers
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.heavy import sometimes_heavy
from campaign.web.shared.http.responses import done, form_page, page_of, posted, refusals_on
from mechanics.actions import Command
from mechanics.engine.performing import rehearse
from mechanics.errors import Refused

Row = TypeVar("Row", bound=Model)


@gm_view
def plan(request: Request, gm: Viewer) -> HttpResponse:
    first = visible.adventures(gm).first()
    return render(request, "plan/plan.html", {"plan": make_plan(known_to(gm), first)})


@gm_view
def adventure(request: Request, gm: Viewer, adventure_id: UUID) -> HttpResponse:
    chosen = visible.adventure(gm, adventure_id)
    return render(request, "plan/plan.html", {"plan": make_plan(known_to(gm), chosen)})


@gm_view
def plan_words(request: Request, gm: Viewer) -> HttpResponse:
    """A new scene that is only words, or with `?scene=` the words of one that is in the plan."""
    form = WordsSceneForm(posted(request), gm, _being_changed(request, known_to(gm)))
    if form.is_valid():
        with refusals_on(form):
            return _save(request, gm, form, ())
    button = "Save the scene" if form.scene else "Add to the plan"
    return form_page(request, "form.html", form, title="A scene in words", button=button)


@gm_view
def plan_scene(request: Request, gm: Viewer, key: str) -> HttpResponse:
    """A new scene, or with `?scene=` one that is in the plan."""
    known = known_to(gm)
    form = _scene_form(request, known, key)
    if form.is_valid():
        with refusals_on(form):
            commands = form.commands()
            able = {view.character_id for view in offers.eligible(known, form.action)}
            for command in commands:
                if command.character in able:
                    rehearse(known.state, known.view.actor, command)
            return _save(request, gm, form, commands)
    return _scene_page(request, gm, form)


@gm_view
@sometimes_heavy
def scene_odds(request: Request, gm: Viewer, key: str) -> HttpResponse:
    known = known_to(gm)
    form = _scene_form(request, known, key)
    if request.htmx:
        return render(request, "shared/_odds.html", {"previews": form.previews(known)})
    return _scene_page(request, gm, form, previews=form.previews(known))


def _save(
    request: Request,
    gm: Viewer,
    form: PlannedSceneForm | WordsSceneForm,
    commands: Sequence[Command],
) -> HttpResponse:
    title, words = form.cleaned_data["title"], form.words()
    if form.scene:
        planning.change(gm, form.scene, title, commands, words, form.opened())
        return done(request, "The scene is in your plan.", form.scene.adventure)
    into = _named_in_the_query(request, "adventure", visible.adventures(gm))
    planning.add(gm, title, commands, words, into)
    return done(request, "The scene is in your plan.", into or page_of(gm, "plan"))


def _being_changed(request: Request, known: KnownState) -> PlannedScene | None:
    return _named_in_the_query(request, "scene", visible.planned_scenes(known.viewer))


def _named_in_the_query(request: Request, name: str, rows: QuerySet[Row]) -> Row | None:
    if not (id := request.GET.get(name)):
        return None
    try:
        return rows.get(pk=id)
    except (ObjectDoesNotExist, ValidationError):
        raise Refused(f"That {name} is no longer in the plan.") from None


def _scene_form(request: Request, known: KnownState, key: str) -> PlannedSceneForm:
    action = known.state.ruleset.actions.get(key)
    if action is None or not action.party:
        raise Http404
    if not plannable(action):
        raise Refused("That cannot be planned as a scene.")
    scene = _being_changed(request, known)
    if scene and scene.action not in (key, ""):
        raise Refused("That scene has been given another action meanwhile.")
    # Whoever is in the scene stays in it, though they could not face it just now.
    ids = {target["character"] for target in scene.targets} if scene else set()
    ids |= {view.character_id for view in offers.eligible(known, action)}
    if not (views := [view for view in known.characters if view.character_id in ids]):
        raise Refused("Nobody in the campaign can do that now.")
    return PlannedSceneForm(posted(request), known.viewer, action, views, scene)


def _scene_page(request: Request, gm: Viewer, form: PlannedSceneForm, **more: Any) -> HttpResponse:
    pickers.arrange(form, gm)
    query = f"?{request.GET.urlencode()}" if request.GET else ""
    return form_page(
        request,
        "plan/scene.html",
        form,
        action=offers.see_action(form.action),
        form_url=page_of(gm, "plan_scene", form.action.key) + query,
        odds_url=page_of(gm, "scene_odds", form.action.key) + query,
        **more,
    )
