from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.play import safety as tools
from campaign.play import visions
from campaign.visible import seers
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.safety.forms import RuleOutForm, SafetyNoteForm, can_be_ruled_out
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import done, form_page, go_to, page_of, posted, refusals_on


@member_view
def safety(request: Request, viewer: Viewer) -> HttpResponse:
    form = SafetyNoteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            tools.add_note(viewer, **form.cleaned_data)
            return go_to(request, "Added, with no name attached.", page_of(viewer, "safety"))
    campaign = viewer.campaign
    subjects = (
        item for _, each in can_be_ruled_out(known_to(viewer).view).values() for item in each
    )
    return form_page(
        request,
        "safety/safety.html",
        form,
        notes=campaign.safety_notes.values("id", "kind", "text"),
        ruled_out=[item for item in subjects if item.value in campaign.ruled_out],
        visions_in_use=seers.in_use(campaign),
        declining=seers.declining(viewer) if viewer.is_gm else [],
    )


@require_POST
@gm_view
def switch_visions(request: Request, gm: Viewer, *, in_use: bool) -> HttpResponse:
    visions.switch(gm, in_use=in_use)
    notice = "Everyone's Safety page says that it is in use." if in_use else "It is not in use."
    return done(request, notice, page_of(gm, "safety"))


@require_POST
@member_view
def decline_visions(request: Request, viewer: Viewer, *, declines: bool) -> HttpResponse:
    visions.decline(viewer, declines=declines)
    return done(request, "Saved.", page_of(viewer, "safety"))


@member_view
def rule_out(request: Request, viewer: Viewer) -> HttpResponse:
    form = RuleOutForm(posted(request), known_to(viewer).view)
    if form.is_valid():
        with refusals_on(form):
            tools.rule_out(viewer, form.keys())
            return done(request, "Ruled out, with no name attached.", page_of(viewer, "safety"))
    lead = "What you tick is never offered or rolled in this campaign. Nobody learns who asked."
    return form_page(
        request, "form.html", form, title="Rule things out", lead=lead, button="Rule out"
    )


@require_POST
@gm_view
def allow_again(request: Request, gm: Viewer) -> HttpResponse:
    tools.allow_again(gm, request.POST.get("key", ""))
    return done(request, "It is allowed again.", page_of(gm, "safety"))


@require_POST
@gm_view
def remove_note(request: Request, gm: Viewer, note_id: UUID) -> HttpResponse:
    tools.remove_note(gm, get_object_or_404(gm.campaign.safety_notes, id=note_id))
    return done(request, "Removed.", page_of(gm, "safety"))


@require_POST
@member_view
def raise_x_card(request: Request, viewer: Viewer) -> HttpResponse:
    tools.raise_x_card(viewer)
    # No notice: on a phone at the table, it would show who had raised it.
    return done(request, "", page_of(viewer, "campaign"))


@require_POST
@gm_view
def clear_x_card(request: Request, gm: Viewer) -> HttpResponse:
    tools.clear_x_card(gm)
    return done(request, "The X-card is cleared.", page_of(gm, "campaign"))
