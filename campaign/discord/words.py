"""People's own words: a journal entry, something else that a character does, and answers."""

from campaign.discord import acting, waiting
from campaign.discord.callers import STALE, Caller
from campaign.discord.interactions import Type
from campaign.discord.replies import LONGEST_TYPED, Form, Reply, menu_box, text_box
from campaign.models import Event
from campaign.notices.discord import posts
from campaign.notices.discord.components import (
    OPTIONS_IN_A_MENU,
    Json,
    Option,
    Style,
    Verb,
    buttons,
)
from campaign.notices.discord.message import LONGEST, Message, bold, in_full, plain, within
from campaign.play import downtime, inbox, letters, words
from campaign.visible.events import see
from campaign.visible.inbox import in_context, inbox_of
from campaign.web.shared.drawing.letter_replies import home_scene, ways_to_reply
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT
from mechanics.state import Audience

_EVERYONE = "everyone"
_ONLY_WORDS = "words"


def journal(caller: Caller, key: str = "") -> Reply:
    viewer = caller.viewer
    if caller.interaction.type is not Type.FORM:
        boxes = [
            text_box("title", "Title", limit=NAME_LIMIT),
            _text_box("Text", LONGEST_TYPED),
            _readers_box("The GM alone" if viewer.is_gm else "The GM and me"),
        ]
        return Form(Verb.JOURNAL.id(viewer.campaign.id, caller.next_key), "Write an entry", boxes)
    known = caller.known
    own = [each for each in known.characters if known.plays(each) and not each.character.left]
    writing = words.Writing(
        _text(caller),
        caller.interaction.filled_in.get("title", ""),
        Audience.GM if _is_private(caller) else Audience.EVERYONE,
        viewer.character(own[0].character.id) if len(own) == 1 and not viewer.is_gm else None,
    )
    return acting.write(caller, lambda: words.write(viewer, writing, key=key))


def something_else(caller: Caller, character_id: str) -> Reply:
    viewer = caller.viewer
    viewer.require_control(character := viewer.character(character_id))
    if caller.interaction.type is not Type.FORM:
        cost = "It takes one activity." if downtime.costs_an_activity(viewer) else ""
        boxes = [_text_box("What do they do?", help=f"The GM answers. {cost}"), _readers_box()]
        # With a key as well, this id would be too long. Each sending of a form has its own.
        return Form(Verb.SOMETHING_ELSE.id(viewer.campaign.id, character_id), character.name, boxes)
    audience = Audience.PLAYER if _is_private(caller) else Audience.EVERYONE
    return acting.write(
        caller,
        lambda: downtime.do(viewer, character, _text(caller), audience=audience, key=caller.key),
    )


def read(caller: Caller, event_id: str, first_line: str = "0") -> Reply:
    viewer = caller.viewer
    found = [each for each in inbox_of([viewer]) if str(each.event.id) == event_id]
    if not found:
        raise Refused(STALE)
    [(said, seen)] = in_context(found)
    event, campaign_id = viewer.event(event_id), viewer.campaign.id
    options = [Option("Mark as read", Verb.DISMISS.id(campaign_id, event_id))]
    if downtime.may_answer(viewer, event):
        options.insert(
            0, Option("Answer", Verb.ANSWER.id(campaign_id, event_id), style=Style.PRIMARY)
        )
    around = [f"-# {plain(each.summary)}" for each in seen if each.id != event.id and each.summary]
    text = in_full(said.words or see(viewer, event).summary)
    lines = [*within(LONGEST // 4, [bold(said.headline), *around]), *text[int(first_line) :]]
    if left_out := Message(lines, said.url).left_out:
        rest = Verb.READ.id(campaign_id, event_id, len(text) - left_out)
        options.insert(0, Option("Read on", rest))
    return Message(lines, said.url, rows=buttons([*options, posts.what_waits(caller.viewer)]))


def dismiss(caller: Caller, event_id: str) -> Reply:
    inbox.dismiss(caller.viewer, caller.viewer.event(event_id))
    return waiting.show(caller)


def answer(caller: Caller, event_id: str) -> Reply:
    viewer = caller.viewer
    event = viewer.event(event_id)
    if not downtime.may_answer(viewer, event):
        raise Refused("That is not waiting for an answer from you.")
    if caller.interaction.type is not Type.FORM:
        boxes = [
            _text_box("Your answer", help=see(viewer, event).text),
            *_choice_of_ways(caller, event),
            *_choice_of_readers(event),
        ]
        return Form(Verb.ANSWER.id(viewer.campaign.id, event_id), "Answer", boxes)
    return acting.write(caller, lambda: _write_answer(caller, event))


def _write_answer(caller: Caller, event: Event) -> list[Event]:
    viewer, text, private, key = caller.viewer, _text(caller), _is_private(caller), caller.key
    way, _, action = caller.interaction.filled_in.get("way", "").partition(" ")
    if way == "home_scene":
        command = home_scene(caller.known, event, action, text)
        return letters.reply_as_action(viewer, event, command, in_private=private, key=key)
    write = letters.reply_as_activity if way == "activity" else downtime.answer
    return write(viewer, event, text, in_private=private, key=key)


def _choice_of_ways(caller: Caller, event: Event) -> list[Json]:
    """In downtime, the reply to a letter can also be what the character does."""
    ways = ways_to_reply(caller.known, event) if event.action == Event.LETTER else []
    options = [Option(each.label, f"{each.name} {each.value}", each.detail) for each in ways]
    options = [Option("Only a reply", _ONLY_WORDS), *options][:OPTIONS_IN_A_MENU]
    return [menu_box("way", "What it counts as", options, chosen=_ONLY_WORDS)] if ways else []


def _choice_of_readers(event: Event) -> list[Json]:
    """With no choice the answer is private, even if the question is revealed meanwhile."""
    return [_readers_box()] if event.audience == Audience.EVERYONE else []


def _text_box(label: str, limit: int = PROSE_LIMIT, help: str = "") -> Json:
    return text_box("text", label, help, limit=limit, required=True, long=True)


def _readers_box(in_private: str = "The player and the GM") -> Json:
    options = [Option("Everyone", _EVERYONE), Option(in_private, "private")]
    return menu_box("readers", "Who can read it", options, chosen=_EVERYONE)


def _is_private(caller: Caller) -> bool:
    return caller.interaction.filled_in.get("readers") != _EVERYONE


def _text(caller: Caller) -> str:
    if not (text := caller.interaction.filled_in.get("text")):
        raise Refused("Write something first.")
    return text
