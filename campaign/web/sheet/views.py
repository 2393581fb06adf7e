from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.play import actions, people
from campaign.visible import timeline
from campaign.visible.known import known_to
from campaign.visible.links import biography_to_edit
from campaign.visible.viewer import Viewer
from campaign.visible.waiting.characters import answerable
from campaign.web.shared.drawing import charts, offers
from campaign.web.shared.drawing.bound import bound_to
from campaign.web.shared.forms.players import members_of
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import (
    done,
    form_page,
    go_to,
    one_time_key,
    posted,
    refusals_on,
)
from campaign.web.sheet.forms import GearForm, GMWordsForm, HandOverForm, WordsForm
from campaign.web.sheet.numbers_form import CountersForm, NumbersForm, SkillsForm
from campaign.web.sheet.sheets import bond_story, sheet

_RECENT = 6
_PROMPTS_ON_A_PAGE = 25


@member_view
def character(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    known = known_to(viewer)
    seen = sheet(known, row)
    context = {
        "bound": bound_to(known, row.id),
        "sheet": seen,
        "character": seen.character,
        "answered_here": {seen.character.id},
        "played": {seen.character.id} if seen.character.mine else (),
        "recent": timeline.lately(viewer, _RECENT, row.id),
    }
    return render(request, "sheet/sheet.html", context)


@member_view
def chart(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    in_the_sheet = request.htmx.target == "chart"
    template = "sheet/_chart_or_why_not.html" if in_the_sheet else "sheet/chart.html"
    name = viewer.portrayal.name_of(row.id, row.name)
    context = {"name": name, "character_id": row.id, "chart": charts.chart(viewer, row)}
    return render(request, template, context)


@member_view
def waiting(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    viewer.require_control(viewer.character(character_id))
    known = known_to(viewer)
    view = known.view.of(str(character_id))
    page = Paginator(answerable(view), _PROMPTS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "name": view.character.name,
        "character_id": character_id,
        "offers": offers.answers_to(known, view, page),
        "page": page,
        "answered_here": {view.character_id},
    }
    return render(request, "sheet/waiting.html", context)


@member_view
def bond(request: Request, viewer: Viewer, character_id: UUID, bond_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    found = get_object_or_404(row.bonds, id=bond_id, undone=False)
    return render(request, "sheet/bond.html", {"bond": bond_story(known_to(viewer), row, found)})


@member_view
def words(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    viewer.require_control(row)
    row.biography = biography_to_edit(viewer, row)
    kind = GMWordsForm if viewer.is_gm else WordsForm
    form = kind(posted(request), row)
    if form.is_valid():
        with refusals_on(form):
            people.write_about(viewer, row, form.opened(), **form.values())
            return done(request, "Saved.", row)
    return form_page(request, "form.html", form, title=f"About {row.name}", button="Save")


@member_view
def gear(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    viewer.require_control(row)
    form = GearForm(posted(request), row)
    if form.is_valid():
        with refusals_on(form):
            people.write_about(viewer, row, form.opened(), **form.values())
            return done(request, "Saved.", row)
    name = viewer.portrayal.name_of(row.id, row.name)
    lead = f"For the GM and whoever plays {name}. The book leaves it out."
    return form_page(request, "form.html", form, title=f"{name}'s gear", lead=lead, button="Save")


@member_view
def skills(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    lead = "An empty box takes a skill off the sheet, or back to its base."
    return _edit_numbers(request, viewer, character_id, SkillsForm, "skills", lead)


@member_view
def counters(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    lead = "Hit points, ammunition, cash. An empty box takes a counter off the sheet."
    return _edit_numbers(request, viewer, character_id, CountersForm, "counters", lead)


def _edit_numbers(
    request: Request,
    viewer: Viewer,
    character_id: UUID,
    kind: type[NumbersForm],
    noun: str,
    lead: str,
) -> HttpResponse:
    row = viewer.character(character_id)
    viewer.require_control(row)
    view = known_to(viewer).view.of(str(row.id))
    form = kind(posted(request), view)
    if form.is_valid():
        with refusals_on(form):
            if commands := list(form.commands()):
                actions.perform(viewer, commands, key=one_time_key(request))
            return done(request, "Saved.", row)
    name = view.character.name
    context = {"title": f"{name}'s {noun}", "name": name, "lead": lead}
    return form_page(request, "sheet/numbers.html", form, **context)


@gm_view
def hand_over(request: Request, gm: Viewer, character_id: UUID) -> HttpResponse:
    row = gm.character(character_id)
    keeper = people.keeper_in_words(known_to(gm).snapshot.played_by(row.id))
    form = HandOverForm(posted(request), members_of(gm), keeper)
    if form.is_valid():
        with refusals_on(form):
            people.hand_over(
                gm, row, form.player(), claimable=form.claimable(), opened=form.opened()
            )
            return done(request, f"{row.name} is handed over.", row)
    lead = "Their new player can also read what was for this character's player alone."
    title = f"Hand over {gm.portrayal.name_of(row.id, row.name)}"
    return form_page(request, "form.html", form, title=title, lead=lead, button="Hand over")


@require_POST
@member_view
def claim(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    people.claim(viewer, row)
    return go_to(request, f"{row.name} is yours.", row)
