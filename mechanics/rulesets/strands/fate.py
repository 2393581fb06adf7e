"""Fate points and aspects."""

from typing import Annotated

from mechanics.actions import Action, Shortcut
from mechanics.errors import Forbidden, Refused
from mechanics.fields import Choice, Item, Number, Text
from mechanics.inputs import Record
from mechanics.rulesets.strands import facts, tables
from mechanics.rulesets.strands.sheet import Turn, View
from mechanics.wording import counted


def change_fate_points(turn: Turn, points: int) -> None:
    turn.update(fate_points=min(tables.MOST_FATE_POINTS, turn.sheet.fate_points + points))


def refresh_fate_points(turn: Turn) -> None:
    if turn.sheet.fate_points < turn.sheet.refresh:
        turn.update(fate_points=turn.sheet.refresh)
        turn.tell(facts.REFRESHED, now=turn.sheet.refresh)


class FatePoints(Record):
    points: Annotated[
        int, Number("Fate points", -9, 9, help="Negative to spend. Only the GM grants them.")
    ]


def _one_point(view: View) -> list[Shortcut]:
    spend = [Shortcut("Spend a fate point", {"points": -1})] if view.sheet.fate_points else []
    return [*spend, Shortcut("Grant a fate point", {"points": 1})] if view.actor.gm else spend


def _none_to_spend(view: View) -> str | None:
    if view.actor.gm or view.sheet.fate_points:
        return None
    return f"{view.character.name} has no fate points."


@Action(
    "Fate points",
    "Spends fate points, or grants them.",
    party=True,
    section="fate",
    unless=_none_to_spend,
    shortcuts=_one_point,
)
def fate_point(turn: Turn, change: FatePoints) -> None:
    before = turn.sheet.fate_points
    if change.points > 0 and not turn.actor.gm:
        raise Forbidden("Only the GM grants fate points.", "points")
    if before + change.points < 0:
        raise Refused(f"{turn.character.name} has {counted(before, 'fate point')}.", "points")
    change_fate_points(turn, change.points)
    now = turn.sheet.fate_points
    moved = counted(abs(now - before), "fate point")
    turn.tell(facts.SPENT if change.points < 0 else facts.GAINED, points=moved, now=now)


def _aspects(view: View) -> list[Item]:
    return [Item(aspect, aspect) for aspect in dict.fromkeys(view.sheet.aspects)]


class _OldAspect(Choice):
    """Forms offer the sheet's aspects, but a table need not have listed them all there."""

    def clean(self, value: object, view: View) -> str:
        return Text(self.label).clean(value, view)


class AspectChange(Record):
    replaces: Annotated[
        str | None,
        _OldAspect(
            "The aspect that changes",
            _aspects,
            blank="One that is not on the sheet",
            when=lambda view: bool(view.sheet.aspects),
        ),
    ] = None
    text: Annotated[str, Text("What it becomes", needed=True)] = ""


@Action(
    "Change an aspect",
    "Nobody comes back from an Extreme consequence the same. Rewrite one aspect.",
    owed=True,
    section="healing",
)
def change_aspect(turn: Turn, change: AspectChange) -> None:
    aspects = list(turn.sheet.aspects)
    if not change.text:
        turn.tell(facts.ASPECT_UNSTATED)
    elif change.replaces and change.replaces in aspects:
        aspects[aspects.index(change.replaces)] = change.text
        turn.tell(facts.ASPECT_REPLACED, old=change.replaces, new=change.text)
    elif len(aspects) < tables.MOST_ASPECTS:
        aspects.append(change.text)
        turn.tell(facts.ASPECT_GAINED, new=change.text)
    else:
        raise Refused("The sheet has no room for another aspect. Choose one.", "replaces")
    turn.update(aspects=tuple(aspects))
