"""A member's calendar feed, and the next date as a file."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_POST, require_safe

from campaign.models.schedule import next_date
from campaign.play import dates
from campaign.serving.public_url import absolute_url, reach_warning
from campaign.text.file_names import file_stem
from campaign.text.paths import path_to
from campaign.visible.dates import (
    CalendarEntry,
    calendar_entry,
    feed_entries,
    feed_token,
    viewer_with_feed,
)
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, member_view
from campaign.web.shared.http.responses import go_to, page_of
from mechanics.errors import Refused

_TYPE = "text/calendar; charset=utf-8"


class Feed(NamedTuple):
    token: str
    url: str
    app_url: str
    """The same, for a browser to hand to a calendar app."""
    warning: str


def feed_of(request: HttpRequest, viewer: Viewer) -> Feed | None:
    if not (token := feed_token(viewer)):
        return None
    url = absolute_url(request, path_to("feed", token))
    return Feed(token, url, f"webcal:{url.partition(':')[2]}", reach_warning(url))


@login_not_required
@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    viewer = viewer_with_feed(token)
    return _calendar(request, viewer, feed_entries(viewer), subscribed=True)


@member_view
@require_GET
def next_date_file(request: Request, viewer: Viewer) -> HttpResponse:
    if not (upcoming := next_date(viewer.campaign)):
        raise Refused("No game session is planned.")
    response = _calendar(request, viewer, [calendar_entry(viewer, upcoming)], subscribed=False)
    name = f"{file_stem(viewer.campaign.name) or 'campaign'}.ics"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_POST
@member_view
def renew(request: Request, viewer: Viewer) -> HttpResponse:
    replacing = request.POST.get("replacing", "")
    dates.renew_feed(viewer, replacing)
    notice = "You have a new link, and the old one no longer works." if replacing else ""
    return go_to(request, notice, page_of(viewer, "dates") + ("" if notice else "#feed"))


@require_POST
@member_view
def revoke(request: Request, viewer: Viewer) -> HttpResponse:
    dates.revoke_feed(viewer)
    return go_to(request, "Your calendar link no longer works.", page_of(viewer, "dates"))


def _calendar(
    request: HttpRequest, viewer: Viewer, entries: Sequence[CalendarEntry], *, subscribed: bool
) -> HttpResponse:
    # icalendar is slow to import, and most workers are never asked for a calendar.
    from campaign.web.dates.ics import as_ics

    url = absolute_url(request, page_of(viewer, "dates"))
    content = as_ics(viewer.campaign.name, url, entries, subscribed=subscribed)
    return HttpResponse(content, content_type=_TYPE)
