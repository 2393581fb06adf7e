from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import Viewer
from campaign.forms.characters import CharacterForm, GMWordsForm, HandOverForm, WordsForm
from campaign.models import Membership
from campaign.play import actions, people
from campaign.views.guards import Request, gm_view, member_view
from campaign.views.responses import (
    done,
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from campaign.visible import charts, timeline
from campaign.visible.characters import see_character
from campaign.visible.odds import sketch
from campaign.visible.sheets import bond_story, sheet
from campaign.visible.sight import Sight, look
from mechanics.creation import Newcomer
from mechanics.errors import Refused

_RECENT = 8


@member_view
def new_character(request: Request, viewer: Viewer) -> HttpResponse:
    sight = look(viewer)
    form = CharacterForm(posted(request), sight.table, _members(viewer))
    if request.htmx.target == "sketch":
        return render(request, "characters/new.html#sketch", _sketch(sight, form))
    if "more" in request.POST:
        form.full_clean()
        form.errors.clear()
    elif form.is_valid():
        with refusals_on(form):
            [event, *_] = actions.create_characters(
                viewer, [form.newcomer()], player=form.player(), key=one_time_key(request)
            )
            return go_to(request, "", page_of(viewer, "character", event.character_id))
    waiting = [each for view in sight.characters if (each := see_character(sight, view)).claimable]
    context = {"claimable": waiting, "disorder_word": sight.state.ruleset.disorder_word}
    return form_page(request, "characters/new.html", form, **context, **_sketch(sight, form))


def _sketch(sight: Sight, form: CharacterForm) -> dict[str, object]:
    """The derived numbers, from as much of the form as makes sense so far."""
    problems = [
        f"{form[name].label}: {e[0]}"
        for name, e in form.errors.items()
        if name in form.fields and name != "name"
    ]
    newcomer = form.newcomer() if form.is_bound else Newcomer(name="Unnamed")
    try:
        return {"figures": sketch(sight, newcomer), "problems": problems}
    except Refused as refusal:
        return {"problems": [refusal.reason]}


@member_view
def character(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    seen = sheet(look(viewer), row)
    context = {
        "sheet": seen,
        "character": seen.character,
        "answered_here": {seen.character.id},
        "played": {seen.character.id} if seen.character.mine else (),
        "recent": timeline.page(viewer, timeline.Filters(character=row.id), size=_RECENT),
    }
    return render(request, "characters/sheet.html", context)


@member_view
def chart(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    template = (
        "characters/chart.html#chart" if request.htmx.target == "chart" else "characters/chart.html"
    )
    context = {"name": row.name, "character_id": row.id, "chart": charts.chart(viewer, row)}
    return render(request, template, context)


@member_view
def bond(request: Request, viewer: Viewer, character_id: UUID, bond_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    found = get_object_or_404(row.bonds, id=bond_id, undone=False)
    return render(request, "characters/bond.html", {"bond": bond_story(viewer, row, found)})


@member_view
def words(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    viewer.require_control(row)
    kind = GMWordsForm if viewer.is_gm else WordsForm
    form = kind(posted(request), initial={name: getattr(row, name) for name in kind.base_fields})
    if form.is_valid():
        with refusals_on(form):
            people.write_about(viewer, row, **{n: form.cleaned_data[n] for n in form.changed_data})
            return done(request, "Saved.", row)
    return form_page(request, "form.html", form, title=f"About {row.name}", button="Save")


@gm_view
def hand_over(request: Request, gm: Viewer, character_id: UUID) -> HttpResponse:
    row = gm.character(character_id)
    form = HandOverForm(posted(request), _members(gm))
    if form.is_valid():
        with refusals_on(form):
            people.hand_over(gm, row, form.player(), claimable=form.claimable())
            return done(request, f"{row.name} is handed over.", row)
    lead = "Their new player can also read what was for this character's player alone."
    title = f"Hand over {row.name}"
    return form_page(request, "form.html", form, title=title, lead=lead, button="Hand over")


@require_POST
@member_view
def claim(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    people.claim(viewer, row)
    return go_to(request, f"{row.name} is yours.", row)


def _members(viewer: Viewer) -> list[Membership]:
    return list(viewer.campaign.memberships.select_related("user").order_by("user__folded_name"))
