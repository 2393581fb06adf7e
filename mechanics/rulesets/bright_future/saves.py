"""Rolling a d20, and losing Stability."""

from collections.abc import Sequence
from typing import Annotated

from mechanics.errors import Refused
from mechanics.fields import Choice, Flag, Number, items
from mechanics.inputs import Record
from mechanics.rolls import AgainstDC, Group, Modifier
from mechanics.rulesets.bright_future import facts, tables
from mechanics.rulesets.bright_future.sheet import Sheet, Turn, View, modifier

_ROLLS = items({"normal": "Normal", "advantage": "Advantage", "disadvantage": "Disadvantage"})


def hindrances_left(view: View) -> int:
    return tables.DYSMORPHIA_USES - view.sheet.hindered if view.has("dysmorphia") else 0


class Circumstances(Record):
    roll: Annotated[str, Choice("Roll", _ROLLS, each=True)] = "normal"
    modifier: Annotated[int, Number("Modifier", each=True)] = 0
    dysmorphia: Annotated[
        bool,
        Flag("Use dysmorphia", each=True, gm_only=True, when=lambda v: hindrances_left(v) > 0),
    ] = False


def save_modifiers(sheet: Sheet) -> list[Modifier]:
    modifiers = [Modifier("Charisma", modifier(sheet.cha))]
    if sheet.cha_save_proficient:
        modifiers.append(Modifier("Proficiency", sheet.proficiency))
    if sheet.save_bonus:
        modifiers.append(Modifier("Save bonus", sheet.save_bonus))
    return modifiers


def d20_pool(
    turn: Turn, modifiers: Sequence[Modifier], how: Circumstances, hindrances: Sequence[str]
) -> tuple[tuple[Group], tuple[Modifier, ...]]:
    """The dice, and all that bears on them. `hindrances` are the issues that give disadvantage."""
    if how.dysmorphia:
        if not hindrances_left(turn):
            raise Refused(f"{turn.character.name} has no use of dysmorphia left.", "dysmorphia")
        turn.update(hindered=turn.sheet.hindered + 1)
        hindrances = [*hindrances, "dysmorphia"]
    helped = how.roll == "advantage"
    hindered = how.roll == "disadvantage" or bool(hindrances)
    named = [*modifiers, *(Modifier(f"Disadvantage from {issue}") for issue in hindrances)]
    if how.modifier:
        named.append(Modifier("Modifier", how.modifier))
    if how.roll != "normal":
        named.append(Modifier(how.roll.capitalize()))
    d20 = Group(1, 20) if helped == hindered else Group(2, 20, max if helped else min)
    return (d20,), tuple(named)


def roll_d20(
    turn: Turn,
    label: str,
    dc: int,
    modifiers: Sequence[Modifier],
    how: Circumstances,
    *,
    hindrances: Sequence[str] = (),
    open: bool = False,
) -> bool:
    pool, named = d20_pool(turn, modifiers, how, hindrances)
    made = turn.roll(AgainstDC(label=label, pool=pool, modifiers=named, dc=dc, open=open))
    turn.conclude("success" if made else "failure")
    return bool(made)


def stability_save(
    turn: Turn, dc: int, how: Circumstances | None = None, *, open: bool = False
) -> bool:
    modifiers = save_modifiers(turn.sheet)
    return roll_d20(turn, "Stability save", dc, modifiers, how or Circumstances(), open=open)


def lose_stability(turn: Turn, aspect: str, points: int) -> None:
    name, before = tables.ASPECTS[aspect].name, turn.sheet.score(aspect)
    left = max(0, before - points)
    turn.update(**{aspect: left})
    if before:
        turn.tell(facts.LOST, points=before - left, aspect=name, left=left)
    else:
        turn.tell(facts.NOTHING_LEFT, aspect=name)
    if left == 0:
        turn.tell(facts.SNAPPED, aspect=name)
        turn.owe("snap_response", note=f"{name} has given way. What happens next?")


def regain_stability(turn: Turn, aspect: str, points: int) -> None:
    before = turn.sheet.score(aspect)
    now, beyond = turn.sheet.worn(aspect).healed(points, turn.sheet.maximum(aspect))
    unseen = {**turn.sheet.lost_beyond, aspect: beyond}
    turn.update(**{aspect: now}, lost_beyond={key: lost for key, lost in unseen.items() if lost})
    turn.tell(facts.REGAINED, points=now - before, aspect=tables.ASPECTS[aspect].name, now=now)
