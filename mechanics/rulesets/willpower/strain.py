"""What wears a character down, and the checks that it makes harder."""

from typing import Annotated

from mechanics.actions import Action, Shortcut, Who
from mechanics.fields import PROSE_LIMIT, Choice, Flag, Number, Text, items
from mechanics.inputs import Record
from mechanics.rulesets.willpower import facts, tables
from mechanics.rulesets.willpower.checks import (
    Steps,
    Struggle,
    roll_check,
    stage_steps,
    willpower_check,
)
from mechanics.rulesets.willpower.points import lose_wp, roll_loss
from mechanics.rulesets.willpower.sheet import Turn, View, affected_by

_STEPS_HELP = "Penalties are positive, bonuses negative. The sheet's own are added for you."
_KINDS = items({"resolve": "Resolve", "obsession": "Obsession", "temper": "Temper"})
_STRUGGLES = {
    "resolve": Struggle(facts.KEPT_NERVE, facts.LOST_NERVE),
    "obsession": Struggle(facts.LET_GO, facts.DWELT),
    "temper": Struggle(facts.KEPT_TEMPER, facts.LOST_TEMPER),
}

Happening = Annotated[str, Text("What happens", PROSE_LIMIT)]


class Ordeal(Record):
    kind: Annotated[str, Choice("Test of", _KINDS)] = "resolve"
    steps: Annotated[
        int, Number("Steps", tables.BEST_STEPS, tables.WORST_STEPS, help=_STEPS_HELP)
    ] = 0
    description: Happening = ""


@Action(
    "Willpower check",
    "Mental Resolve under strain. Failure costs 1 WP, and critical failure 1d4.",
    who=Who.GM,
    rolls=True,
    may_break=True,
    party=True,
    section="checks",
    spelled_by=("kind",),
    also_called=("Willpower",),
    example="resolve +1",
)
def check(turn: Turn, ordeal: Ordeal) -> None:
    turn.quote(ordeal.description)
    steps = {**stage_steps(turn), "Situation": ordeal.steps}
    result = willpower_check(turn, _STRUGGLES[ordeal.kind], steps)
    if result == tables.FAILURE:
        lose_wp(turn, 1)
    elif result == tables.CRITICAL_FAILURE:
        lose_wp(turn, roll_loss(turn))


class Loss(Record):
    points: Annotated[int, Number("WP lost", 1, tables.MOST_WILL)]
    text: Happening = ""


@Action(
    "Lose WP",
    "A loss with no check, such as from a reminder of a trauma.",
    who=Who.GM,
    party=True,
    section="stages",
)
def lose(turn: Turn, loss: Loss) -> None:
    turn.quote(loss.text)
    turn.tell(facts.SHAKEN)
    lose_wp(turn, loss.points)


def _is_hypervigilant(view: View) -> bool:
    return affected_by(view, "hypervigilance")


class Situation(Record):
    steps: Annotated[int, Number("Steps", help=_STEPS_HELP)] = 0
    notice_danger: Annotated[bool, Flag("It is to notice danger", when=_is_hypervigilant)] = False


def steps_of_the_mind(view: View, situation: Situation) -> Steps:
    alert = situation.notice_danger and _is_hypervigilant(view)
    return {**stage_steps(view), "Hypervigilance": -1 if alert else 0}


class _Score(Record):
    score: Annotated[int, Number("Skill or attribute score", 1, tables.MOST_SKILL, each=True)]


class SkillCheck(Situation, _Score):
    pass


@Action(
    "Other check",
    "Any skill or attribute check, with the stage's penalty. No WP are at stake.",
    rolls=True,
    party=True,
    section="checks",
)
def skill_check(turn: Turn, skill: SkillCheck) -> None:
    steps = {**steps_of_the_mind(turn, skill), "Situation": skill.steps}
    tries = "looks out for danger" if skill.notice_danger else "makes a skill check"
    roll_check(turn, tries, "Skill check", skill.score, steps)


class Encounter(Record):
    on: Annotated[bool, Flag("The party is in an encounter", yes="It begins", no="It is over")]


def _switch(view: View) -> list[Shortcut]:
    running = view.shared.encounter
    return [Shortcut("End the encounter" if running else "Begin an encounter", {"on": not running})]


@Action(
    "Encounter",
    "While an encounter lasts, there is no time for counsel or treatment.",
    who=Who.GM,
    for_table=True,
    section="helping",
    shortcuts=_switch,
)
def encounter(turn: Turn, encounter: Encounter) -> None:
    turn.update_shared(encounter=encounter.on)
    turn.tell(facts.ENCOUNTER_BEGAN if encounter.on else facts.ENCOUNTER_ENDED)


def end_any_encounter(turn: Turn) -> None:
    if turn.shared.encounter:
        encounter.run(turn, Encounter(on=False))
