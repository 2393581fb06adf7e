"""Turns a scenario's text into an adventure. The proposal is kept only in its form."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.models import Page
from campaign.play.scenarios import add_adventure
from campaign.text import scenarios
from campaign.text.scenarios import Section, Use
from campaign.visible import pages
from campaign.visible.viewer import Viewer
from campaign.web.adventures.scenario_forms import (
    MOST_PEOPLE,
    ProposalForm,
    ScenarioForm,
    SectionForms,
    sections_in,
)
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.heavy import sometimes_heavy
from campaign.web.shared.http.responses import (
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)


@gm_view
@sometimes_heavy
def paste(request: Request, gm: Viewer) -> HttpResponse:
    form = ScenarioForm(posted(request), gm)
    if not form.is_valid():
        return form_page(request, "adventures/paste.html", form)
    title, sections = form.scenario
    people = "\n".join(_people_in(gm, sections))
    initial = [each._asdict() | {"clues": "\n".join(each.clues)} for each in sections]
    proposal = ProposalForm(initial={"title": title, "people": people})
    return _proposal_page(request, proposal, SectionForms(initial=initial))


@gm_view
def accept(request: Request, gm: Viewer) -> HttpResponse:
    if request.method != "POST":
        return redirect(page_of(gm, "paste_scenario"))
    form, formset = ProposalForm(request.POST), SectionForms(request.POST)
    if form.is_valid() and not formset.is_valid():
        form.add_error(None, "Nothing is saved yet. A part that is open below needs a change.")
    if form.is_valid():
        with refusals_on(form):
            title, people = form.cleaned_data["title"], form.cleaned_data["people"]
            made = add_adventure(gm, title, sections_in(formset), people, key=one_time_key(request))
            return go_to(request, "The adventure is in your plan.", made)
    return _proposal_page(request, form, formset)


def _proposal_page(request: Request, form: ProposalForm, formset: Any) -> HttpResponse:
    return form_page(request, "adventures/proposal.html", form, sections=formset)


def _people_in(gm: Viewer, sections: Sequence[Section]) -> list[str]:
    """The campaign's own people whom it names, and new ones who have no section."""
    text = "\n".join(each.notes for each in sections)
    ours = [
        *pages.pages(gm).filter(kind=Page.Kind.PERSON).values_list("name", flat=True),
        *gm.characters().filter(npc=True).values_list("name", flat=True),
    ]
    named = sorted({name for name in ours if scenarios.mentions(text, name)})
    described = [each.title for each in sections if each.use is Use.PERSON]
    surnames = {name.split()[-1] for name in (*named, *described)}
    new = [name for name in scenarios.people_in(text) if name.split()[-1] not in surnames]
    return [*named, *new][:MOST_PEOPLE]
