"""Showing how far an import has come, on the page that sent it."""

import time

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.models import Progress
from campaign.play import keys
from campaign.serving.long_work import Report
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import one_time_key

_SECONDS_BETWEEN_NOTES = 1.0


def noted_for(request: Request, doing: str) -> Report:
    """What ends within a second writes nothing."""
    key, last = keys.digest(one_time_key(request)), time.monotonic()

    def note(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_NOTES:
            values = {"key": key, "doing": doing, "done": done, "total": total}
            Progress.objects.update_or_create(user=request.user, defaults=values)
            last = time.monotonic()

    return note


@require_GET
def progress(request: Request) -> HttpResponse:
    key = keys.digest(request.GET.get("once", ""))
    if found := Progress.objects.filter(user=request.user, key=key).first():
        return render(request, "shared/_progress_bar.html", {"progress": found})
    return HttpResponse(status=204)
