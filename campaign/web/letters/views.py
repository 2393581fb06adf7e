from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.models import Event, TimedLetter
from campaign.play import downtime, letters
from campaign.text.times import real_time
from campaign.visible.bond_history import moments
from campaign.visible.bond_strains import strained_bonds
from campaign.visible.bonds import tie_of
from campaign.visible.events import see
from campaign.visible.known import known_to
from campaign.visible.letters import name_for_players, why_held, why_not_write
from campaign.visible.viewer import Viewer
from campaign.web.letters.forms import LetterForm, ReplyForm, TimedLetterForm
from campaign.web.shared.drawing.letter_prompts import prompts_for
from campaign.web.shared.drawing.letter_replies import EITHER_SHARES, home_scene, ways_to_reply
from campaign.web.shared.http.guards import Request, gm_view, member_view, refusal_page
from campaign.web.shared.http.responses import (
    done,
    form_page,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from mechanics.errors import Refused

_PROMPTS_SHOWN = 3
_MOMENTS_SHOWN = 5
_SENT = "It is sent. A reply will come to your inbox."


@gm_view
def write(request: Request, gm: Viewer, bond_id: UUID) -> HttpResponse:
    bond, known = get_object_or_404(gm.campaign.bonds, id=bond_id), known_to(gm)
    if reason := why_not_write(known.state.characters.get(str(bond.character_id)), bond_id):
        return refusal_page(request, Refused(reason), typed=_typed(request))
    tie = tie_of(known, bond.character_id, bond_id)
    form = LetterForm(posted(request), initial={"title": f"A letter from {name_for_players(tie)}"})
    if form.is_valid():
        with refusals_on(form):
            letter = letters.Letter(bond, form.cleaned_data["title"], form.cleaned_data["text"])
            if when := form.cleaned_data["send_at"]:
                letters.send_later(gm, letter, when, key=one_time_key(request))
                return done(request, f"It will arrive on {real_time(when)}.", page_of(gm, "digest"))
            [event] = letters.send(gm, letter, key=one_time_key(request))
            return done(request, _SENT, event)
    strains = (each.strain for each in strained_bonds(known) if each.tie.bond.id == tie.bond.id)
    return form_page(
        request,
        "letters/write.html",
        form,
        title=f"Write as {tie.person.name}",
        button="Send",
        readers=f"The GM and {tie.owner.name}'s player",
        tie=tie,
        prompts=prompts_for(tie, next(strains, None), gm.campaign.session)[:_PROMPTS_SHOWN],
        moments=moments(gm, [tie], most=_MOMENTS_SHOWN),
    )


@gm_view
def change(request: Request, gm: Viewer, letter_id: UUID) -> HttpResponse:
    if (timed := gm.campaign.timed_letters.filter(id=letter_id).first()) is None:
        return refusal_page(request, Refused(letters.GONE), typed=_typed(request))
    form = TimedLetterForm(posted(request), timed)
    if form.is_valid():
        with refusals_on(form):
            values = form.values() | ({"send_at": None} if "now" in request.POST else {})
            letters.change(gm, letter_id, values, form.opened())
            return done(request, "Saved." if values["send_at"] else _SENT, page_of(gm, "digest"))
    return form_page(
        request,
        "letters/change.html",
        form,
        title="A letter that has yet to arrive",
        lead=_standing(gm, timed),
        button="Save",
        throw_away_url=page_of(gm, "throw_letter_away", letter_id),
    )


@require_POST
@gm_view
def throw_away(request: Request, gm: Viewer, letter_id: UUID) -> HttpResponse:
    notice = "It is thrown away." if letters.throw_away(gm, letter_id) else letters.GONE
    return done(request, notice, page_of(gm, "digest"))


@member_view
def reply(request: Request, viewer: Viewer, event_id: UUID) -> HttpResponse:
    letter = viewer.event(event_id)
    if letter.action != Event.LETTER or not downtime.is_for(viewer, letter):
        raise PermissionDenied("That is not a letter to one of your characters.")
    form, known = ReplyForm(posted(request), letter), known_to(viewer)
    if form.is_valid():
        with refusals_on(form):
            text, private = form.cleaned_data["text"], form.cleaned_data["private"]
            key = one_time_key(request)
            if action := request.POST.get("home_scene"):
                command = home_scene(known, letter, action, text)
                letters.reply_as_action(viewer, letter, command, in_private=private, key=key)
            elif "activity" in request.POST:
                letters.reply_as_activity(viewer, letter, text, in_private=private, key=key)
            else:
                downtime.answer(viewer, letter, text, in_private=private, key=key)
            return done(request, "Your reply is sent.", letter)
    return form_page(
        request,
        "letters/reply.html",
        form,
        title="Reply",
        button="Reply",
        seen=see(viewer, letter),
        readers=EITHER_SHARES if form["private"].is_hidden else "",
        ways=ways_to_reply(known, letter),
    )


def _standing(gm: Viewer, timed: TimedLetter) -> str:
    if obstacle := why_held(known_to(gm), timed):
        return f"{obstacle} So it will not go by itself."
    return "It was held back. Send it now, or choose a new time." if timed.held else ""


def _typed(request: Request) -> list[tuple[str, str]]:
    return [("Their words", text)] if (text := request.POST.get("text")) else []
