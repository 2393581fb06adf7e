"""Skill tests on four Fate dice."""

from typing import Annotated

from mechanics.common import skills
from mechanics.fields import Number
from mechanics.rolls import FATE, Group, Modifier, Total
from mechanics.rulebook import Paragraph, Section, ruling
from mechanics.rulesets.strands import tables
from mechanics.rulesets.strands.sheet import Turn
from mechanics.skills import SkillRules
from mechanics.wording import signed

RULES = SkillRules(
    low=tables.WORST_SKILL,
    high=tables.BEST_SKILL,
    written="signed",
    built_in=lambda view: {name: view.sheet.score(key) for key, name in tables.SKILLS.items()},
    untrained=-1,
)


class SkillTest(skills.SkillRoll):
    modifier: Annotated[int, Number("Modifier", help="Such as 2 for an aspect.")] = 0
    difficulty: Annotated[int, Number("Difficulty")] = 0


@skills.skill_roll_action("Four Fate dice plus a skill, less the difficulty, give the shifts.")
def skill_roll(turn: Turn, test: SkillTest) -> None:
    skill = skills.skill_called(turn, test.skill)
    given = (Modifier("Modifier", test.modifier), Modifier("Difficulty", -test.difficulty))
    modifiers = (Modifier(skill.name, skill.value), *(each for each in given if each.amount))
    shifts = turn.roll(
        Total(label=skill.name, pool=(Group(4, FATE),), modifiers=modifiers, open=True)
    )
    turn.conclude(shifts, f"{signed(shifts)} {'shift' if abs(shifts) == 1 else 'shifts'}")
    skills.tell_roll(turn, skill.name, skills.living_with(turn))


SECTION = Section(
    "skills",
    "Skills",
    (
        Paragraph(
            "Roll four Fate dice, add the skill, and take off the difficulty. What is left is the "
            "shifts. A skill that is not on the sheet is −1."
        ),
        ruling("The entry lists the character's consequences, for the table to tag."),
    ),
)
