from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render

from campaign.play import downtime
from campaign.visible.events import see
from campaign.visible.known import known_to
from campaign.visible.readers import readers_in_words
from campaign.visible.scenes import scenes_of
from campaign.visible.viewer import Viewer
from campaign.web.downtime.forms import AnswerForm, QuestionForm, SomethingElseForm
from campaign.web.shared.drawing import offers
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import (
    done,
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from mechanics.actions import Kind
from mechanics.errors import Refused


@member_view
def something_else(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = viewer.character(character_id)
    viewer.require_control(character)
    form = SomethingElseForm(posted(request), character)
    if form.is_valid():
        with refusals_on(form):
            [event] = downtime.do(
                viewer,
                character,
                form.cleaned_data["text"],
                bond=form.bonds.get(form.cleaned_data.get("bond", "")),
                audience=form.audience,
                key=one_time_key(request),
            )
            return done(request, "It is waiting for the GM's answer.", event)
    cost = " It takes one activity." if downtime.costs_an_activity(viewer) else ""
    return form_page(
        request,
        "form.html",
        form,
        title=f"{viewer.portrayal.name_of(character.id, character.name)} does something else",
        lead=f"The GM answers, and may add a roll or a change.{cost}",
        button="Send it to the GM",
    )


@gm_view
def question(request: Request, gm: Viewer) -> HttpResponse:
    form = QuestionForm(posted(request), gm)
    if form.is_valid():
        with refusals_on(form):
            [event] = downtime.ask(
                gm,
                form.cleaned_data["text"],
                form.characters.get(form.cleaned_data["character"]),
                audience=form.audience,
                key=one_time_key(request),
            )
            return done(request, "The answers will come to your inbox.", event)
    lead = "Such as “Who did you call that night?” The question and its answers become one scene."
    return form_page(request, "form.html", form, title="Ask a question", lead=lead, button="Ask")


@member_view
def answer(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row = viewer.event(event_id)
    form = AnswerForm(posted(request), row)
    if not downtime.is_for(viewer, row):
        raise PermissionDenied("That is not yours to answer.")
    if form.is_valid():
        with refusals_on(form):
            text, private = form.cleaned_data["text"], form.cleaned_data["private"]
            downtime.answer(viewer, row, text, in_private=private, key=one_time_key(request))
            if "attach" in request.POST and downtime.may_attach(viewer, row):
                return go_to(request, "Your answer is sent.", page_of(viewer, "attach", row.id))
            return done(request, "Your answer is sent.", "inbox")
    return form_page(
        request,
        "downtime/answer.html",
        form,
        title="Answer",
        button="Answer",
        seen=see(viewer, row),
        readers=readers_in_words(viewer, row) if form["private"].is_hidden else "",
        may_attach=downtime.may_attach(viewer, row),
    )


@gm_view
def attach(request: Request, gm: Viewer, event_id: UUID) -> HttpResponse:
    row = gm.event(event_id)
    if not downtime.may_attach(gm, row):
        raise Refused("Only something that a character did in downtime takes a roll or a change.")
    known = known_to(gm)
    view = known.view.of(str(row.character_id))
    choices = {
        heading: [
            (offer.label, offer.links._replace(follows=row.id).form)
            for offer in offers.startable(known, view, kind)
            if not offer.reason
        ]
        for heading, kind in (("A roll or an action", Kind.PLAY), ("A change by hand", Kind.EDIT))
    }
    context = {"scenes": scenes_of(gm, [row]), "choices": choices}
    return render(request, "downtime/attach.html", context)
