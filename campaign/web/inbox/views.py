from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.models import Event
from campaign.play import inbox as items
from campaign.play import words
from campaign.visible import absences, timeline
from campaign.visible.readers import readers_in_words
from campaign.visible.viewer import Viewer
from campaign.web.inbox.cards import cards
from campaign.web.inbox.forms import ReplyForm
from campaign.web.shared.http.cursors import cursor_in
from campaign.web.shared.http.guards import Request, inbox_for, member_view
from campaign.web.shared.http.responses import (
    done,
    form_page,
    go_to,
    one_time_key,
    posted,
    refusals_on,
)
from mechanics.errors import Refused

_ON_A_PAGE = 25


def inbox(request: Request) -> HttpResponse:
    page = Paginator(inbox_for(request), _ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "inbox/inbox.html", {"page": page, "cards": cards(list(page))})


@member_view
def reply(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    """A reply to a comment goes into that comment's thread."""
    row = viewer.event(event_id)
    subject = viewer.event(str(row.about_id)) if row.kind == Event.Kind.COMMENT else row
    form = ReplyForm(posted(request), initial={"audience": row.audience})
    if form.is_valid():
        with refusals_on(form):
            text, audience = form.cleaned_data["text"], form.cleaned_data["audience"]
            words.comment(viewer, subject, text, audience=audience, key=one_time_key(request))
            items.dismiss(viewer, row)
            return go_to(request, "Your reply is sent.", "inbox")
    readers = readers_in_words(viewer, row)
    return form_page(request, "form.html", form, title="Reply", button="Reply", readers=readers)


@require_POST
@member_view
def dismiss(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    items.dismiss(viewer, viewer.event(event_id))
    return done(request, "Dismissed. It is still in the timeline.", "inbox")


@member_view
def missed(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = viewer.character(character_id)
    viewer.require_control(character)
    name = viewer.portrayal.name_of(character.id, character.name)
    over = {each.return_id: each for each in absences.absences(viewer, character.id)}
    if not over:
        raise Refused(f"{name} has not been away and come back.")
    ids = list(over)
    absence = over.get(cursor_in(request, "return") or ids[-1])
    if absence is None:
        raise Http404
    place, after = ids.index(absence.return_id), cursor_in(request, "after")
    events = absences.missed(viewer, absence).exclude(action="end_session")
    context = {
        "name": name,
        "return_id": absence.return_id,
        "earlier_id": ids[place - 1] if place else None,
        "recaps": [] if after else absences.recaps(viewer, absence),
        "page": timeline.scenes_after(viewer, events, after),
    }
    items.caught_up(viewer, absence)
    return render(request, "inbox/missed.html", context)
