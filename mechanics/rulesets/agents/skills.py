"""Skill tests, which low WP weigh on, and learning from the failed ones."""

from typing import Annotated

from mechanics.actions import Action
from mechanics.common import skills
from mechanics.errors import Refused
from mechanics.fields import Number
from mechanics.rolls import Modifier
from mechanics.rulesets.agents import facts, tables
from mechanics.rulesets.agents.rolling import D4, FAILURES, Percentile
from mechanics.rulesets.agents.sheet import Turn, View
from mechanics.skills import SkillRules, UsualCounter, marked_skills
from mechanics.wording import signed

LUCK, UNNATURAL = "Luck", "Unnatural"
LOW_WP_PENALTY = -20
BY_BASE = {
    40: "Unarmed Combat",
    30: "Athletics, Dodge, Melee Weapons",
    20: "Alertness, Drive, Firearms, Persuade, Search, Swim",
    10: "Accounting, Bureaucracy, Criminology, Disguise, First Aid, Heavy Machinery, History, "
    "HUMINT, Navigate, Occult, Psychotherapy, Ride, Stealth, Survival",
    0: "Anthropology, Archeology, Artillery, Computer Science, Demolitions, Forensics, "
    "Heavy Weapons, Law, Medicine, Pharmacy, SIGINT, Surgery",
}
BASES = {name: base for base, names in BY_BASE.items() for name in names.split(", ")}


def _built_in(view: View) -> dict[str, int]:
    statistics = {key.upper(): 5 * getattr(view.sheet, key) for key in tables.STATISTICS}
    return {**statistics, LUCK: 50, UNNATURAL: view.sheet.unnatural}


RULES = SkillRules(
    low=0,
    high=99,
    written="percent",
    built_in=_built_in,
    bases=lambda view: BASES,
    counters=(
        UsualCounter("HP", lambda sheet, die: (sheet.str + sheet.con + 1) // 2, "(STR + CON) / 2"),
    ),
)


class SkillTest(skills.SkillRoll):
    modifier: Annotated[int, Number("Modifier", help="Added to the skill, such as 20 or −20.")] = 0


@skills.skill_roll_action("d100 against a skill or a statistic. Failing marks a skill.")
def skill_roll(turn: Turn, test: SkillTest) -> None:
    skill, wp = skills.skill_called(turn, test.skill), turn.sheet.wp
    if not skill.value:
        raise Refused(f"{turn.character.name} has {skill.name} at 0%, and cannot roll it.", "skill")
    target, mind = skill.value + test.modifier, []
    worn_out = skill.name != LUCK and wp <= tables.LOW_WP
    if worn_out:
        target += LOW_WP_PENALTY
        mind.append(f"{signed(LOW_WP_PENALTY)}: {wp} WP left" if wp else "no WP left")
    # These move the target and not the die, so they have no amount.
    named = [f"{skill.name} {signed(test.modifier)}"] if test.modifier else []
    result = turn.roll(
        Percentile(
            label=skill.name,
            under=max(1, target),
            hopeless=worn_out and not wp,
            modifiers=tuple(map(Modifier, (*named, *mind))),
            open=True,
        )
    )
    turn.conclude(result)
    skills.tell_roll(turn, skill.name, mind)
    if result in FAILURES and skill.origin != "built_in":
        skills.mark(turn, skill)


def owe_learning(turn: Turn) -> None:
    if marked_skills(turn) and not turn.prompts(learn.key):
        turn.owe(learn.key)


@Action(
    "Learn from failure",
    "Each marked skill rises by 1d4, and the marks are erased.",
    owed=True,
    rolls=True,
    section="skills",
)
def learn(turn: Turn) -> None:
    turn.tell(facts.LOOKED_BACK)
    for name in marked_skills(turn):
        skills.raise_skill(turn, skills.skill_called(turn, name), D4.roll(turn, name, open=True))
    turn.update_character(marked=())
