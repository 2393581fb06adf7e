"""Harm, and the clock that heals it."""

from typing import Annotated

from mechanics.actions import Action, Cost, Who
from mechanics.fields import Number, Text
from mechanics.inputs import Record
from mechanics.rulesets.buried_secrets import facts, tables
from mechanics.rulesets.buried_secrets.pools import roll_pool
from mechanics.rulesets.buried_secrets.sheet import Sheet, Turn, View
from mechanics.rulesets.buried_secrets.stress import clear_stress
from mechanics.wording import counted


def _level_with_room(sheet: Sheet, level: int) -> int:
    while level < tables.FATAL and len(sheet.harm[level]) >= tables.HARM[level].slots:
        level += 1
    return level


class Harm(Record):
    level: Annotated[int, Number("Level", 1, tables.FATAL, help=f"Level {tables.FATAL} kills.")]
    text: Annotated[str, Text("The harm", needed=True, help="Such as “Cracked ribs”.")] = ""


def _where_it_lands(view: View, harm: Harm) -> str:
    level = _level_with_room(view.sheet, harm.level)
    if level == tables.FATAL:
        return f"This kills {view.character.name}."
    return f"Level {harm.level} is full, so it moves up to {level}." if level > harm.level else ""


@Action(
    "Harm",
    "Fills a slot at that level, or at the next with room. The healing clock starts over.",
    who=Who.GM,
    party=True,
    section="harm",
    outlook=_where_it_lands,
)
def take_harm(turn: Turn, harm: Harm) -> None:
    text = harm.text or "Hurt"
    level = _level_with_room(turn.sheet, harm.level)
    turn.tell(facts.HARMED, level=harm.level, harm=text)
    if level > harm.level:
        turn.tell(facts.MOVED_UP, level=level)
    if level == tables.FATAL:
        turn.leave_play("dead")
        turn.tell(facts.KILLED)
    else:
        turn.update(**{f"harm_{level}": (*turn.sheet.harm[level], text)})
        if turn.sheet.ticks:
            turn.tell(facts.TICKS_WIPED)
    turn.update(ticks=0)


def _mark_ticks(turn: Turn, ticks: int) -> None:
    if not turn.sheet.harmed:
        return
    turn.tell(facts.TICKED, ticks=counted(ticks, "tick"), points=ticks)
    for _ in range(ticks):
        sheet = turn.sheet
        if sheet.ticks + 1 < tables.CLOCK_TICKS:
            turn.update(ticks=sheet.ticks + 1)
            continue
        turn.update(harm_1=sheet.harm_2, harm_2=sheet.harm_3, harm_3=(), ticks=0)
        turn.tell(facts.EASED)
        if not turn.sheet.harmed:
            turn.tell(facts.MENDED)
            return


class Treatment(Record):
    dice: Annotated[
        int, Number("The healer's dice", 0, 4, alone=lambda view: view.downtime.healer_dice)
    ] = 0


@Action(
    "Recover",
    f"A healer's roll ticks the healing clock. At {tables.CLOCK_TICKS}, every harm drops a level.",
    cost=Cost.ACTIVITY,
    rolls=True,
    section="harm",
    unless=lambda view: None if view.sheet.harmed else f"{view.character.name} has no harm.",
)
def recover(turn: Turn, treatment: Treatment) -> None:
    turn.tell(facts.TREATED)
    kept = roll_pool(turn, "Recovery", {"Healer": treatment.dice})
    _mark_ticks(turn, tables.CRITICAL_TICKS if kept.critical else tables.RECOVERY_TICKS[kept.die])


def _not_off_duty(view: View) -> str | None:
    if not view.in_downtime:
        return "Time off duty is counted in downtime."
    if view.sheet.off_duty_after == view.table.session:
        return f"{view.character.name} has already been off duty in this downtime."
    if view.character.activities_spent:
        return f"{view.character.name} has already spent an activity in this downtime."
    return None


@Action(
    "Off duty",
    f"For an agent who was not on the mission: clears {tables.OFF_DUTY_STRESS} stress and marks "
    f"{counted(tables.OFF_DUTY_TICKS, 'healing tick')}, in place of all their activities.",
    who=Who.GM,
    party=True,
    at_session_end=True,
    section="off-duty",
    unless=_not_off_duty,
)
def off_duty(turn: Turn) -> None:
    turn.update(off_duty_after=turn.table.session)
    turn.update_character(activities=0)
    turn.tell(facts.OFF_DUTY)
    clear_stress(turn, tables.OFF_DUTY_STRESS)
    _mark_ticks(turn, tables.OFF_DUTY_TICKS)
