"""How an agent looks: on the sheet, on the GM screen, in a chart and as readings."""

from mechanics.drawing import Boxes, Cell, Figure, Meter, Nearness, Score, Stats, Words
from mechanics.rulesets.agents import bonds, tables
from mechanics.rulesets.agents.sheet import View
from mechanics.skills import marked_skills

_READINGS = ("san", "san_max", "wp", "breaking_point", "pow", "cha", *tables.ADAPTABLE)


def readings(view: View) -> dict[str, object]:
    return {key: getattr(view.sheet, key) for key in _READINGS} | {"marked": marked_skills(view)}


def scores(view: View) -> list[Score]:
    sheet = view.sheet
    return [
        Score("SAN", sheet.san),
        Score("Breaking Point", sheet.breaking_point),
        Score("WP", sheet.wp),
    ]


def draw(view: View) -> list[Figure]:
    sheet = view.sheet
    statistics = tuple(
        Cell(key.upper(), str(score), f"{5 * score}%")
        for key in tables.STATISTICS
        for score in [getattr(sheet, key)]
    )
    hurt = tuple(
        f"Bond with {bond.name}, down {bonds.hurt_by(view, bond)}" for bond in bonds.hurt(view)
    )
    lists = (
        Words("Hurt since the last home scene", hurt, open=True),
        Words("Motivations", sheet.motivations, brief=False, open=True),
        Words("Special training", sheet.training, brief=False, open=True),
    )
    return [
        _san(view),
        _wp(view),
        *(_marks(view, source) for source in tables.ADAPTABLE),
        *(each for each in lists if each.lines),
        Stats("Statistics", statistics, brief=False, open=True),
    ]


def _san(view: View) -> Figure:
    sheet = view.sheet
    if view.veiled:
        cell = Cell("SAN", "?", f"of {sheet.san_max}")
        return Stats("Sanity", (cell,), note="The GM keeps the score.", open=True)
    near = sheet.san - sheet.breaking_point < tables.INSANITY_AT
    note = f"Breaking Point {sheet.breaking_point}"
    return Meter("SAN", sheet.san, sheet.san_max, note=note, alarm=near)


def _wp(view: View) -> Figure:
    wp = view.sheet.wp
    low = wp <= tables.LOW_WP
    note = "Worn out: −20 to skills" if wp else "Spent: skills and SAN tests fail"
    return Meter("WP", wp, view.sheet.pow, note=note if low else "", alarm=low, open=True)


def _marks(view: View, source: str) -> Figure:
    marks, note = view.sheet.marks(source), "Adapted" if view.sheet.is_adapted(source) else ""
    return Boxes(tables.SOURCES[source], marks, tables.MARKS_TO_ADAPT, note=note, brief=marks > 0)


def nearness(view: View) -> Nearness:
    sheet = view.sheet
    margin = max(1, sheet.san - sheet.breaking_point)
    words = f"Breaks on losing {margin} SAN" if sheet.breaking_point else ""
    return Nearness(max(0, 1 - margin / sheet.pow), words or f"Lost on losing {margin} SAN")
