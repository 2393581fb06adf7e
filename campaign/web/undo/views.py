from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse

from campaign.models import Event
from campaign.play import strikes
from campaign.play import undo as reversal
from campaign.play.undo import Reach
from campaign.visible.events import see
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import (
    done,
    form_page,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from campaign.web.undo.forms import StrikeForm
from mechanics.errors import Refused
from mechanics.wording import counted


@gm_view
def undo_latest(request: Request, gm: Viewer, character_id: UUID | None = None) -> HttpResponse:
    event = reversal.latest(gm.campaign, character_id and gm.character(character_id).id)
    if event is None:
        raise Refused("There is nothing to undo.")
    reach = Reach.CHARACTER if character_id else Reach.ACTION
    return _preview(request, gm, event, reach, forms.Form())


@gm_view
def undo(request: Request, gm: Viewer, event_id: UUID) -> HttpResponse:
    event, form = gm.event(event_id), forms.Form(posted(request))
    try:
        reach = Reach(request.GET.get("reach", Reach.ACTION))
    except ValueError:
        raise Http404 from None
    if form.is_valid():
        with refusals_on(form):
            seen = request.POST.get("seen", "")
            events = reversal.undo(gm, event, reach, key=one_time_key(request), seen=seen)
            reversed_ = sum(each.kind == Event.Kind.UNDO for each in events)
            notice = f"{counted(reversed_, 'event')} undone."
            return done(request, notice, page_of(gm, "timeline"))
    return _preview(request, gm, event, reach, form)


def _preview(
    request: Request, gm: Viewer, event: Event, reach: Reach, form: forms.Form
) -> HttpResponse:
    doomed = reversal.plan(gm.campaign, event, reach)
    together = event.submission.events
    return form_page(
        request,
        "undo/undo.html",
        form,
        url=page_of(gm, "undo", event.id),
        reach=reach,
        party_wide=together.filter(action=event.action)
        .exclude(character=event.character_id)
        .exists(),
        own=[see(gm, each) for each in doomed if each.submission_id == event.submission_id],
        later=[see(gm, each) for each in doomed if each.submission_id != event.submission_id],
        fingerprint=reversal.fingerprint(doomed),
    )


@gm_view
def take_back(request: Request, gm: Viewer, event_id: UUID) -> HttpResponse:
    event, form = gm.event(event_id), forms.Form(posted(request))
    if form.is_valid():
        reversal.take_back(gm, event, key=one_time_key(request))
        return done(request, "The undo is taken back.", page_of(gm, "timeline"))
    return form_page(
        request,
        "undo/confirm.html",
        form,
        title="Take back the undo",
        lead="These will stand again, with the dice that they had.",
        events=[see(gm, each) for each in reversal.reinstatable(gm.campaign, event)],
        button="Take it back",
    )


@gm_view
def strike(request: Request, gm: Viewer, event_id: UUID) -> HttpResponse:
    event = gm.event(event_id)
    if request.method == "GET" and not strikes.may_strike(event):
        raise Refused("That event cannot be struck.")
    state = known_to(gm.with_stored_names()).state
    alone = request.GET.get("reach") == Reach.CHARACTER
    doomed = strikes.plan(gm.campaign, event, alone=alone) if strikes.may_strike(event) else {}
    offered = strikes.on_offer(state, doomed)
    form = StrikeForm(posted(request), offered)
    if form.is_valid():
        with refusals_on(form):
            reason = form.cleaned_data["reason"]
            strikes.strike(gm, event, reason, form.chosen(), alone=alone, key=one_time_key(request))
            return done(request, "It is struck.", event)
        event.refresh_from_db()
    shares = {each.character_id: each for each in doomed if each.character_id}
    return form_page(
        request,
        "undo/strike.html",
        form,
        title="Strike this scene",
        lead="Everything else since is kept. The corrections below would offset what these did.",
        events=[see(gm, each) for each in strikes.events_in(doomed) or [event]],
        alone=[see(gm, each) for each in shares.values()] if len(shares) > 1 else [],
        button="Strike it",
    )
