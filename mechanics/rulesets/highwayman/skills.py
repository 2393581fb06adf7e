"""Skill checks, to which disorders add their modifiers."""

from typing import Annotated

from mechanics.common import skills
from mechanics.fields import Number
from mechanics.rolls import Group, Modifier
from mechanics.rulebook import Paragraph, Section, ruling
from mechanics.rulesets.highwayman import tables
from mechanics.rulesets.highwayman.sheet import Turn
from mechanics.skills import SkillRules, UsualCounter, spelling
from mechanics.wording import signed

RULES = SkillRules(low=-20, high=40, written="signed", untrained=0, counters=(UsualCounter("HP"),))


class SkillCheck(skills.SkillRoll):
    modifier: Annotated[int, Number("Modifier")] = 0
    dc: skills.OptionalDC = None
    humanity: Annotated[
        int | None,
        Number(
            "The other speaker's Humanity",
            0,
            tables.FULL_HUMANITY,
            help="When dealing with someone, the gap in Humanity adds to the DC.",
            blank="Nobody",
        ),
    ] = None


@skills.skill_roll_action("d20 plus a skill, with the modifiers of the character's disorders.")
def skill_roll(turn: Turn, check: SkillCheck) -> None:
    skill, dc = skills.skill_called(turn, check.skill), check.dc
    disorders = [
        Modifier(each.name, tables.MODIFIER_FACTOR * each.details["modifier"])
        for each in turn.disorders
        if each.details["modifier"] and spelling(each.details["skill"], [skill.name])
    ]
    mind = [f"{signed(amount or 0)}: {name}" for name, amount in disorders]
    if dc is not None and check.humanity is not None:
        gap = tables.gap_modifier(turn.sheet.humanity, check.humanity)
        dc += gap
        mind += [f"DC {signed(gap)}: the gap in Humanity"] if gap else []
    given = [Modifier("Modifier", check.modifier)] if check.modifier else []
    modifiers = (Modifier(skill.name, skill.value), *given, *disorders)
    skills.roll_against(turn, skill.name, (Group(1, 20),), modifiers, dc, mind)


SECTION = Section(
    "skills",
    "Skills",
    (
        Paragraph(
            "A skill check is d20 plus the skill, against a DC if there is one. No face is "
            "special. A disorder's Dark Future modifier for that skill counts twice."
        ),
        ruling("A skill that is not on the sheet is +0. Several disorders' modifiers add up."),
    ),
)
