from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from campaign.play import campaigns
from campaign.visible.viewer import Viewer
from campaign.web.calendar.forms import CalendarForm
from campaign.web.calendar.previews import Preview, preview_of
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import form_page, go_to, page_of, posted, refusals_on
from mechanics import gametime
from mechanics.calendars.starters import LANTERN_YEAR, STARTERS, gregorian_from


@gm_view
def calendar(request: Request, gm: Viewer) -> HttpResponse:
    form = _form(request, gm)
    if form.is_valid():
        with refusals_on(form):
            campaigns.describe(gm, form.opened(), calendar=form.calendar)
            return _saved(request, gm)
    return _page(request, gm, form)


@gm_view
def preview(request: Request, gm: Viewer) -> HttpResponse:
    form = _form(request, gm)
    if request.htmx:
        return render(request, "calendar/_preview.html", {"form": form, "shown": _shown(gm, form)})
    return _page(request, gm, form)


@gm_view
def remove(request: Request, gm: Viewer) -> HttpResponse:
    if request.method == "POST":
        campaigns.describe(gm, calendar=None)
        return _saved(request, gm)
    now = gametime.moment(gm.campaign.clock, gm.campaign.start_date)
    lead = f"Its months and names are forgotten. No time passes, and it will read {now}."
    return form_page(
        request,
        "form.html",
        forms.Form(),
        title="Remove the calendar",
        lead=lead,
        button="Remove it",
        danger=True,
    )


def _form(request: Request, gm: Viewer) -> CalendarForm:
    campaign = gm.campaign
    if starter := STARTERS.get(request.GET.get("from", "")):
        return CalendarForm(posted(request), campaign, starter.calendar)
    usual = gregorian_from(campaign.start_date) if campaign.start_date else LANTERN_YEAR
    return CalendarForm(posted(request), campaign, campaign.calendar or usual)


def _shown(gm: Viewer, form: CalendarForm) -> Preview | None:
    return None if form.errors else preview_of(form.calendar, gm.campaign.clock)


def _page(request: Request, gm: Viewer, form: CalendarForm) -> HttpResponse:
    return form_page(
        request,
        "calendar/calendar.html",
        form,
        shown=_shown(gm, form),
        starters=STARTERS,
        has_calendar=bool(gm.campaign.calendar),
    )


def _saved(request: Request, gm: Viewer) -> HttpResponse:
    notice = f"Saved. It is {gm.campaign.moment(gm.campaign.clock)}."
    return go_to(request, notice, page_of(gm, "settings"))
