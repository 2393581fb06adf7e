"""Buttons and menus, within Discord's limits, and the ids that come back when one is used."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum, auto
from typing import Any, NamedTuple

Json = dict[str, Any]

MOST_ROWS = 5
BUTTONS_IN_A_ROW = 5
OPTIONS_IN_A_MENU = 25
_LONGEST_BUTTON = 80
_LONGEST_OPTION = 100


class Type(IntEnum):
    ROW = 1
    BUTTON = 2
    MENU = 3
    TEXT_BOX = 4
    LABEL = 18


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2


class Verb(StrEnum):
    """What a button, a menu's option or a form is for. Messages in Discord keep these values."""

    ROLL = auto()
    WAITING = auto()
    OPEN = auto()
    CHOOSE = auto()
    FORM = auto()
    SUBMIT = auto()
    DECLINE = auto()
    CLAIM = auto()
    DATE = auto()
    READ = auto()
    DISMISS = auto()
    ANSWER = auto()
    SOMETHING_ELSE = auto()
    JOURNAL = auto()
    ADMIT = auto()
    TURN_AWAY = auto()
    CLEAR_X_CARD = auto()

    def id(self, campaign_id: object, *arguments: object) -> str:
        """It grants nothing: whoever uses it is checked as if they had asked on the site."""
        return ":".join(map(str, (self, campaign_id, *arguments)))


class Option(NamedTuple):
    """Drawn as a button, or in a menu."""

    label: str
    id: str
    help: str = ""
    style: Style = Style.PLAIN


def buttons(options: Sequence[Option]) -> list[Json]:
    """The buttons, in as many rows as they need."""
    drawn = [
        {
            "type": Type.BUTTON,
            "style": each.style,
            "label": cut(each.label, _LONGEST_BUTTON),
            "custom_id": each.id,
        }
        for each in options
    ]
    return [_row(some) for some in _batches(drawn, BUTTONS_IN_A_ROW)]


def menus(placeholder: str, options: Sequence[Option]) -> list[Json]:
    """The menus, in as many rows as they need. Each is told apart by its first option."""
    batches = _batches(options, OPTIONS_IN_A_MENU)
    return [
        _row([menu(some[0].id, some) | {"placeholder": cut(placeholder + span, _LONGEST_OPTION)}])
        for place, some in enumerate(batches, 1)
        for span in [f" ({place} of {len(batches)})" if batches[1:] else ""]
    ]


def menu(id: str, options: Sequence[Option], chosen: str | None = None) -> Json:
    drawn = [
        {"label": cut(each.label, _LONGEST_OPTION), "value": each.id, "default": each.id == chosen}
        | ({"description": cut(each.help, _LONGEST_OPTION)} if each.help.strip() else {})
        for each in options
    ]
    return {"type": Type.MENU, "custom_id": id, "options": drawn}


def cut(text: str, longest: int) -> str:
    """The text cut to one line, and never empty, which Discord would refuse."""
    line = " ".join(text.split()) or "…"
    if length(line) <= longest:
        return line
    return line.encode("utf-16-le")[: 2 * (longest - 1)].decode("utf-16-le", "ignore") + "…"


def length(text: str) -> int:
    """An emoji counts twice, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def _row(components: Sequence[Json]) -> Json:
    return {"type": Type.ROW, "components": components}


def _batches(things: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [things[start : start + size] for start in range(0, len(things), size)]
