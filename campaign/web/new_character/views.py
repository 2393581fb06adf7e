from django.http import HttpResponse
from django.shortcuts import render

from campaign.play import actions
from campaign.visible.characters import see_character
from campaign.visible.known import KnownState, figures, known_to
from campaign.visible.viewer import Viewer
from campaign.web.new_character.forms import CharacterForm
from campaign.web.shared.forms.players import members_of
from campaign.web.shared.http.guards import Request, changes_nothing, member_view
from campaign.web.shared.http.responses import (
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from mechanics.creation import Newcomer
from mechanics.engine.creation import rehearse_arrival
from mechanics.errors import Refused


@member_view
def new_character(request: Request, viewer: Viewer) -> HttpResponse:
    known = known_to(viewer)
    form = CharacterForm(posted(request), known.view, members_of(viewer))
    if "more" in request.POST:
        form.full_clean()
        form.errors.clear()
    elif form.is_valid():
        with refusals_on(form), form.refusals_by_row():
            key = one_time_key(request)
            [event, *_] = actions.create_characters(
                viewer, [form.with_counters(key)], player=form.player(), key=key
            )
            return go_to(request, "", page_of(viewer, "character", event.character_id))
    waiting = [each for view in known.characters if (each := see_character(known, view)).claimable]
    context = {"claimable": waiting, "disorder_word": known.state.ruleset.disorder_word}
    return form_page(
        request, "new_character/new_character.html", form, **context, **_sketch(known, form)
    )


@member_view
@changes_nothing
def sketch(request: Request, viewer: Viewer) -> HttpResponse:
    known = known_to(viewer)
    form = CharacterForm(posted(request), known.view, members_of(viewer))
    return render(request, "new_character/_sketch.html", _sketch(known, form))


def _sketch(known: KnownState, form: CharacterForm) -> dict[str, object]:
    """The derived numbers, from as much of the form as makes sense so far."""
    problems = [
        f"{form[name].label}: {e[0]}"
        for name, e in form.errors.items()
        if name in form.fields and name != "name"
    ]
    newcomer = form.newcomer() if form.is_bound else Newcomer(name="Unnamed")
    try:
        return {"figures": figures(rehearse_arrival(newcomer, known.view)), "problems": problems}
    except Refused as refusal:
        return {"problems": [refusal.reason]}
