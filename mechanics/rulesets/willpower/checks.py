"""The roll-low check: a control die, and a situation die that the steps decide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from mechanics.facts import Telling
from mechanics.fields import Number
from mechanics.inputs import Record
from mechanics.rolls import Group, Modifier, Roll
from mechanics.rulesets.willpower import facts, tables
from mechanics.rulesets.willpower.sheet import Turn, View, affected_by, penalty
from mechanics.wording import signed

Steps = Mapping[str, int]
"""Each influence on a check, by name. Penalties are positive."""

Comfort = Annotated[
    int,
    Number(
        "Comfort",
        0,
        tables.MOST_COMFORT,
        help="A bonus step each for such things as music, tea, medication or being at home.",
        alone=lambda view: view.downtime.comfort,
    ),
]


class Struggle(NamedTuple):
    """A check that is told by how it ends."""

    won: Telling
    lost: Telling


class Surroundings(Record):
    comfort: Comfort = 0
    triggers: Annotated[
        int,
        Number(
            "Triggers",
            0,
            tables.MOST_TRIGGERS,
            help="A penalty step each for such things as noise, fighting or blood.",
            alone=lambda view: view.downtime.triggers,
        ),
    ] = 0


@dataclass(frozen=True, kw_only=True)
class Check(Roll[str]):
    """The control die comes first in the pool."""

    score: int
    steps: int
    shows_stakes: bool = True

    def grade(self, readings: Sequence[int]) -> str:
        control, total = readings[0], sum(readings)
        if control == 20:
            return tables.CRITICAL_FAILURE
        if total <= self.score // 4:
            return "amazing"
        if total <= self.score // 2:
            return "good"
        if total <= self.score or (control == 1 and self.steps < tables.NO_LUCK_FROM):
            return "ordinary"
        return tables.FAILURE

    def target(self) -> str:
        return f"Needs {self.score} or under (good {self.score // 2}, amazing {self.score // 4})"

    def outcome(self, grade: str) -> str:
        name = grade.replace("_", " ").capitalize()
        return f"{name} success" if grade in tables.DEGREES else name


def _taken_off(faces: Sequence[int]) -> int:
    return -sum(faces)


def in_steps(steps: int) -> str:
    return f"{signed(steps) if steps else 0} {'step' if abs(steps) == 1 else 'steps'}"


def situation_die(steps: int) -> str:
    count, sides = tables.SITUATION_DICE[steps]
    if not count:
        return "none"
    return f"{'+' if steps > 0 else '−'}{count if count > 1 else ''}d{sides}"


def check_of(label: str, score: int, steps: Steps, perk_die: bool) -> Check:
    summed = sum(steps.values())
    net = max(tables.BEST_STEPS, min(tables.WORST_STEPS, summed))
    count, sides = tables.SITUATION_DICE[net]
    pool = [Group(1, 20, name="Control")]
    if count:
        pool.append(Group(count, sides, sum if net > 0 else _taken_off, "Situation"))
    # Steps choose a die and add nothing themselves, so they are modifiers without an amount.
    named = [f"{name} {in_steps(amount)}" for name, amount in steps.items() if amount]
    held = "" if net == summed else f", held to {signed(net)}"
    die = f"situation die {situation_die(net)}" if count else "no situation die"
    named.append(f"In all {in_steps(summed)}{held}: {die}")
    if perk_die:
        pool.append(Group(1, 4, _taken_off, "Perk"))
        named.append("Willpower perk −d4")
    modifiers = tuple(map(Modifier, named))
    return Check(label=label, pool=tuple(pool), modifiers=modifiers, score=score, steps=net)


def roll_check(
    turn: Turn,
    tries: str | Struggle,
    label: str,
    score: int,
    steps: Steps,
    *,
    perk_die: bool = False,
) -> str:
    """Roll a check. `tries` follows the character's name, and is stored, so it has no pronoun."""
    check = check_of(label, score, steps, perk_die)
    result = turn.roll(check)
    outcome = check.outcome(result)
    turn.conclude(result, outcome)
    if isinstance(tries, Struggle):
        turn.tell(tries.won if result in tables.DEGREES else tries.lost, outcome=outcome.lower())
    else:
        turn.tell(facts.CHECKED, tries=tries, outcome=outcome.lower())
    return result


def willpower_check(turn: Turn, tries: str | Struggle, steps: Steps) -> str:
    """Mental Resolve, adding what is on the sheet to the steps of the moment."""
    sheet, as_step = turn.sheet, turn.options.perk_as_step
    training = tables.TRAININGS[sheet.training]
    steps = {
        training.name: training.steps,
        "Spineless": sheet.spineless,
        "Willpower perk": -1 if sheet.perk and as_step else 0,
        **steps,
    }
    perk_die = sheet.perk and not as_step
    return roll_check(turn, tries, "Mental Resolve", sheet.resolve, steps, perk_die=perk_die)


def stage_steps(view: View) -> Steps:
    stage = view.sheet.stage
    return {stage.name: penalty(view, stage)}


def comfort_steps(view: View, comfort: int) -> Steps:
    numbed = comfort > 0 and affected_by(view, "emotional_numbing")
    return {"Comfort": -comfort, "Emotional numbing": int(numbed)}


def surrounding_steps(view: View, around: Surroundings) -> Steps:
    return {**comfort_steps(view, around.comfort), "Triggers": around.triggers}
