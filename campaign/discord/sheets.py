"""`/sheet`: a character in words, and what they can do now."""

from collections.abc import Iterator

from campaign.discord import acting
from campaign.discord.callers import Caller, character_meant
from campaign.discord.replies import Reply
from campaign.notices.discord import posts
from campaign.notices.discord.components import OPTIONS_IN_A_MENU, buttons, menus
from campaign.notices.discord.message import Message, bold, plain
from campaign.visible.characters import SeenBond, see_character
from campaign.web.shared.drawing import offers
from mechanics.drawing import Boxes, Clock, Dots, Figure, Grid, Meter, Slots, Stats, Words
from mechanics.skills import counters_of, skills_of
from mechanics.wording import number

_SKILLS_ON_A_LINE = 12


def show(caller: Caller) -> Reply:
    known = caller.known
    view = character_meant(known, caller.interaction.text("character"))
    seen = see_character(known, view)
    skills = [f"{e.name} {e.written}" for e in skills_of(view) if e.origin == "sheet"]
    lines = [
        bold(seen.name),
        plain(seen.left or (f"{seen.state.label}. {seen.state.meaning}" if seen.state else "")),
        *(_line(each.label, [*_parts(each), each.note]) for each in seen.figures),
        *(_line(each.name, [str(each)]) for each in counters_of(view)),
        _line("Bonds", [*map(_bond, seen.bonds)]),
        *(
            _line(each.name, [each.standing, each.effect]) or bold(each.name)
            for each in seen.disorders
        ),
        _line("Activities left", [] if seen.activities is None else [str(seen.activities)]),
        *map(plain, seen.awaited),
        *(
            _line("Skills", skills[start : start + _SKILLS_ON_A_LINE])
            for start in range(0, len(skills), _SKILLS_ON_A_LINE)
        ),
    ]
    open_now = acting.questions(known, offers.open_to(known, view))
    options = list({each.token: each.option() for each in open_now}.values())
    rows = menus("Do something", options[: 2 * OPTIONS_IN_A_MENU])
    return Message(lines, seen.url, rows=[*rows, *buttons([posts.what_waits(caller.viewer)])])


def _line(label: str, parts: list[str]) -> str:
    words = " · ".join(filter(None, parts))
    return f"{bold(label)} {plain(words)}" if words else ""


def _bond(bond: SeenBond) -> str:
    return bond.name if bond.strength is None else f"{bond.name} {bond.strength}"


def _parts(figure: Figure) -> Iterator[str]:
    match figure:
        case Meter():
            yield f"{number(figure.value)} of {number(figure.maximum)}"
        case Boxes() | Clock():
            yield f"{figure.marked} of {figure.total}"
        case Dots():
            yield from (f"{e.label} {sum(e.dots)} of {len(e.dots)}" for e in figure.groups)
        case Stats() | Slots():
            yield from (f"{e.label} {e.value} {e.note}".strip() for e in figure.cells if e.value)
        case Words():
            yield from figure.lines
        case Grid():
            yield from (", ".join(filter(None, row)) for row in figure.rows)
