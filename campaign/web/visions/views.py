from typing import NamedTuple
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from campaign.models import Event, Page, PlannedScene
from campaign.models.visions import Subject
from campaign.play import visions as writes
from campaign.visible import seers
from campaign.visible.events import period
from campaign.visible.viewer import Viewer
from campaign.visible.visions import SeenVision
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import done, form_page, page_of, posted, refusals_on
from campaign.web.visions.forms import VisionsForm
from mechanics.errors import Refused

_REVEALING = (
    "The players read what was there, beside what each character saw. So do the published book "
    "and the Discord channel, if you have them. This cannot be taken back."
)


class Compared(NamedTuple):
    """A text and its visions."""

    id: UUID
    name: str
    url: str
    written: str
    visions: tuple[SeenVision, ...]

    @property
    def revealed(self) -> bool:
        return any(each.revealed for each in self.visions)


@gm_view
def visions(request: Request, gm: Viewer) -> HttpResponse:
    compared = [_compared(gm, each) for each in seers.subjects(gm)]
    context = {"compared": sorted(compared, key=lambda each: each.revealed)}
    return render(request, "visions/visions.html", context)


@gm_view
def edit(request: Request, gm: Viewer, subject_id: UUID) -> HttpResponse:
    subject = seers.subject(gm, subject_id)
    compared = _compared(gm, subject)
    if request.method == "GET" and not seers.is_offered(gm, subject):
        raise Refused(
            "Other versions are for narration, a scene's read-aloud text and your own handouts, "
            "once the Safety page says that they are in use."
        )
    form = VisionsForm(posted(request), gm, subject)
    if form.is_valid():
        with refusals_on(form):
            writes.write(gm, subject, form.vision_texts(), form.opened())
            return done(request, _saved(subject), compared.url)
    is_posted = isinstance(subject, Event)
    words = {"title": "What only they see", "button": "Save"}
    return form_page(request, "visions/edit.html", form, it=compared, is_posted=is_posted, **words)


@gm_view
def reveal(request: Request, gm: Viewer, subject_id: UUID) -> HttpResponse:
    subject, form = seers.subject(gm, subject_id), forms.Form(posted(request))
    if isinstance(subject, PlannedScene) or not gm.visions.beside(subject):
        raise Refused("Nobody has been given another version of this.")
    if form.is_valid():
        writes.reveal(gm, [subject])
        return done(request, "It is revealed.", subject)
    title = "Reveal what each saw?"
    return form_page(request, "form.html", form, title=title, lead=_REVEALING, button="Reveal")


@gm_view
def reveal_all(request: Request, gm: Viewer) -> HttpResponse:
    form = forms.Form(posted(request))
    if form.is_valid():
        writes.reveal(gm, seers.subjects(gm))
        return done(request, "They are all revealed.", page_of(gm, "visions"))
    lead = f"This is for every scene and handout that has another version. {_REVEALING}"
    return form_page(
        request, "form.html", form, title="Reveal them all?", lead=lead, button="Reveal them all"
    )


def _saved(subject: Subject) -> str:
    if subject.visions.standing().exists():
        return (
            "Saved. It stays out of Discord's channel and the published book until it is revealed."
        )
    return "Saved."


def _compared(gm: Viewer, subject: Subject) -> Compared:
    match subject:
        case Event():
            name = subject.title or period(subject.session, subject.in_downtime)
            url = subject.get_absolute_url()
        case Page():
            name, url = subject.name, subject.get_absolute_url()
        case PlannedScene():
            name, url = subject.title, page_of(gm, "adventure", subject.adventure_id)
    return Compared(subject.id, name, url, subject.text, gm.visions.beside(subject))
