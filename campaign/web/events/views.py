from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaign.models import Event
from campaign.play import downtime, inbox, strikes, undo, words
from campaign.visible import seers
from campaign.visible.events import see, see_thread
from campaign.visible.readers import readers_in_words
from campaign.visible.scenes import scenes_of
from campaign.visible.viewer import Viewer
from campaign.web.events import retelling
from campaign.web.events.forms import AccountForm, CommentForm, FlagForm, RewordForm, WritingForm
from campaign.web.shared.http.cursors import cursor_in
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
from mechanics.state import Audience


@member_view
def event(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row = viewer.event(event_id)
    form = CommentForm(posted(request), viewer, row)
    if form.is_valid():
        with refusals_on(form):
            text, audience = form.cleaned_data["text"], Audience(form.cleaned_data["audience"])
            words.comment(viewer, row, text, audience=audience, key=one_time_key(request))
            return go_to(request, "", row)
    inbox.opened(viewer, row)
    may = {
        "answer": downtime.may_answer(viewer, row),
        "attach": downtime.may_attach(viewer, row),
        "give_account": words.may_give_account(viewer, row),
        "reword": words.may_reword(viewer, row),
        "reveal": words.may_reveal(viewer, row),
        "make_private": words.is_own_entry(viewer, row) and row.audience == Audience.EVERYONE,
        "vary": seers.is_offered(viewer, row),
        "flag": words.may_flag(viewer, row),
        "undo": viewer.is_gm and row.kind in list(Kind) and not row.undone,
        "go_back": viewer.is_gm and undo.has_actions_after(row),
        "strike": viewer.is_gm and strikes.may_strike(row),
        "take_back": viewer.is_gm and undo.may_take_back(row),
        "see_character": bool(row.character_id)
        and viewer.characters().filter(id=str(row.character_id)).exists(),
        "see_subject": bool(row.about_id) and viewer.events().filter(id=str(row.about_id)).exists(),
    }
    seen = see_thread(viewer, row, cursor_in(request, "before"))
    [scene] = scenes_of(viewer, [row])
    retell = retelling.offers(viewer, row, seen.character_name)
    return form_page(
        request, "events/event.html", form, retell=retell, seen=seen, scene=scene, may=may
    )


@require_GET
@member_view
def scene_details(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    [scene] = scenes_of(viewer, [viewer.event(event_id)])
    return render(request, "shared/_scene_details.html", {"scene": scene})


@member_view
def give_account(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row, form = viewer.event(event_id), AccountForm(posted(request))
    if not viewer.controls(row.character.player_id if row.character else None):
        raise PermissionDenied("Only the GM and that character's player can say what happened.")
    if form.is_valid():
        with refusals_on(form):
            words.give_account(viewer, row, form.cleaned_data["text"], key=one_time_key(request))
            return done(request, "It is part of the scene now.", row)
    seen = see(viewer, row)
    lead = f"{seen.summary} Who can read it: {(seen.audience_label or 'Everyone')}."
    title = "Say what happened"
    return form_page(request, "form.html", form, title=title, lead=lead, button="Add it")


@member_view
def write(request: Request, viewer: Viewer) -> HttpResponse:
    form = WritingForm(posted(request), viewer, request.GET.get("about", ""))
    if form.is_valid():
        with refusals_on(form):
            [entry] = words.write(viewer, form.writing(), key=one_time_key(request))
            notice = f"It is in the timeline. Who can read it: {readers_in_words(viewer, entry)}."
            return done(request, notice, page_of(viewer, "timeline"))
    title = "Narrate" if viewer.is_gm else "Write in your journal"
    return form_page(request, "events/write.html", form, title=title, button="Add to the timeline")


@member_view
def reword(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row = _own_words(viewer, event_id)
    form = RewordForm(posted(request), row)
    if form.is_valid():
        with refusals_on(form):
            words.reword(viewer, row, opened=form.opened(), **form.values())
            return done(request, "Saved.", row)
    return form_page(
        request,
        "events/reword.html",
        form,
        title="Edit the words",
        button="Save",
        readers=readers_in_words(viewer, row),
        withdraw_url=page_of(viewer, "withdraw", row.id) if row.title or row.text else "",
    )


@member_view
def withdraw(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row, form = _own_words(viewer, event_id), forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            words.reword(viewer, row, "", "")
            return done(request, "The words are withdrawn, and erased.", row)
    return form_page(
        request,
        "events/withdraw.html",
        form,
        title="Withdraw these words?",
        lead="They are erased for everyone, and undo cannot bring them back.",
        button="Withdraw and erase them",
        danger=True,
        seen=see(viewer, row),
        reword_url=page_of(viewer, "reword", row.id),
    )


@member_view
def reveal(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row, form = viewer.event(event_id), forms.Form(posted(request))
    if not words.may_reveal(viewer, row):
        raise PermissionDenied("That is not yours to reveal.")
    if form.is_valid():
        words.reveal(viewer, row)
        return done(request, "Everyone can read it now.", row)
    lead = "It appears in everyone's timeline, where it happened. Comments on it stay private."
    if row.action == Event.LETTER:
        lead = f"The replies are shared with it, and it joins the chronicle. {lead}"
    return form_page(request, "form.html", form, title="Reveal it?", lead=lead, button="Reveal")


@member_view
def make_private(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row, form = viewer.event(event_id), forms.Form(posted(request))
    if not words.is_own_entry(viewer, row):
        raise PermissionDenied("Only its author can make an entry private.")
    if form.is_valid():
        with refusals_on(form):
            words.make_private(viewer, row)
            return done(request, "It is private now.", row)
    return form_page(
        request,
        "form.html",
        form,
        title="Make it private?",
        lead="The other players stop seeing it and its comments, even their own. If a Discord "
        "channel is connected, its post is deleted. What was read or downloaded stays known.",
        button="Make it private",
        readers=readers_in_words(viewer, row, Audience.GM),
    )


@member_view
def flag(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    row, form = viewer.event(event_id), FlagForm(posted(request))
    if not words.may_flag(viewer, row):
        raise PermissionDenied("A player can flag only their own rolls.")
    if form.is_valid():
        with refusals_on(form):
            words.flag(viewer, row, form.cleaned_data["text"], key=one_time_key(request))
            return done(request, "The GM will see it.", row)
    lead = "The roll stands until the GM undoes or strikes it."
    return form_page(
        request,
        "form.html",
        form,
        title="Flag a mistake",
        lead=lead,
        button="Tell the GM",
        readers=readers_in_words(viewer, row, Audience.PLAYER),
    )


@require_POST
@gm_view
def dismiss_flag(request: Request, gm: Viewer, event_id: UUID) -> HttpResponse:
    row = gm.event(event_id)
    words.dismiss_flag(gm, row)
    return done(request, "The roll stands.", row)


def _own_words(viewer: Viewer, event_id: UUID) -> Event:
    row = viewer.event(event_id)
    if not words.may_reword(viewer, row):
        raise PermissionDenied("Only their author can change these words.")
    return row
