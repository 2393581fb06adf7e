"""The GM's box, which takes a check as one line."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.play import lines
from campaign.visible.known import KnownState, known_to
from campaign.visible.lines import form_url, reader_for
from campaign.visible.odds import previews
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.heavy import sometimes_heavy
from campaign.web.shared.http.outcomes import outcome
from campaign.web.shared.http.responses import one_time_key
from mechanics.errors import Refused
from mechanics.lines.completing import completions
from mechanics.lines.reading import PlainDice
from mechanics.state import Audience


@gm_view
@sometimes_heavy
def preview(request: Request, gm: Viewer) -> HttpResponse:
    typed = request.GET.get("line", "")
    context = _as_read(known_to(gm.with_stored_names()), typed) if typed.strip() else {}
    return render(request, "screen/_line_preview.html", context)


@require_POST
@gm_view
def send(request: Request, gm: Viewer) -> HttpResponse:
    """The button says who rolls: the players unless it is `myself` or `secretly`."""
    typed, how = request.POST.get("line", ""), request.POST.get("how")
    audience = Audience.GM if how == "secretly" else Audience.EVERYONE
    try:
        events = lines.perform(
            gm, typed, ask=how != "myself", audience=audience, key=one_time_key(request)
        )
    except Refused as refusal:
        context = _as_read(known_to(gm.with_stored_names()), typed) | {"reason": refusal.reason}
        return render(request, "screen/line_refused.html", context, status=422)
    return outcome(request, gm, None, events)


def _as_read(known: KnownState, typed: str) -> dict[str, Any]:
    reader = reader_for(known)
    shown: dict[str, Any] = {"typed": typed, "suggestions": completions(reader, typed)}
    try:
        line = reader.read(typed)
    except Refused as refusal:
        return shown | {"reason": refusal.reason}
    if isinstance(line, PlainDice):
        return shown | {"dice": line.dice}
    action = line.check.action
    return shown | {
        "label": line.check.inputs.get("skill", action.label),
        "names": [each.character.name for each in line.characters],
        "asks": line.can_be_asked,
        "previews": previews(known, line.commands),
        "form_url": action.party and form_url(known.viewer.campaign.id, line.check, typed),
    }
