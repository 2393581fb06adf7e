from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.models import Adventure
from campaign.models.adventures import NOTES_LIMIT
from campaign.play import adventure_copies, adventures
from campaign.visible import pages, planned_scenes
from campaign.visible.viewer import Viewer, viewers_for_pages
from campaign.web.shared.forms.edit_forms import EditForm
from campaign.web.shared.forms.inputs import MARKDOWN, ItemField, TextField, prose
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import (
    done,
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Item


class AdventureForm(EditForm):
    title = TextField(label="The adventure's name", max_length=NAME_LIMIT)
    notes = prose("Background", NOTES_LIMIT, rows=6, help_text=f"For GMs only. {MARKDOWN}")


class CopyForm(forms.Form):
    def __init__(self, data: Any, elsewhere: Sequence[Viewer]) -> None:
        super().__init__(data)
        self.elsewhere = {str(each.campaign.id): each for each in elsewhere}
        items = [Item(id, each.campaign_name) for id, each in self.elsewhere.items()]
        self.fields["campaign"] = ItemField(items, label="Copy it to", compact=True)


@gm_view
def new(request: Request, gm: Viewer) -> HttpResponse:
    form = AdventureForm(posted(request), Adventure())
    if form.is_valid():
        with refusals_on(form):
            made = adventures.create(gm, **form.values(), key=one_time_key(request))
            return go_to(request, "", made)
    return form_page(request, "form.html", form, title="A new adventure", button="Begin it")


@gm_view
def edit(request: Request, gm: Viewer, adventure_id: UUID) -> HttpResponse:
    adventure = planned_scenes.adventure(gm, adventure_id)
    form = AdventureForm(posted(request), adventure)
    if form.is_valid():
        with refusals_on(form):
            adventures.change(gm, adventure, form.values(), form.opened())
            return done(request, "Saved.", adventure)
    return form_page(request, "form.html", form, title=adventure.title, button="Save")


@require_POST
@gm_view
def run(request: Request, gm: Viewer, adventure_id: UUID) -> HttpResponse:
    adventure = planned_scenes.adventure(gm, adventure_id)
    adventures.run(gm, adventure)
    return done(request, "Its scenes are on the GM screen.", adventure)


@gm_view
def copy(request: Request, gm: Viewer, adventure_id: UUID) -> HttpResponse:
    adventure = planned_scenes.adventure(gm, adventure_id)
    running = (each for each in viewers_for_pages(gm.membership.user) if each.is_gm)
    elsewhere = [e for e in running if e.campaign != gm.campaign and not e.campaign.archived]
    if not elsewhere:
        raise Refused("You are the GM of no other campaign to copy it to.")
    form = CopyForm(posted(request), elsewhere)
    if form.is_valid():
        with refusals_on(form):
            there = form.elsewhere[form.cleaned_data["campaign"]]
            twin = adventure_copies.copy_to(gm, adventure, there, key=one_time_key(request))
            notice = f"This is the copy, in {there.campaign_name}."
            if lost := adventure_copies.lost_actions(adventure, twin):
                notice += f" Scenes left as only words, as nobody here can do their action: {lost}."
            return go_to(request, notice, twin)
    return form_page(
        request,
        "adventures/copy.html",
        form,
        title=f"Copy “{adventure.title}”",
        lead="The copy has every scene unplayed, and every clue unfound.",
        pages=pages.listed(adventure_copies.pages_of(gm, adventure)),
        button="Copy it",
    )


@gm_view
def remove(request: Request, gm: Viewer, adventure_id: UUID) -> HttpResponse:
    adventure = planned_scenes.adventure(gm, adventure_id)
    if request.method == "POST":
        adventures.remove(gm, adventure)
        return go_to(request, "The adventure is removed.", page_of(gm, "plan"))
    return form_page(
        request,
        "form.html",
        forms.Form(),
        title=f"Remove “{adventure.title}”?",
        lead="Its scenes, notes and clues go with it, and undo cannot bring them back. Its pages "
        "stay in the World, and what was played stays in the timeline.",
        button="Remove it",
        danger=True,
    )
