"""`/waiting`: the one waiting list, with a way to deal with each thing on it."""

from datetime import UTC, datetime
from uuid import UUID

from campaign.discord import acting
from campaign.discord.callers import STALE, Caller
from campaign.discord.replies import Reply
from campaign.models import Attendance
from campaign.notices.discord import direct, posts
from campaign.notices.discord.components import (
    BUTTONS_IN_A_ROW,
    OPTIONS_IN_A_MENU,
    Json,
    Option,
    Style,
    Verb,
    buttons,
    menus,
)
from campaign.notices.discord.message import Message, bold, link
from campaign.notices.discord.outstanding import prompts_opened
from campaign.play import dates, people
from campaign.visible.campaigns import see_campaign
from campaign.visible.dates import SeenDate, next_dates
from campaign.visible.known import KnownState
from campaign.visible.waiting import Item, Kind, waiting_for
from campaign.visible.waiting.characters import needs_a_character
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.to_do import to_do
from mechanics.errors import Refused

_ONLY_ON_THE_SITE = (Kind.ABSENCE, Kind.IDENTITY, Kind.BOOK, Kind.NO_CHARACTER)


def show(caller: Caller) -> Reply:
    viewer, known = caller.viewer, caller.known
    items = waiting_for([viewer])
    direct.note_shown(caller.require_link(), items)
    [date] = next_dates([viewer])
    joining = posts.join_requests(viewer.campaign) if viewer.is_gm else None
    lines = [
        *(line for item in items for line in _lines(item)),
        *(joining.lines if joining else ()),
    ]
    options = [*_for_characters(known), *(direct.option_to_read(e) for e in items if e.addressed)]
    options = options[: 2 * OPTIONS_IN_A_MENU]
    rows = buttons(options) if len(options) <= BUTTONS_IN_A_ROW else menus("Choose", options)
    heading = (
        bold(f"Waiting for you in {viewer.campaign_name}") if lines else "Nothing waits for you."
    )
    if date and date.may_answer:
        said = f" You said: {Attendance.Answer(date.mine).label}." if date.mine else ""
        lines.insert(0, f"{posts.next_session(date.planned.starts_at)}.{said}")
        rows += _date_buttons(known, date)
    rows += joining.rows if joining else ()
    return Message([heading, *lines], see_campaign(viewer).url, rows=rows)


def roll(caller: Caller, submission_id: str) -> Reply:
    """The channel's button, which rolls for whoever presses it."""
    known = caller.known
    scene = caller.viewer.events().filter(submission=UUID(submission_id))
    asked = {id for event in scene for id in prompts_opened(event, only_requested=True)}
    theirs = [
        offer
        for view in known.characters
        for offer in offers.answers_to(known, view, [p for p in view.due if p.id in asked])
        if known.plays(view) or known.played_by(view).user_id is None
    ]
    if not theirs:
        raise Refused("That roll is not waiting for you. It is someone else's, or it is over.")
    if not (open_now := acting.questions(known, theirs)):
        raise Refused(str(theirs[0].reason))
    first, *others = open_now
    if not others and len(first.offer.buttons) == 1:
        return acting.take(caller, first, first.answers[0], caller.key)
    return acting.ask(caller, first, others=others)


def claim(caller: Caller, character_id: str) -> Reply:
    people.claim(caller.viewer, caller.viewer.character(character_id))
    return show(caller)


def answer_date(caller: Caller, timestamp: str, said: str) -> Reply:
    if said not in Attendance.Answer.values:
        raise Refused(STALE)
    starts_at = datetime.fromtimestamp(int(timestamp), UTC)
    dates.answer(caller.viewer, starts_at, Attendance.Answer(said))
    return show(caller)


def _lines(item: Item) -> list[str]:
    if item.kind in _ONLY_ON_THE_SITE:
        return [f"- {link(item.headline, item.path)}"]
    return list(direct.lines_for([item]))


def _for_characters(known: KnownState) -> list[Option]:
    campaign_id = known.viewer.campaign.id
    options: list[Option] = []
    for panel in to_do(known):
        options += (
            each.option() for each in acting.questions(known, [*panel.prompts, *panel.activities])
        )
        if panel.something_else_url:
            id = Verb.SOMETHING_ELSE.id(campaign_id, panel.character_id)
            options.append(Option(f"{panel.name}: Something else", id, "Say what they do."))
    if needs_a_character(known) and not known.viewer.campaign.archived:
        options += (
            Option(f"Play {view.character.name}", Verb.CLAIM.id(campaign_id, view.character.id))
            for view in known.characters
            if known.played_by(view).claimable and not view.character.left
        )
    return list({each.id: each for each in options}.values())


def _date_buttons(known: KnownState, date: SeenDate) -> list[Json]:
    when = f"{date.planned.starts_at.timestamp():.0f}"
    labels = {"yes": "I can come", "maybe": "Maybe", "no": "I cannot come"}
    return buttons(
        [
            Option(
                label,
                Verb.DATE.id(known.viewer.campaign.id, when, answer),
                style=Style.PRIMARY if answer == date.mine else Style.PLAIN,
            )
            for answer, label in labels.items()
        ]
    )
