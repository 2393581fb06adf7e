from uuid import UUID

from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.play import clues
from campaign.visible import clues as visible
from campaign.visible import planned_scenes
from campaign.visible.viewer import Viewer
from campaign.web.clues.forms import ClueForm, HandingForm
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import done, form_page, page_of, posted, refusals_on


@member_view
def what_we_know(request: Request, viewer: Viewer) -> HttpResponse:
    return render(request, "clues/what_we_know.html", {"learnt": visible.learnt(viewer)})


@gm_view
def listed(request: Request, gm: Viewer, adventure_id: UUID) -> HttpResponse:
    adventure = planned_scenes.adventure(gm, adventure_id)
    context = {"title": f"Clues in {adventure.title}", "clues": visible.clues_of(gm, adventure.id)}
    return render(request, "clues/clues.html", context)


@gm_view
def new(request: Request, gm: Viewer, adventure_id: UUID) -> HttpResponse:
    """`?scene=` is ticked to begin with."""
    adventure = planned_scenes.adventure(gm, adventure_id)
    form = ClueForm(posted(request), adventure)
    form.initial["scenes"] = request.GET.getlist("scene")
    if form.is_valid():
        with refusals_on(form):
            clues.write(gm, adventure, form.cleaned_data["text"], form.cleaned_data["scenes"])
            return done(request, "The clue is in your plan.", adventure)
    return form_page(request, "form.html", form, title="A clue", button="Add the clue")


@gm_view
def edit(request: Request, gm: Viewer, clue_id: UUID) -> HttpResponse:
    clue = visible.clue(gm, clue_id)
    form = ClueForm(posted(request), clue.adventure, clue)
    if form.is_valid():
        with refusals_on(form):
            clues.change(gm, clue, form.values(), form.opened())
            return done(request, "Saved.", clue.adventure)
    return form_page(request, "clues/edit.html", form, title="A clue", button="Save", id=clue.id)


@gm_view
def remove(request: Request, gm: Viewer, clue_id: UUID) -> HttpResponse:
    clue = visible.clue(gm, clue_id)
    if request.method == "POST":
        clues.remove(gm, clue)
        return done(request, "The clue is removed.", clue.adventure)
    return form_page(
        request,
        "form.html",
        Form(),
        title="Remove this clue?",
        lead="Undo cannot bring it back. Anyone who has been told it still knows it.",
        button="Remove it",
        danger=True,
    )


@require_POST
@gm_view
def hand_out(request: Request, gm: Viewer, clue_id: UUID) -> HttpResponse:
    clue, form = visible.clue(gm, clue_id), HandingForm(request.POST)
    if not form.is_valid():
        raise Http404
    chosen = form.cleaned_data["character"]
    to = gm.character(chosen) if chosen else None
    scene = clue.scenes.filter(id=form.cleaned_data["scene"]).first()
    clues.hand_out(gm, clue, to, scene)
    return done(request, f"{to.name if to else 'Everyone'} knows it now.", page_of(gm, "screen"))
