from collections.abc import Sequence
from datetime import UTC, date, datetime
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.formats import date_format
from django.views.decorators.http import require_GET, require_POST

from campaign.models.schedule import schedule_of
from campaign.play import dates as planning
from campaign.visible.attendance import away_questions, ways_back
from campaign.visible.dates import Answer, see_coming_dates
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.dates.feeds import feed_of
from campaign.web.dates.forms import MoveForm, NextSessionForm, how_often
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import (
    ODD_BUTTON,
    done,
    form_page,
    page_of,
    posted,
    refusals_on,
)
from mechanics.errors import Refused
from mechanics.wording import listed

_NOTICES = {
    Answer.YES: "You are down as coming.",
    Answer.MAYBE: "You are down as a maybe.",
    Answer.NO: "You are down as not coming.",
}


@member_view
@require_GET
def dates(request: Request, viewer: Viewer) -> HttpResponse:
    coming, known = see_coming_dates(viewer), known_to(viewer)
    upcoming = next((each for each in coming if not each.planned.skipped), None)
    series = schedule_of(viewer.campaign).series
    context = {
        "dates": coming,
        "upcoming": upcoming,
        "series": series,
        "how_often": series and how_often(series.weeks),
        "away_questions": away_questions(known, upcoming),
        "ways_back": ways_back(known, upcoming),
        "feed": feed_of(request, viewer),
    }
    return render(request, "dates/dates.html", context)


@gm_view
def next_session(request: Request, gm: Viewer) -> HttpResponse:
    present = planning.arrangement_of(gm.campaign)
    form = NextSessionForm(posted(request), present)
    if form.is_valid():
        with refusals_on(form):
            lost = planning.arrange(gm, form.opened(), **form.values())
            return done(request, _saved_without(lost), page_of(gm, "campaign"))
    return form_page(
        request,
        "dates/next_session.html",
        form,
        title="Next game session",
        lead=_in_your_zone(),
        repeats=bool(present.weeks),
        button="Save",
    )


def _saved_without(lost: Sequence[date]) -> str:
    if not lost:
        return "Saved."
    days = listed(date_format(day, "j F") for day in lost)
    return f"Saved. What you had skipped or moved on {days} no longer applies."


@gm_view
def move(request: Request, gm: Viewer, day: str) -> HttpResponse:
    form = MoveForm(posted(request), planning.coming_on(gm.campaign, day))
    if form.is_valid():
        with refusals_on(form):
            planning.move(gm, day, form.opened(), **form.values())
            return done(request, "Saved.", page_of(gm, "dates"))
    return form_page(
        request, "form.html", form, title="Move this date", lead=_in_your_zone(), button="Move it"
    )


@require_POST
@gm_view
def skip(request: Request, gm: Viewer, day: str) -> HttpResponse:
    planning.skip(gm, day)
    return done(request, "That date is skipped.", page_of(gm, "dates"))


@require_POST
@gm_view
def put_back(request: Request, gm: Viewer, day: str) -> HttpResponse:
    planning.put_back(gm, day)
    return done(request, "That date is back at its usual time.", page_of(gm, "dates"))


@require_POST
@member_view
def answer(request: Request, viewer: Viewer) -> HttpResponse:
    """The button names its date, so that one on an old page cannot answer for another."""
    try:
        said = Answer(request.POST.get("answer", ""))
        starts_at = datetime.fromisoformat(request.POST.get("starts_at", "")).astimezone(UTC)
    except (OverflowError, ValueError):
        raise Refused(ODD_BUTTON) from None
    planning.answer(viewer, starts_at, said)
    return done(request, _NOTICES[said], page_of(viewer, "dates"))


@require_POST
@gm_view
def settle(request: Request, gm: Viewer, member_id: UUID) -> HttpResponse:
    planning.settle(gm, member_id)
    return done(request, "Their characters stay as they are.", page_of(gm, "dates"))


def _in_your_zone() -> str:
    return f"In your time zone, {timezone.get_current_timezone_name()}. Players see it in theirs."
