"""Any action of any game, asked privately with buttons, menus and a form.

Nothing is stored between steps. An id holds tokens for the offer and the choice, which are looked
for again among what the member is offered when they press it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from json import loads
from typing import Any, NamedTuple

from django.db import transaction

from campaign.discord.boxes import Boxes, as_input, items_of, token
from campaign.discord.callers import STALE, Caller, playable
from campaign.discord.replies import Form, Reply
from campaign.models import Event
from campaign.notices.discord import direct, outbox, posts
from campaign.notices.discord.components import (
    BUTTONS_IN_A_ROW,
    MOST_ROWS,
    OPTIONS_IN_A_MENU,
    Option,
    Style,
    Verb,
    buttons,
    menus,
)
from campaign.notices.discord.message import LONGEST, Message, bold, plain, quoted, within
from campaign.play import actions
from campaign.visible.bonds import warning_about
from campaign.visible.known import KnownState
from campaign.visible.waiting.characters import for_the_viewer
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.offers import Offer
from campaign.web.shared.drawing.to_do import next_for
from mechanics.actions import Command
from mechanics.common.edits import cancel_prompt
from mechanics.errors import Refused
from mechanics.fields import Choice
from mechanics.inputs import defaults_of

_MOST_CHOICES = (MOST_ROWS - 1) * OPTIONS_IN_A_MENU
_READ_BY_ALL = "-# Everyone will read this. For a secret, use `/check` with `private`, or the site."
_DOES_NOT_FIT = "This one does not fit in Discord. Answer it on the site."


class Answer(NamedTuple):
    label: str
    help: str
    inputs: Mapping[str, Any]
    is_whole: bool
    """Otherwise it is the first of several things to decide."""

    @property
    def token(self) -> str:
        return token(self.label, self.inputs)


@dataclass(frozen=True)
class Question:
    """An offer, as Discord puts it."""

    known: KnownState
    offer: Offer

    @property
    def token(self) -> str:
        return token(self.offer.character_id, self.offer.key, self.offer.prompt_id)

    @cached_property
    def answers(self) -> list[Answer]:
        """Its one-tap answers, or else the values of the choice on which the rest depends."""
        whole = [Answer(e.label, e.help, loads(e.inputs), True) for e in self.offer.buttons]
        # A GM who starts an action has yet to say what it is about.
        if self.is_the_gms_own and not any(each.inputs for each in whole):
            return self._first_choice() or whole
        return whole or self._first_choice()

    @property
    def is_the_gms_own(self) -> bool:
        return self.known.viewer.is_gm and not self.offer.prompt_id

    @property
    def readers(self) -> str:
        """A warning for a GM, who on the site would have a choice of readers."""
        _, view = offers.locate(self.known, self.offer)
        return _READ_BY_ALL if self.is_the_gms_own and not view.character.hidden else ""

    def _first_choice(self) -> list[Answer]:
        action, view = offers.locate(self.known, self.offer)
        fields = self.boxes({}).open
        leading = {field.shown_with[0] for field in fields.values() if field.shown_with}
        for key, field in fields.items():
            items = items_of(field, view)
            decides = key in leading or key not in defaults_of(action.inputs)
            if isinstance(field, Choice) and decides and len(items) <= _MOST_CHOICES:
                return [
                    Answer(item.label, warning or item.help, inputs, False)
                    for item in items
                    for inputs in [{key: as_input(item)}]
                    for warning in [warning_about(self.known, action, view, inputs)]
                ]
        return []

    def boxes(self, settled: Mapping[str, Any]) -> Boxes:
        return Boxes(*offers.locate(self.known, self.offer), settled)

    def option(self) -> Option:
        """Opens it."""
        offer, id = self.offer, Verb.OPEN.id(self.known.viewer.campaign.id, self.token)
        return Option(f"{offer.character_name}: {offer.label}", id, offer.note or offer.summary)

    def command(self, inputs: Mapping[str, Any]) -> Command:
        offer = self.offer
        return Command(offer.key, offer.character_id, inputs, prompt=offer.prompt_id or None)


def questions(known: KnownState, offered: Sequence[Offer]) -> list[Question]:
    return [Question(known, each) for each in offered if not each.reason]


def open_question(caller: Caller, which: str) -> Reply:
    return ask(caller, next(_found(caller, which)))


def choose(caller: Caller, which: str, chosen: str, key: str) -> Reply:
    question, answer = _chosen(caller, which, chosen)
    return take(caller, question, answer, key)


def take(caller: Caller, question: Question, answer: Answer, key: str) -> Reply:
    boxes = question.boxes(answer.inputs)
    if boxes.need_filling or (boxes.open and not answer.is_whole):
        return _form(caller, question, answer.token, boxes, key)
    return perform(caller, [question.command(answer.inputs)], key)


def open_form(caller: Caller, which: str, key: str) -> Reply:
    question = next(_found(caller, which))
    return _form(caller, question, "", question.boxes({}), key)


def submit(caller: Caller, which: str, chosen: str, key: str) -> Reply:
    question, answer = _chosen(caller, which, chosen)
    inputs = question.boxes(answer.inputs).inputs(caller.interaction.filled_in)
    return perform(caller, [question.command(inputs)], key)


def decline(caller: Caller, which: str, key: str) -> Reply:
    offer = next(_found(caller, which)).offer
    command = Command(cancel_prompt.key, offer.character_id, {"prompt": offer.prompt_id})
    return perform(caller, [command], key)


def perform(caller: Caller, commands: Sequence[Command], key: str) -> Message:
    return write(caller, lambda: actions.perform(caller.viewer, commands, key=key))


def write(caller: Caller, make_events: Callable[[], list[Event]]) -> Message:
    """Tell the member what came of it and ask what follows. The channel is told afterwards."""
    with transaction.atomic():
        events = make_events()
        outbox.share(caller.viewer.campaign, events)
    known = caller.known
    readable = known.readable(events)
    told = (readable and posts.tell(caller.viewer, readable)) or ["Done."]
    involved = {str(each.character_id) for each in events}
    following = questions(
        known,
        [
            offer
            for view in playable(known)
            if view.character_id in involved and events[0].action != Event.REQUEST
            for offer in next_for(known, view)
        ],
    )
    if following:
        return ask(caller, following[0], told, following[1:])
    path = readable[0].get_absolute_url() if readable else ""
    return Message(told, path, rows=buttons([posts.what_waits(caller.viewer)]))


def ask(
    caller: Caller, question: Question, before: Sequence[str] = (), others: Sequence[Question] = ()
) -> Message:
    offer, campaign_id = question.offer, caller.viewer.campaign.id
    shown = (e for e in for_the_viewer(question.known) if e.key == f"prompt {offer.prompt_id}")
    direct.note_shown(caller.require_link(), shown)
    options = [
        Option(each.label, id, each.help, Style.PRIMARY)
        for each in {each.token: each for each in question.answers[:_MOST_CHOICES]}.values()
        for id in [Verb.CHOOSE.id(campaign_id, question.token, each.token, caller.next_key)]
    ]
    as_buttons = len(options) <= BUTTONS_IN_A_ROW
    more, fits = [], question.boxes({}).fit
    if fits and (not options or (offer.buttons and offer.has_more)):
        form = Verb.FORM.id(campaign_id, question.token, caller.next_key)
        more.append(Option("More choices…" if options else "Fill it in…", form))
    if offer.prompt_id and offer.optional:
        more.append(
            Option("Decline", Verb.DECLINE.id(campaign_id, question.token, caller.next_key))
        )
    lines = [
        *within(LONGEST // 2, before),
        "\n" * bool(before) + bold(f"{offer.character_name}: {offer.label}"),
        quoted(offer.note),
        plain(offer.warning),
        plain(offer.summary),
        *(f"- {bold(e.label)}: {plain(e.help)}" for e in options if e.help and as_buttons),
        "" if options or fits else _DOES_NOT_FIT,
        question.readers,
    ]
    rows = [
        *(buttons(options) if as_buttons else menus("Choose", options)),
        *buttons([*more, *(each.option() for each in others[:2]), posts.what_waits(caller.viewer)]),
    ]
    return Message(lines, offer.links.form, rows=rows)


def _form(caller: Caller, question: Question, chosen: str, boxes: Boxes, key: str) -> Reply:
    offer = question.offer
    if not boxes.fit:
        return Message([_DOES_NOT_FIT], offer.links.form)
    id = Verb.SUBMIT.id(caller.viewer.campaign.id, question.token, chosen, key)
    return Form(id, offer.label, boxes.drawn())


def _found(caller: Caller, which: str) -> Iterator[Question]:
    """A second try at a skill shares its token with an ordinary roll, so there can be two."""
    known = caller.known
    for view in playable(known):
        for question in questions(known, offers.open_to(known, view)):
            if question.token == which:
                yield question
    raise Refused(STALE)


def _chosen(caller: Caller, which: str, chosen: str) -> tuple[Question, Answer]:
    return next(
        (question, answer)
        for question in _found(caller, which)
        for answer in (question.answers if chosen else [Answer("", "", {}, False)])
        if not chosen or answer.token == chosen
    )
