"""The form for telling a scene, or one character's line in it, in one's own words."""

from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from campaign import games
from campaign.models import Event
from campaign.play import retelling
from campaign.visible import retellings
from campaign.visible.readers import readers_in_words
from campaign.visible.scenes import scenes_of
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.edit_forms import EditForm
from campaign.web.shared.forms.inputs import TextField, prose
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import (
    done,
    form_page,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT

_HELP = "It is read in place of the site's sentences. Leave it empty to keep those."


class LineForm(EditForm):
    text = prose("In your own words", PROSE_LIMIT, rows=5, help_text=_HELP)


class SceneForm(LineForm):
    title = TextField(max_length=NAME_LIMIT, required=False)
    field_order = ("title", "text")


class Offer(NamedTuple):
    label: str
    url: str


def offers(viewer: Viewer, event: Event, character_name: str) -> list[Offer]:
    """The buttons on an event's page."""
    if retellings.subject_for([event], None) is None:
        return []
    whole = Offer("Title or retell the scene", page_of(viewer, "retell_scene", event.id))
    line = Offer(f"Retell {character_name}'s line", page_of(viewer, "retell_line", event.id))
    has_line = event.character_id and retelling.may_retell(viewer, event.character_id)
    return [*[whole] * viewer.is_gm, *[line] * bool(has_line)]


@gm_view
def scene(request: Request, gm: Viewer, event_id: UUID) -> HttpResponse:
    return _retell(request, gm, gm.event(event_id), None, SceneForm, "Title or retell the scene")


@member_view
def line(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row = viewer.event(event_id)
    if not (row.character_id and retelling.may_retell(viewer, row.character_id)):
        raise PermissionDenied("Only the GM and that character's player can retell this line.")
    title = f"Retell {row.character_name}'s line"
    return _retell(request, viewer, row, row.character_id, LineForm, title)


def _retell(
    request: Request,
    viewer: Viewer,
    row: Event,
    character_id: UUID | None,
    form_class: type[LineForm],
    title: str,
) -> HttpResponse:
    events = retelling.scene_of(viewer, row)
    subject = retelling.subject_to_retell(events, character_id)
    form = form_class(posted(request), retellings.newest(events).get(character_id) or Event())
    if form.is_valid():
        with refusals_on(form):
            key, opened = one_time_key(request), form.opened()
            retelling.retell(viewer, row, character_id, opened=opened, key=key, **form.values())
            return done(request, "Saved. The dice and facts are in the scene's details.", row)
    return form_page(
        request,
        "events/retell.html",
        form,
        title=title,
        button="Save",
        scene=scenes_of(viewer, [row])[0],
        readers=readers_in_words(viewer, subject),
        hides_scores=viewer.is_gm and games.hides_scores(viewer.campaign),
    )
