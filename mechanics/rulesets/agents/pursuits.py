"""Home scenes that an agent gives to the work itself. Their tests mark nothing and ignore WP."""

from typing import Annotated

from mechanics.common import skills
from mechanics.common.percentile import Amount
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Choice, Item, Text, items
from mechanics.inputs import Record
from mechanics.rulesets.agents import facts, san, tables
from mechanics.rulesets.agents.home import (
    Payer,
    Pursuit,
    Scene,
    come_home,
    home_scene,
    pay,
    require_payer,
)
from mechanics.rulesets.agents.rolling import D4, D6, FAILURES, Percentile
from mechanics.rulesets.agents.sheet import MOST_TRAINING, Turn, View
from mechanics.rulesets.agents.skills import LUCK, UNNATURAL
from mechanics.skills import Skill, skills_of

PRACTICE = Amount(3, 6)
BEST_BY_PRACTICE = 18


CASE_SKILLS = {"criminology": "Criminology", "occult": "Occult"}


def _better_for_a_case(view: View) -> str:
    values = {skill.name: skill.value for skill in skills_of(view)}
    return max(CASE_SKILLS, key=lambda key: values.get(CASE_SKILLS[key], 0))


class Case(Record):
    skill: Annotated[str, Choice("Skill", items(CASE_SKILLS), opens_on=_better_for_a_case)] = (
        "criminology"
    )
    bond: Payer = None
    scene: Scene = ""


@home_scene(
    "Stay on the case",
    "The GM alone learns whether you find a clue. SAN changes by 1d6 − 3, and a bond loses 1.",
    rolls=True,
    rolls_unseen=True,
)
def stay_on_case(turn: Turn, case: Case) -> None:
    require_payer(turn, case.bond)
    readers, skill = turn.entry.audience, skills.skill_called(turn, case.skill)
    turn.keep_secret(True)
    result = turn.roll(Percentile(label=skill.name, under=skill.value, secret=True))
    turn.conclude(result)
    turn.tell(facts.CLUES[result])

    home = Turn.begin(
        turn.log, turn.entry.action, turn.entry.kind, turn.character_id, audience=readers
    )
    come_home(home, case.scene, case.bond)
    home.tell(facts.STAYED_ON_THE_CASE)
    change = D6.roll(home, "SAN change, plus 3") - 3
    pay(home, case.bond)
    if change < 0:
        san.lose_at_home(home, -change)
    else:
        san.regain(home, change, home.sheet.rested_san)


@home_scene(
    "Study the unnatural",
    "A bond loses 1d4. The GM says what the source teaches, and what it costs in SAN.",
    rolls=True,
)
def study(turn: Turn, pursuit: Pursuit) -> None:
    come_home(turn, pursuit.scene, pursuit.bond)
    turn.tell(facts.STUDIED)
    if pursuit.bond:
        pay(turn, pursuit.bond, D4.roll(turn, "Bond lost", open=True))
    turn.tell(facts.SOURCE_HAS_A_PRICE)


def _improvable(view: View) -> list[Item]:
    able = (skill for skill in skills_of(view) if skill.name not in (LUCK, UNNATURAL))
    return [Item(skill.name, f"{skill.name} {skill.written}") for skill in able]


class Practice(Record):
    first: Annotated[str, skills.SkillName("Skill or statistic", _improvable)]
    second: Annotated[str | None, skills.SkillName("And another", _improvable)] = None
    bond: Payer = None
    scene: Scene = ""


@home_scene(
    "Improve skills or statistics",
    "Test one or two. Failing adds 3d6 to a skill or 1 to a statistic, and then a bond loses 1.",
    rolls=True,
)
def improve(turn: Turn, practice: Practice) -> None:
    if practice.first == practice.second:
        raise Refused("Choose two different ones, or only one.", "second")
    chosen = {"first": practice.first, "second": practice.second}
    for key, name in chosen.items():
        if name in (LUCK, UNNATURAL):
            raise Refused(f"{name} cannot be improved by practice.", key)
    come_home(turn, practice.scene, practice.bond)
    turn.tell(facts.PRACTISED)
    for name in filter(None, chosen.values()):
        if _practise(turn, skills.skill_called(turn, name)):
            pay(turn, practice.bond)


def _practise(turn: Turn, skill: Skill) -> bool:
    """Says whether it rose."""
    failed = turn.roll(Percentile(label=skill.name, under=skill.value, open=True)) in FAILURES
    if failed and skill.origin != "built_in":
        points = PRACTICE.roll(turn, f"{skill.name} gained", open=True)
        return skills.raise_skill(turn, skill, points) > skill.value
    key = skill.name.lower()
    if failed and key in tables.STATISTICS and (was := getattr(turn.sheet, key)) < BEST_BY_PRACTICE:
        turn.update(**{key: was + 1})
        turn.tell(skills.ROSE, skill=skill.name, before=was, after=was + 1)
        return True
    turn.tell(skills.STAYED, skill=skill.name, value=skill.written)
    return False


class Training(Record):
    name: Annotated[str, Text("In what", NAME_LIMIT, needed=True)] = ""
    bond: Payer = None
    scene: Scene = ""


@home_scene(
    "Take special training",
    "The sheet lists it by name. A bond loses 1.",
)
def training(turn: Turn, course: Training) -> None:
    name = course.name or "something special"
    listed = tuple(dict.fromkeys((*turn.sheet.training, name)))
    if len(listed) > MOST_TRAINING:
        raise Refused(f"A sheet lists {MOST_TRAINING} kinds of special training at most.")
    come_home(turn, course.scene, course.bond)
    turn.update(training=listed)
    turn.tell(facts.TRAINED, subject=name)
    pay(turn, course.bond)
