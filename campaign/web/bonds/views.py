from uuid import UUID

from django.core.paginator import Paginator
from django.forms import IntegerField, ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.models import Bond, Page
from campaign.play import bonds, doubles, fates
from campaign.play.keys import submitted
from campaign.visible import pages
from campaign.visible.bonds import Tie, tie_of, ties
from campaign.visible.known import KnownState, known_to
from campaign.visible.viewer import Viewer
from campaign.web.bonds.drawing import MOST_DRAWN, drawings
from campaign.web.bonds.forms import FateForm, MergeForm, PersonForm
from campaign.web.bonds.web import web_after
from campaign.web.shared.drawing.matches import may_link, mergeable, others
from campaign.web.shared.http.guards import Request, gm_view, member_view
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

CHARACTERS_ON_A_PAGE = 10
"""Of the list, when there are too many people to draw."""
_STEPS_EACH_WAY = 2


@member_view
def bond_map(request: Request, viewer: Viewer) -> HttpResponse:
    known = known_to(viewer)
    latest = known.state.table.session
    sessions = range(1, latest + 1)
    session = _session_asked_for(request, latest)
    web = web_after(known, session)
    drawn = drawings(web)
    on_a_page = MOST_DRAWN if drawn else CHARACTERS_ON_A_PAGE
    near = range(session - _STEPS_EACH_WAY, session + _STEPS_EACH_WAY + 1)
    context = {
        "web": web,
        "drawings": drawn,
        "listed": Paginator(web.by_character, on_a_page).get_page(request.GET.get("page")),
        "most_drawn": MOST_DRAWN,
        "session": session,
        "is_now": session == latest,
        "steps": [n for n in sorted({1, *near, latest}) if n in sessions] if latest > 1 else [],
        "earlier": session - 1 if session > 1 else None,
        "later": session + 1 if session < latest else None,
        "has_strengths": known.state.ruleset.bonds is not None,
        "unlinked": _unlinked(known, web.every_tie),
    }
    return render(request, "bonds/map.html", context)


@member_view
def link(request: Request, viewer: Viewer, character_id: UUID, bond_id: UUID) -> HttpResponse:
    bond, known = _own_bond(viewer, character_id, bond_id), known_to(viewer)
    tie = tie_of(known, character_id, bond_id)
    double = mergeable(known, tie)
    form = PersonForm(posted(request), others(known, tie), double)
    if request.POST.get("person") == tie.person.id:  # The second of two clicks.
        return done(request, "", tie.url)
    if form.is_valid():
        with refusals_on(form):
            if not may_link(known, tie):
                raise Refused("Only the GM can link a bond that is only a name.")
            id = form.cleaned_data["person"]
            is_character = id in known.state.characters
            someone = viewer.character(id) if is_character else pages.page(viewer, id)
            if double and form.cleaned_data["merge"]:
                if "confirmed" not in request.POST:
                    return _ask_to_merge(request, double, someone)
                bonds.merge(viewer, double, someone)
                return done(request, f"Merged into {someone.name}.", tie.url)
            bonds.point(viewer, bond, someone)
            return done(request, f"Linked to {someone.name}.", tie.url)
    lead = "A bond with someone who is hidden from a player shows them only its own name."
    title = f"Who is {bond.name}?"
    return form_page(
        request, "form.html", form, title=title, lead=viewer.is_gm and lead, button="Link"
    )


@require_POST
@gm_view
def link_by_name(request: Request, gm: Viewer, character_id: UUID, bond_id: UUID) -> HttpResponse:
    bond = _own_bond(gm, character_id, bond_id)
    tie = tie_of(known_to(gm), character_id, bond_id)
    if tie.person.is_only_a_name:
        bonds.point_by_name(gm, [bond])
    return done(request, f"{bond.name} has a page.", tie.url)


@require_POST
@gm_view
def link_all(request: Request, gm: Viewer) -> HttpResponse:
    known = known_to(gm)
    ids = [tie.bond.id for tie in _unlinked(known, ties(known))]
    bonds.point_by_name(gm, list(bonds.in_order(Bond.objects.filter(id__in=ids))))
    return done(request, "Those bonds now point at someone.", page_of(gm, "bond_map"))


@gm_view
def mark_fate(request: Request, gm: Viewer, page_id: UUID) -> HttpResponse:
    page = pages.page(gm, page_id)
    form = FateForm(posted(request), page)
    if form.is_valid():
        with refusals_on(form):
            fates.mark(gm, page, form.fate(), form.cleaned_data["text"], key=one_time_key(request))
            return go_to(request, "", page)
    elif submitted(gm, one_time_key(request)):
        return go_to(request, "", page)
    is_open = page.audience == Page.Audience.EVERYONE
    context = {
        "title": f"What has become of {page.name}?",
        "lead": "Whoever can read this page will see it there, and on the map of bonds.",
        "readers": "Everyone" if is_open else "The GM alone",
    }
    return form_page(request, "form.html", form, button="Mark it", **context)


def _ask_to_merge(request: Request, double: Page, someone: bonds.Someone) -> HttpResponse:
    shared, secret = (
        ("text", "GM's part") if isinstance(someone, Page) else ("biography", "GM's notes")
    )
    place = shared if doubles.stays_readable(double, someone) else secret
    lead = f"Every bond with {double.name} moves to {someone.name}. "
    if double.text:
        lead += f"What its page says is added to the {place} of {someone.name}. "
    return form_page(
        request,
        "form.html",
        MergeForm(initial={"person": someone.id}),
        title=f"Merge {double.name} into {someone.name}?",
        lead=f"{lead}The page then goes to “Deleted pages”, with its pictures.",
        button="Merge them",
    )


def _session_asked_for(request: Request, latest: int) -> int:
    field = IntegerField(min_value=1, max_value=latest, required=False)
    try:
        return field.clean(request.GET.get("session")) or latest
    except ValidationError:
        raise Http404 from None


def _own_bond(viewer: Viewer, character_id: UUID, bond_id: UUID) -> Bond:
    character = viewer.character(character_id)
    viewer.require_control(character)
    return get_object_or_404(character.bonds, id=bond_id, undone=False)


def _unlinked(known: KnownState, every_tie: list[Tie]) -> list[Tie]:
    """Those that the viewer can link."""
    return [tie for tie in every_tie if tie.person.is_only_a_name and may_link(known, tie)]
