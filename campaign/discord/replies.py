"""What an interaction can be answered with. Only a `ChannelUpdate` is seen by anyone else."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from campaign.discord.interactions import EPHEMERAL, Interaction
from campaign.notices.discord import components
from campaign.notices.discord.components import OPTIONS_IN_A_MENU, Json, Option, Type, cut
from campaign.notices.discord.message import Message, plain

MOST_BOXES = 5
LONGEST_TYPED = 4000
_LONGEST_LABEL = 45
_LONGEST_HINT = 100


class Callback(IntEnum):
    PONG = 1
    NEW_MESSAGE = 4
    DEFERRED = 5
    UPDATE = 7
    SUGGESTIONS = 8
    FORM = 9


class Note(NamedTuple):
    """A private message that leaves the one that was pressed as it is."""

    message: Message


class ChannelUpdate(NamedTuple):
    """Takes the place of the message that was pressed, whoever can see that."""

    message: Message


class Form(NamedTuple):
    id: str
    title: str
    boxes: Sequence[Json]


class Suggestions(NamedTuple):
    options: Sequence[Option]


Reply = Message | Note | ChannelUpdate | Form | Suggestions
"""A `Message` takes the place of a private one that was pressed."""


def note(words: str, path: str = "") -> Note:
    return Note(Message([plain(words)], path))


def callback(interaction: Interaction, reply: Reply) -> Json:
    if isinstance(reply, Form):
        title = cut(reply.title, _LONGEST_LABEL)
        form = {"custom_id": reply.id, "title": title, "components": reply.boxes}
        return {"type": Callback.FORM, "data": form}
    if isinstance(reply, Suggestions):
        choices = [
            {"name": cut(each.label, _LONGEST_HINT), "value": each.id}
            for each in reply.options
            if components.length(each.id) <= _LONGEST_HINT
        ]
        return {"type": Callback.SUGGESTIONS, "data": {"choices": choices[:OPTIONS_IN_A_MENU]}}
    message = message_in(reply)
    body = message.body | {"components": message.components}
    if isinstance(reply, ChannelUpdate) or (
        reply is message and interaction.is_on_a_private_message
    ):
        return {"type": Callback.UPDATE, "data": body}
    return {"type": Callback.NEW_MESSAGE, "data": body | {"flags": body["flags"] | EPHEMERAL}}


def message_in(reply: Reply) -> Message:
    if isinstance(reply, Form | Suggestions):
        return Message(["The site was too busy to open that form in time. Try again."])
    return reply if isinstance(reply, Message) else reply.message


def text_box(
    name: str, label: str, help: str = "", *, limit: int, required: bool = False, long: bool = False
) -> Json:
    box = {
        "type": Type.TEXT_BOX,
        "custom_id": name,
        "style": 2 if long else 1,
        "max_length": min(limit, LONGEST_TYPED),
    }
    return _labelled(label, help, box, required)


def menu_box(
    name: str,
    label: str,
    options: Sequence[Option],
    help: str = "",
    *,
    chosen: str | None = None,
    required: bool = True,
) -> Json:
    box = components.menu(name, options, chosen) | {"min_values": int(required)}
    return _labelled(label, help, box, required)


def _labelled(label: str, help: str, box: Json, required: bool) -> Json:
    hint = {"description": cut(help, _LONGEST_HINT)} if help.strip() else {}
    return {
        "type": Type.LABEL,
        "label": cut(label, _LONGEST_LABEL),
        **hint,
        "component": box | {"required": required},
    }
