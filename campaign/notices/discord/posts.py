"""Putting a post into words at the moment of sending, from what an onlooker can see by then."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from campaign.models import Campaign, DiscordAccount, DiscordPost, DiscordWebhook, Event
from campaign.notices.discord.components import MOST_ROWS, Option, Style, Verb, buttons
from campaign.notices.discord.message import Message, bold, link, plain, quoted
from campaign.notices.discord.outstanding import outstanding, overdue, prompts_opened
from campaign.play.discord_access import waiting_to_join
from campaign.visible import timeline
from campaign.visible.campaigns import see_campaign
from campaign.visible.events import SeenEvent, SeenRoll, see
from campaign.visible.scenes import see_scenes
from campaign.visible.viewer import Viewer, onlooker
from campaign.visible.waiting import Kind
from campaign.visible.waiting.items import CharacterItem

_MOMENTS_IN_A_SUMMARY = 8
_HOW_TO_START = "To play here, use `/link` if you have an account, and `/join` if you do not."
_WORDS = (Event.Kind.WRITING, Event.Kind.COMMENT)


def compose(post: DiscordPost, *, by_bot: bool = False) -> Message | None:
    """Nothing, if what it was about has been undone, withdrawn or dealt with."""
    viewer = onlooker(post.webhook.campaign)
    message = _compose(viewer, post, by_bot=by_bot)
    return message if by_bot or message is None else replace(message, rows=())


def join_requests(campaign: Campaign) -> Message | None:
    asking = waiting_to_join(campaign)[:MOST_ROWS]
    lines = [f"{bold(e.name)} ({plain(e.discord_name)} on Discord) asks to join." for e in asking]
    rows = [
        row
        for each in asking
        for row in buttons(
            [
                Option(f"Let {each} in", Verb.ADMIT.id(campaign.id, each.id), style=Style.PRIMARY),
                Option("Decline", Verb.TURN_AWAY.id(campaign.id, each.id)),
            ]
        )
    ]
    return Message([*lines, "-# The GM decides."], rows=rows) if asking else None


def _compose(viewer: Viewer, post: DiscordPost, *, by_bot: bool) -> Message | None:
    standing = viewer.events().filter(undone=False, struck=False)
    match post.kind:
        case DiscordPost.Kind.GREETING:
            campaign = see_campaign(viewer)
            lines = [f"News of {bold(campaign.name)} will be posted here."]
            return Message([*lines, _HOW_TO_START] if by_bot else lines, campaign.url)
        case DiscordPost.Kind.NUDGE:
            return _nudge(viewer)
        case DiscordPost.Kind.JOIN:
            return join_requests(viewer.campaign)
        case DiscordPost.Kind.X_CARD:
            return _x_card(post.webhook)
        case DiscordPost.Kind.SUMMARY:
            ending = standing.filter(id=str(post.event_id)).first()
            return _summary(viewer, see(viewer, ending)) if ending else None
    together = list(standing.filter(submission__events=post.event_id).order_by("seq"))
    events = [e for e in together if e.action != Event.REQUEST or _still_asked(viewer.campaign, e)]
    requests = [each for each in together if each.action == Event.REQUEST]
    if by_bot and requests:
        answers = standing.filter(led_from=requests[0].submission_id, kind=Event.Kind.PLAY)
        answered = {each.character_id for each in answers}
        events = [e for e in together if e in events or e.character_id in answered]
        events += sorted(answers, key=lambda event: event.seq)
    return _news(viewer, events) if events else None


def _x_card(webhook: DiscordWebhook) -> Message:
    clear = Option("Lower it (GM)", Verb.CLEAR_X_CARD.id(webhook.campaign_id, webhook.x_cards))
    words = "**Someone has raised the X-card.** Pause, and change or skip what is happening."
    return Message([words, "Nobody has to explain."], rows=buttons([clear]))


def _nudge(viewer: Viewer) -> Message | None:
    waiting = overdue(viewer.campaign)
    lines = ["**A reminder from the GM.** These are still waiting:", *map(_line, waiting)]
    campaign = see_campaign(viewer)
    if planned := viewer.next_date:
        lines.append(f"\n{next_session(planned.starts_at)}")
    return _with_waiting(viewer, lines, campaign.url, waiting) if waiting else None


def _summary(viewer: Viewer, ending: SeenEvent) -> Message:
    filters = timeline.Filters(session=ending.session, key_moments=True)
    newest_first = timeline.page(viewer, filters).events
    moments = [e for e in reversed(newest_first) if e.sentences and not (e.struck or e.in_downtime)]
    waiting, day = outstanding(viewer.campaign), ending.happened_at
    lines = [
        bold(f"Game session {ending.session}, played on {day.day} {day:%B %Y}"),
        bold(ending.title),
        quoted(ending.text),
        *(f"- {plain(moment.summary)}" for moment in moments[-_MOMENTS_IN_A_SUMMARY:]),
        plain(" ".join(ending.sentences)),
        *map(_line, waiting),
    ]
    return _with_waiting(viewer, lines, ending.url, waiting)


def _news(viewer: Viewer, events: Sequence[Event]) -> Message | None:
    waiting = _left_by(viewer.campaign, events)
    if not (lines := tell(viewer, events, [*map(_line, waiting)])):
        return None
    message = _with_waiting(viewer, lines, events[0].get_absolute_url(), waiting)
    # The end of a game session also lists older requests, which have their own buttons.
    if events[0].action != "end_session" and any(each.kind is Kind.ROLL for each in waiting):
        roll = Verb.ROLL.id(viewer.campaign.id, events[0].submission_id)
        rest = [what_waits(viewer)] if any(e.kind is not Kind.ROLL for e in waiting) else []
        return replace(message, rows=buttons([Option("Roll", roll, style=Style.PRIMARY), *rest]))
    if events[0].action == Event.QUESTION:
        answer = Verb.ANSWER.id(viewer.campaign.id, events[0].id)
        return replace(message, rows=buttons([Option("Answer", answer, style=Style.PRIMARY)]))
    return message


def _with_waiting(
    viewer: Viewer, lines: Sequence[str], path: str, waiting: Sequence[CharacterItem]
) -> Message:
    return Message(
        lines, path, _accounts(waiting), buttons([what_waits(viewer)] if waiting else [])
    )


def what_waits(viewer: Viewer) -> Option:
    return Option("What waits for me", Verb.WAITING.id(viewer.campaign.id))


def next_session(starts_at: datetime) -> str:
    """Discord shows the time in each reader's own zone."""
    return f"The next game session: <t:{starts_at.timestamp():.0f}:F>"


