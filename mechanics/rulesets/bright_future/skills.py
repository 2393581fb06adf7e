"""Skill checks, which long-term issues can hinder."""

from typing import Annotated

from mechanics.common import skills
from mechanics.drawing import Grid
from mechanics.errors import Refused
from mechanics.fields import Flag
from mechanics.rolls import Modifier
from mechanics.rulebook import Paragraph, Section, ruling
from mechanics.rulesets.bright_future import tables
from mechanics.rulesets.bright_future.saves import Circumstances, d20_pool
from mechanics.rulesets.bright_future.sheet import Turn, View, ability_score, max_hp, modifier
from mechanics.skills import SkillRules, UsualCounter, spelling

BY_ABILITY = {
    "str": "Athletics",
    "dex": "Acrobatics, Sleight of Hand, Stealth",
    "int": "Arcana, History, Investigation, Nature, Religion",
    "wis": "Animal Handling, Insight, Medicine, Perception, Survival",
    "cha": "Deception, Intimidation, Performance, Persuasion",
}
ABILITY_OF = {name: ability for ability, names in BY_ABILITY.items() for name in names.split(", ")}


def _bases(view: View) -> dict[str, int]:
    modifiers = {ability: modifier(ability_score(view, ability)) for ability in BY_ABILITY}
    return {name: modifiers[ability] for name, ability in ABILITY_OF.items()}


RULES = SkillRules(
    low=-20,
    high=40,
    written="signed",
    bases=_bases,
    counters=(UsualCounter("HP", lambda sheet, die: sheet.max_hp, "The maximum"),),
    maxima=lambda view: {"HP": max_hp(view)},
)

LongTask = Annotated[
    bool, Flag("Downtime work, or a task of half an hour or more", when=lambda v: v.has("absence"))
]


class SkillCheck(Circumstances, skills.SkillRoll):
    dc: skills.OptionalDC = None
    long_task: LongTask = False


@skills.skill_roll_action("d20 plus a skill, with the effects of the character's issues.")
def skill_roll(turn: Turn, check: SkillCheck) -> None:
    skill = skills.skill_called(turn, check.skill)
    usual = spelling(skill.name, ABILITY_OF)
    if check.dysmorphia and usual and ABILITY_OF[usual] not in tables.DYSMORPHIA_ABILITIES:
        raise Refused("Dysmorphia hinders only Strength, Dexterity and Charisma.", "dysmorphia")
    absent = ["absence"] if check.long_task and turn.has("absence") else []
    pool, modifiers = d20_pool(turn, [Modifier(skill.name, skill.value)], check, absent)
    issues = [*absent, *(["dysmorphia"] if check.dysmorphia else [])]
    mind = [f"disadvantage from {issue}" for issue in issues]
    skills.roll_against(turn, skill.name, pool, modifiers, check.dc, mind)


SECTION = Section(
    "skills",
    "Skills",
    (
        Paragraph(
            "A skill check is d20 plus the skill's whole bonus, against a DC if there is one. "
            "Absence and dysmorphia hinder it as they do any check. A usual skill that is not on "
            "the sheet uses its ability's modifier."
        ),
        Grid(
            "The usual skills",
            ("Ability", "Skills"),
            tuple((tables.ABILITIES[key], names) for key, names in BY_ABILITY.items()),
        ),
        ruling("A counter called HP always has the character's hit point maximum as its own."),
    ),
)
