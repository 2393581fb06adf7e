"""Checks of the skills on a sheet."""

from mechanics.common import skills
from mechanics.rulebook import Paragraph, Section
from mechanics.rulesets.willpower import tables
from mechanics.rulesets.willpower.checks import check_of, in_steps
from mechanics.rulesets.willpower.sheet import Turn
from mechanics.rulesets.willpower.strain import Situation, steps_of_the_mind
from mechanics.skills import SkillRules, UsualCounter

RULES = SkillRules(
    low=1,
    high=tables.MOST_SKILL,
    modifier="steps",
    built_in=lambda view: {"Psychology": view.sheet.psychology or None},
    counters=(UsualCounter("HP"),),
)


class NamedCheck(Situation, skills.SkillRoll):
    pass


@skills.skill_roll_action("A check of a skill on the sheet, with the stage's penalty.")
def skill_roll(turn: Turn, named: NamedCheck) -> None:
    skill, mind = skills.skill_called(turn, named.skill), steps_of_the_mind(turn, named)
    check = check_of(skill.name, skill.value, {**mind, "Situation": named.steps}, perk_die=False)
    result = turn.roll(check)
    turn.conclude(result, check.outcome(result))
    skills.tell_roll(turn, skill.name, [f"{in_steps(n)}: {why}" for why, n in mind.items() if n])


SECTION = Section(
    "skills",
    "Skills",
    (
        Paragraph(
            "A skill is checked against its score, with the stage's penalty. Hypervigilance gives "
            "a bonus step to notice danger. No WP are at stake."
        ),
    ),
)