def tell(viewer: Viewer, events: Sequence[Event], before_dice: Sequence[str] = ()) -> list[str]:
    """One scene, of events that the viewer may read. It is empty if there is nothing to tell."""
    [scene] = see_scenes(viewer, [events])
    first = scene.opening
    passages = [passage.text for passage in (*scene.lines, *scene.aftermath)]
    if not (passages or scene.title or scene.texts or scene.has_dice):
        return []
    if first.kind in _WORDS:
        verb = "comments" if first.kind == Event.Kind.COMMENT else "writes"
        opening = [plain(f"{first.author_name} {verb}:")]
    else:
        opening = [bold(heading) for heading in scene.headings]
        if scene.has_dice and not passages:
            passages = [f"{first.character_name} rolls."]
    several = sum(bool(event.rolls) for event in scene.told) > 1
    return [
        _what_it_answers(viewer, events[0]),
        *opening,
        bold(scene.title),
        *map(quoted, scene.texts),
        *(
            f"{plain(f'What {each.character_name} saw:')}\n{quoted(each.text)}"
            for event in scene.with_words
            for each in event.visions
            if each.revealed and each.in_force
        ),
        *map(plain, passages),
        _what_was_struck(viewer, events[0]),
        *before_dice,
        *(_roll(roll, e.character_name * several) for e in scene.told for roll in e.rolls),
    ]


def _what_it_answers(viewer: Viewer, event: Event) -> str:
    subject_id = event.follows_id or (event.about_id if event.kind in _WORDS else None)
    subject = subject_id and viewer.events().filter(id=subject_id).first()
    words = see(viewer, subject).summary if subject else ""
    return f"-# In answer to: {plain(words)}" if words else ""


def _what_was_struck(viewer: Viewer, event: Event) -> str:
    """A page shows a strike under the event that it strikes, but a post stands alone."""
    struck = event.action == Event.STRIKE and viewer.events().filter(id=str(event.about_id)).first()
    if not struck:
        return ""
    seen = see(viewer, struck)
    named = seen.character_name in seen.summary
    words = seen.summary if named else f"{seen.character_name}: {seen.summary}"
    return f"~~{plain(words)}~~" if words else ""


def _left_by(campaign: Campaign, events: Sequence[Event]) -> list[CharacterItem]:
    if events[0].action == "end_session":
        return outstanding(campaign)
    opened = {id for event in events for id in prompts_opened(event)}
    return [item for item in outstanding(campaign) if item.prompt_id in opened] if opened else []


def _still_asked(campaign: Campaign, request: Event) -> bool:
    return campaign.prompts.filter(id__in=prompts_opened(request)).exists()


def _line(item: CharacterItem) -> str:
    note = f" ({plain(item.quote)})" if item.quote else ""
    return f"- {plain(item.character)}: {link(item.label, item.path)}{note}"


def _roll(roll: SeenRoll, roller: str) -> str:
    faces = " ".join(die.shown for die in roll.dice)
    total = f"total {roll.total}" if roll.total is not None and str(roll.total) != faces else ""
    parts = filter(None, [faces and f"rolled {faces}", total, roll.target, roll.verdict])
    label = f"{roller}, {roll.label}" if roller else roll.label
    return f"-# {plain(label)}: {plain(', '.join(parts))}"


def _accounts(waiting: Sequence[CharacterItem]) -> list[str]:
    opted_in = DiscordAccount.objects.filter(user__in={item.player_id for item in waiting})
    return list(opted_in.order_by("id").values_list("number", flat=True))
