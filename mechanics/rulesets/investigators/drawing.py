"""How an investigator looks: on the sheet, on the GM screen, in a chart and as readings."""

from collections.abc import Iterator

from mechanics.drawing import Boxes, Cell, Figure, Meter, Nearness, Score, Stats, Words
from mechanics.rulesets.investigators import bouts, tables
from mechanics.rulesets.investigators.sheet import CHARACTERISTICS, View
from mechanics.skills import marked_skills
from mechanics.state import Disorder
from mechanics.wording import counted

_READINGS = ("san", "san_max", "mythos", "lost_today", "day_limit", "insanity")


def readings(view: View) -> dict[str, object]:
    return {key: getattr(view.sheet, key) for key in _READINGS} | {"marked": marked_skills(view)}


def scores(view: View) -> list[Score]:
    return [Score("SAN", view.sheet.san)]


def draw(view: View) -> list[Figure]:
    sheet = view.sheet
    basics = (
        *(Cell(key.upper(), str(getattr(sheet, key))) for key in CHARACTERISTICS),
        Cell("Mythos", str(sheet.mythos)),
    )
    figures = [*_sanity(view), *(() if view.character.left else _condition(view))]
    figures.append(Stats("Characteristics", basics, brief=False, open=True))
    if known := sorted(n for n in sheet.lost_to if view.actor.gm or n in sheet.met_openly):
        lines = tuple(f"{name}: {sheet.lost_to[name]} SAN so far" for name in known)
        figures.append(Words("Growing used to", lines, brief=False))
    return figures


def _sanity(view: View) -> Iterator[Figure]:
    sheet = view.sheet
    if view.veiled:
        cell = Cell("SAN", "?", f"of {sheet.san_max}")
        yield Stats("Sanity", (cell,), note="The GM keeps the score.", open=True)
        return
    yield Meter("SAN", sheet.san, sheet.san_max, alarm=sheet.san < 2 * tables.GREAT_SHOCK)
    if view.character.left:
        return
    left = sheet.day_limit - sheet.lost_today
    if left <= 0:
        note = f"The day's limit is reached, with {sheet.lost_today} lost."
    elif sheet.insanity == tables.INDEFINITE:
        note = ""
    else:
        note = f"{left} more today is indefinite insanity."
    marked = min(sheet.lost_today, sheet.day_limit)
    near = marked > 0 and left < tables.GREAT_SHOCK
    yield Boxes("Lost today", marked, sheet.day_limit, note=note, alarm=near)


def _condition(view: View) -> Iterator[Figure]:
    """The GM screen leaves out labels, so each line says what it is about."""
    sheet, lines = view.sheet, []
    if view.character.state == tables.BOUT:
        entry = view.every_row(tables.BOUTS).get(sheet.bout)
        rounds = f"for {counted(sheet.bout_rounds, 'round')}" if sheet.bout_rounds else ""
        lasts = _until(view, "bout_passes") or rounds or "until the GM ends it"
        lines.append(f"Bout: {entry.name}, {lasts}" if entry else f"A bout, {lasts}")
    if sheet.insanity == tables.TEMPORARY:
        timed = _until(view, "insanity_passes")
        lines.append(f"Temporarily insane {f'{timed}, or' if timed else 'until'} a safe night")
    elif sheet.insanity == tables.INDEFINITE:
        lines.append("Indefinitely insane until care, a key connection or a chapter's end heals it")
    if lines:
        yield Words("State of mind", tuple(lines), open=True, alarm=True)


def _until(view: View, timer: str) -> str:
    ends = (view.state.moment(each.due) for each in view.prompts(timer))
    return next((f"until {end}" for end in ends), "")


def nearness(view: View) -> Nearness:
    sheet = view.sheet
    if view.character.state == tables.BOUT:
        return Nearness(1, "Loses no SAN until the bout ends")
    if sheet.san <= 1:
        return Nearness(1, "Any loss is the last")
    if sheet.insanity:
        return Nearness(1, "Any loss brings a bout")
    left = max(1, sheet.day_limit - sheet.lost_today)
    share = min(1, sheet.lost_today / sheet.day_limit)
    if left > tables.GREAT_SHOCK:
        return Nearness(share, f"Risks a bout on losing {tables.GREAT_SHOCK} at once")
    return Nearness(share, f"Breaks on losing {left} SAN")


def still_broken(view: View) -> str | None:
    return f"{view.character.name} is in a bout." if view.character.state == tables.BOUT else None


def disorder_note(view: View, disorder: Disorder) -> str:
    unnamed = disorder in bouts.without_a_subject(view)
    return "Its player has yet to say what it is about." if unnamed else ""
