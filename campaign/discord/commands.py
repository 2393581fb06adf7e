"""The slash commands, and what each button does."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from campaign.discord import acting, people, rolling, sheets, waiting, words
from campaign.discord.callers import Caller
from campaign.discord.replies import Reply
from campaign.models.users import USERNAME_LIMIT
from campaign.notices.discord.components import Json, Verb
from mechanics.fields import LINE_LIMIT

_TEXT, _FLAG = 3, 5
_IN_A_SERVER, _IN_A_DIRECT_MESSAGE = 0, 1
_ADDED_TO_A_SERVER = 0


class SlashCommand(NamedTuple):
    run: Callable[[Caller], Reply]
    description: str
    options: Sequence[Json] = ()
    needs_a_server: bool = True


def _text(name: str, description: str, limit: int = LINE_LIMIT, **more: bool) -> Json:
    return {"type": _TEXT, "name": name, "description": description, "max_length": limit, **more}


def _flag(name: str, description: str) -> Json:
    return {"type": _FLAG, "name": name, "description": description}


_CHARACTER = _text("character", "Which one, if you have several", autocomplete=True)

COMMANDS = {
    "check": SlashCommand(
        rolling.check,
        "GM: ask for a roll, with the same line as on the screen",
        [
            _text("line", "Any names, and then a check", required=True, autocomplete=True),
            _flag("private", "Ask each player in private, and post nothing"),
        ],
    ),
    "roll": SlashCommand(
        rolling.roll,
        "Roll a skill, or dice",
        [
            _text("what", "Such as Search +20, or 2d6+1", required=True, autocomplete=True),
            _CHARACTER,
            _flag("private", "Show plain dice only to the GM"),
        ],
    ),
    "sheet": SlashCommand(sheets.show, "See your character, in private", [_CHARACTER]),
    "waiting": SlashCommand(waiting.show, "See and answer what waits for you"),
    "journal": SlashCommand(words.journal, "Write an entry in the history"),
    "x-card": SlashCommand(people.raise_x_card, "Pause the game. Nobody is told who did"),
    "join": SlashCommand(
        people.join,
        "Ask the GM to let you into this campaign",
        [_text("name", "What to call you. Your name here, by default", USERNAME_LIMIT)],
    ),
    "link": SlashCommand(
        people.start_linking, "Link your account on the site", needs_a_server=False
    ),
    "site": SlashCommand(people.site, "Get a link to the site", needs_a_server=False),
    "notify": SlashCommand(
        people.notify,
        "Choose how you are told that something waits",
        [
            _flag("direct-messages", "Get it as a direct message, private things included"),
            _flag("mentions", "Be mentioned in the campaign's channel"),
        ],
        needs_a_server=False,
    ),
    "bind": SlashCommand(
        people.bind,
        "GM: play a campaign in this channel",
        [_text("code", "From the campaign's Discord page on the site", required=True)],
    ),
}

PRESSES: Mapping[str, Callable[..., Reply]] = {
    Verb.ROLL: waiting.roll,
    Verb.WAITING: waiting.show,
    Verb.CLAIM: waiting.claim,
    Verb.DATE: waiting.answer_date,
    Verb.OPEN: acting.open_question,
    Verb.CHOOSE: acting.choose,
    Verb.FORM: acting.open_form,
    Verb.SUBMIT: acting.submit,
    Verb.DECLINE: acting.decline,
    Verb.READ: words.read,
    Verb.DISMISS: words.dismiss,
    Verb.ANSWER: words.answer,
    Verb.SOMETHING_ELSE: words.something_else,
    Verb.JOURNAL: words.journal,
    Verb.ADMIT: people.admit,
    Verb.TURN_AWAY: people.turn_away,
    Verb.CLEAR_X_CARD: people.clear_x_card,
}
"""Each is called with the caller, and with the parts of the id that follow the campaign's."""


def declarations() -> list[Json]:
    return [
        {
            "name": name,
            "description": command.description,
            "options": list(command.options),
            "integration_types": [_ADDED_TO_A_SERVER],
            "contexts": [_IN_A_SERVER] + [_IN_A_DIRECT_MESSAGE] * (not command.needs_a_server),
        }
        for name, command in COMMANDS.items()
    ]
