"""A view for each button of an action's form. All of them serve every action of every game."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.play import actions
from campaign.serving import long_work
from campaign.text.wiki_links import as_labels
from campaign.visible.odds import Preview
from campaign.visible.viewer import Viewer
from campaign.web.actions.dated_form import DatedForm
from campaign.web.actions.dice import DiceBoxes, FaceBoxes, OutcomeBoxes
from campaign.web.actions.wanted import Wanted, action_view, form_view
from campaign.web.shared.drawing import offers
from campaign.web.shared.forms import pickers
from campaign.web.shared.forms.action_forms import ActionForm
from campaign.web.shared.forms.inputs import json_object
from campaign.web.shared.http.guards import Request, changes_nothing, member_view
from campaign.web.shared.http.heavy import sometimes_heavy
from campaign.web.shared.http.outcomes import outcome, result_page
from campaign.web.shared.http.responses import ODD_BUTTON, form_page, one_time_key, refusals_on
from mechanics.actions import Command, Kind
from mechanics.engine.dice import DiceNeeded
from mechanics.engine.performing import dice_for, perform, scratch_log
from mechanics.errors import BadDice, Refused
from mechanics.log import Dice, LikeliestDice


@form_view
def act(request: Request, wanted: Wanted, form: ActionForm) -> HttpResponse:
    """Opens the form, and performs it with the site's dice."""
    if form.is_valid():
        with refusals_on(form):
            at = form.view.now if isinstance(form, DatedForm) and form.end else None
            return _perform(request, wanted, form.commands(), keep_as=form.keep_as, at=at)
    return _form_page(request, wanted, form)


@form_view
def ask(request: Request, wanted: Wanted, form: ActionForm) -> HttpResponse:
    """Leaves the roll to the players."""
    if form.is_valid():
        with refusals_on(form):
            conceal = form.cleaned_data.get("conceal", False)
            asked = [replace(each, ask=True, conceal=conceal) for each in form.commands()]
            return _perform(request, wanted, asked, keep_as=form.keep_as)
    return _form_page(request, wanted, form)


@form_view
def type_dice(request: Request, wanted: Wanted, form: ActionForm) -> HttpResponse:
    if not (form.is_bound or form.view.may_type_dice):
        return _form_page(request, wanted, form)
    boxes = FaceBoxes(request.POST, wanted.links.type, wanted.known.state.characters)
    return _with_given_dice(request, wanted, form, boxes)


@form_view
def choose_outcomes(request: Request, wanted: Wanted, form: ActionForm) -> HttpResponse:
    wanted.viewer.require_gm()  # Which outcomes are possible can give away a hidden DC.
    boxes = OutcomeBoxes(request.POST, wanted.links.choose, wanted.known.state.characters)
    return _with_given_dice(request, wanted, form, boxes)


@form_view
@changes_nothing
@sometimes_heavy
def odds(request: Request, wanted: Wanted, form: ActionForm) -> HttpResponse:
    previews = form.previews(wanted.known)
    if request.htmx:
        return render(request, "shared/_odds.html", {"previews": previews})
    return _form_page(request, wanted, form, previews=previews)


@require_POST
@action_view
def quick(request: Request, wanted: Wanted) -> HttpResponse:
    """A button that carries its inputs. Without a character, it is for everyone."""
    if (inputs := json_object(request.POST.get("inputs", ""))) is None:
        raise Refused(ODD_BUTTON)
    command = replace(wanted.command, inputs=inputs)
    if not wanted.for_the_party:
        return _perform(request, wanted, [command])
    if not (party := offers.everyone(offers.eligible(wanted.known, wanted.action))):
        raise Refused("Nobody at the table can do that now.")
    return _perform(request, wanted, [replace(command, character=v.character_id) for v in party])


@member_view
def result(request: Request, viewer: Viewer, submission_id: UUID) -> HttpResponse:
    events = sorted(viewer.events().filter(submission=submission_id), key=lambda event: event.seq)
    if not events:
        raise Http404
    return result_page(request, viewer, events)


def _with_given_dice(
    request: Request, wanted: Wanted, form: ActionForm, boxes: DiceBoxes
) -> HttpResponse:
    """Each sending gets as far as its dice do, and then asks for the next roll."""
    if "site-rolls" in request.POST:
        return _leave_to_the_site(request, wanted, form, boxes)
    if form.is_valid():
        with refusals_on(form):
            try:
                return _perform(request, wanted, form.commands(), boxes, form.keep_as)
            except DiceNeeded:
                boxes.require_filled()
    elif not form.is_bound:
        _draw_boxes(form, commands := form.untouched(), boxes)
        if commands and form.view.rolls_blind and not boxes.rolls:
            return _form_page(request, wanted, form, may_type=False, nothing_to_type=True)
    return _form_page(request, wanted, form, boxes=boxes)


def _leave_to_the_site(
    request: Request, wanted: Wanted, form: ActionForm, boxes: DiceBoxes
) -> HttpResponse:
    """One action takes all of its dice from one source, so any that were given would be lost."""
    if form.is_valid():
        with refusals_on(form):
            if not boxes.has_answers:
                return _perform(request, wanted, form.commands(), keep_as=form.keep_as)
            _draw_boxes(form, form.commands(), boxes)
            raise Refused("The site rolls all of the dice or none, so yours would be discarded.")
    return _form_page(request, wanted, form, boxes=boxes, may_discard=boxes.has_answers)


def _draw_boxes(form: ActionForm, commands: list[Command], boxes: DiceBoxes) -> None:
    """Run the commands on scratch state, only to learn which rolls they ask for."""
    state, actor = form.view.state, form.view.actor
    log = scratch_log(state, actor, dice_for(state, actor, commands, boxes, LikeliestDice()))
    with suppress(BadDice):
        for command in commands:
            perform(log, command)


def _perform(
    request: Request,
    wanted: Wanted,
    commands: list[Command],
    dice: Dice | None = None,
    keep_as: str | None = None,
    at: int | None = None,
) -> HttpResponse:
    events = actions.perform(
        wanted.viewer,
        commands,
        dice=dice,
        key=one_time_key(request),
        follows=wanted.follows,
        keep_as=keep_as,
        at=at,
    )
    return outcome(request, wanted.viewer, wanted.action, events)


def _opening_odds(wanted: Wanted, form: ActionForm) -> list[Preview]:
    """A form that opens without them asks for them by itself."""
    with suppress(long_work.Busy), long_work.once_it_is_long():
        return form.previews(wanted.known)
    return []


def _form_page(request: Request, wanted: Wanted, form: ActionForm, **more: Any) -> HttpResponse:
    action, view, is_gm = wanted.action, form.view, wanted.viewer.is_gm
    pickers.arrange(form, wanted.viewer)
    seen = offers.see_action(action)
    if action.everyday and form.settled:
        seen = seen._replace(label=str(wanted.links.subject))
    context = {
        "action": seen,
        "links": wanted.links,
        "form_url": wanted.links.form,
        "odds_url": wanted.links.odds if action.kind is not Kind.EDIT else "",
        "subject": view.character.name if wanted.command.character and view.character_id else "",
        "prompt_note": as_labels(view.prompt.note) if view.prompt else "",
        "previews": [] if form.is_bound else _opening_odds(wanted, form),
        "may_type": view.may_type_dice,
        "rolls_blind": view.rolls_blind,
        "may_ask": form.may_ask,
        "entering_later": is_gm and bool(view.table.played_on),
    }
    return form_page(request, "actions/action.html", form, **context | more)
