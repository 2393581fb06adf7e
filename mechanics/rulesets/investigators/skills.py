"""Skill tests with their degrees and bonus dice, pushing, and the growth of marked skills."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from mechanics.common import skills
from mechanics.common.percentile import Amount
from mechanics.drawing import Grid
from mechanics.errors import Refused
from mechanics.fields import Choice, Flag, Number, items
from mechanics.rolls import Group, Modifier
from mechanics.rulebook import Paragraph, Section, ruling
from mechanics.rulesets.investigators import dice, facts, mind
from mechanics.rulesets.investigators.sheet import CHARACTERISTICS, Turn, View
from mechanics.skills import Skill, SkillRules, UsualCounter, find_counter, marked_skills
from mechanics.state import Audience
from mechanics.wording import counted

LUCK = "Luck"
SHARES = {"regular": 1, "hard": 2, "extreme": 5}
SUCCESSES = frozenset({"critical", "extreme", "hard", dice.SUCCESS})
MOST_BONUS_DICE = 2
ALWAYS_GROWS_OVER, MASTERY = 95, 90
BY_BASE = {
    30: "First Aid",
    25: "Fighting (Brawl), Firearms (Rifle/Shotgun), Spot Hidden",
    20: "Climb, Drive Auto, Firearms (Handgun), Jump, Library Use, Listen, Stealth, Swim, Throw",
    15: "Charm, Intimidate",
    10: "Electrical Repair, Mechanical Repair, Natural World, Navigate, Persuade, Psychology, "
    "Sleight of Hand, Survival, Track",
    5: "Accounting, Appraise, Art/Craft, Disguise, Fast Talk, History, Law, Occult, Ride",
    1: "Anthropology, Archaeology, Language (Other), Locksmith, Medicine, "
    "Operate Heavy Machinery, Pilot, Psychoanalysis, Science",
    0: "Credit Rating",
}
_BASES = {name: base for base, names in BY_BASE.items() for name in names.split(", ")}


def _built_in(view: View) -> dict[str, int | None]:
    luck = find_counter(view, LUCK)
    return {
        **{key.upper(): getattr(view.sheet, key) for key in CHARACTERISTICS},
        "Cthulhu Mythos": view.sheet.mythos,
        LUCK: luck.value if luck else None,
    }


def _push(view: View) -> dict[str, Any] | None:
    if not (name := view.sheet.pushable):
        return None
    return {**view.sheet.pushable_with, "skill": name, "pushed": True}


RULES = SkillRules(
    low=0,
    high=200,
    written="percent",
    modifier="bonus",
    built_in=_built_in,
    second_try=_push,
    bases=lambda view: {**_BASES, "Dodge": view.sheet.dex // 2, "Language (Own)": view.sheet.edu},
    counters=(
        UsualCounter("HP", lambda sheet, die: (sheet.con + sheet.siz) // 10, "(CON + SIZ) / 10"),
        UsualCounter("MP", lambda sheet, die: sheet.pow // 5, "POW / 5"),
        UsualCounter(LUCK, lambda sheet, die: 5 * (die(6) + die(6) + die(6)), "3d6 × 5", 99),
    ),
)


@dataclass(frozen=True, kw_only=True)
class SkillTest(dice.Test):
    """Each d10 after the d100 is another tens digit for the same units."""

    number: int
    bonus: int

    def grade(self, readings: Sequence[int]) -> str:
        face, result = self.face(readings), super().grade(readings)
        if result != dice.SUCCESS:
            return result
        if face == 1:
            return "critical"
        reached = (
            degree for degree in ("extreme", "hard") if face <= self.number // SHARES[degree]
        )
        return next(reached, result)

    def face(self, readings: Sequence[int]) -> int:
        first, *tens = readings
        faces = [first, *(dice.with_tens(first, each) for each in tens)]
        return min(faces) if self.bonus > 0 else max(faces)

    def outcome(self, grade: str) -> str:
        return super().outcome(grade) + (" success" if grade in SUCCESSES - {dice.SUCCESS} else "")

    @property
    def effort(self) -> float:
        return 10.0 ** abs(self.bonus)


@dataclass(frozen=True, kw_only=True)
class _Growth(dice.Test):
    def grade(self, readings: Sequence[int]) -> str:
        return "it grows" if readings[0] > self.under else "no change"

    def target(self) -> str:
        return f"over {self.under}"


def _can_be_triggered(view: View) -> bool:
    return view.sheet.insanity is not None and (view.has("phobia") or view.has("mania"))


class Attempt(skills.SkillRoll):
    difficulty: Annotated[
        str, Choice("Difficulty", items({key: key.capitalize() for key in SHARES}))
    ] = "regular"
    bonus: Annotated[
        int,
        Number("Bonus dice", -MOST_BONUS_DICE, MOST_BONUS_DICE, help="Negative for penalty dice."),
    ] = 0
    triggered: Annotated[
        bool, Flag("A phobia's or mania's subject is at hand", each=True, when=_can_be_triggered)
    ] = False
    pushed: Annotated[
        bool,
        Flag(
            "Push the roll",
            help="A second try at the roll that just failed. The GM says what failing again costs.",
            each=True,
            when=lambda view: bool(view.sheet.pushable),
        ),
    ] = False


def _can_be_pushed(name: str) -> bool:
    name = name.lower()
    return name not in ("luck", "dodge") and not name.startswith(("fighting", "firearms"))


def _circumstances(attempt: Attempt) -> Iterator[str]:
    if attempt.difficulty != "regular":
        yield attempt.difficulty.capitalize()
    if attempt.bonus:
        kind = "bonus" if attempt.bonus > 0 else "penalty"
        yield counted(abs(attempt.bonus), f"{kind} die", f"{kind} dice")
    if attempt.pushed:
        yield "Pushed"


@skills.skill_roll_action("d100 against a skill or a characteristic. Success marks a skill.")
def skill_roll(turn: Turn, attempt: Attempt) -> None:
    skill = skills.skill_called(turn, attempt.skill)
    if attempt.pushed and not _can_be_pushed(skill.name):
        raise Refused("Luck, Dodge, Fighting and Firearms cannot be pushed.", "pushed")
    if attempt.pushed and turn.sheet.pushable.casefold() != skill.name.casefold():
        raise Refused("Only the roll that just failed can be pushed, and only once.", "pushed")
    if attempt.pushed and turn.sheet.pushable_in_private:
        turn.entry.audience = Audience.narrowest(turn.entry.audience, Audience.PLAYER)
    hindered = attempt.triggered and _can_be_triggered(turn)
    burdens = ["a penalty die: phobia or mania"] if hindered else []
    bonus = max(-MOST_BONUS_DICE, attempt.bonus - hindered)
    tens = Group(1, 10, name="Bonus tens" if bonus > 0 else "Penalty tens")
    test = SkillTest(
        label=skill.name,
        pool=(Group(1, 100), *[tens] * abs(bonus)),
        modifiers=tuple(map(Modifier, (*_circumstances(attempt), *map(str.capitalize, burdens)))),
        under=skill.value // SHARES[attempt.difficulty],
        number=skill.value,
        bonus=bonus,
        open=True,
    )
    result = turn.roll(test)
    turn.conclude(result, test.outcome(result))
    skills.tell_roll(turn, skill.name, burdens)
    if attempt.pushed:
        turn.tell(facts.PUSHED if result in SUCCESSES else facts.PUSHED_IN_VAIN)
    if not skills.is_secret(turn):
        again = result == dice.FAILURE and not attempt.pushed and _can_be_pushed(skill.name)
        kept = attempt.model_dump(
            include={"difficulty", "bonus", "triggered"}, exclude_defaults=True
        )
        turn.update(pushable=skill.name if again else "", pushable_with=kept if again else {})
        turn.update(pushable_in_private=again and turn.entry.audience is Audience.PLAYER)
    if result in SUCCESSES and bonus <= 0 and _can_grow(skill):
        skills.mark(turn, skill)


def _can_grow(skill: Skill) -> bool:
    return skill.origin != "built_in" and skill.name.lower() != "credit rating"


def develop_marked(turn: Turn) -> None:
    for name in marked_skills(turn):
        skill = skills.skill_called(turn, name)
        test = _Growth(label=name, under=min(skill.value, ALWAYS_GROWS_OVER), open=True)
        grows = turn.roll(test) == "it grows"
        points = Amount(1, 10).roll(turn, f"{name} gained", open=True) if grows else 0
        if skill.value < MASTERY <= skills.raise_skill(turn, skill, points):
            mind.regain_san(turn, Amount(2, 6).roll(turn, "SAN regained"))
    turn.update_character(marked=())


SECTION = Section(
    "skills",
    "Skills",
    (
        Paragraph(
            "A skill or a characteristic is tested against its number, against half for a hard "
            "roll, or against a fifth for an extreme one. Luck is tested against its counter. Each "
            "bonus or penalty die is another tens digit, and the best or worst reading stands."
        ),
        Paragraph(
            "A failure can be pushed once, unless it was Luck, Dodge, Fighting or Firearms. The GM "
            "says what failing again costs."
        ),
        Paragraph(
            "Success marks a skill, but not Cthulhu Mythos or Credit Rating. When a chapter ends, "
            f"each marked skill gains d10 if a d100 is over it, or over {ALWAYS_GROWS_OVER}. "
            f"Reaching {MASTERY} in this way restores 2d6 SAN."
        ),
        Grid(
            "Skills that every investigator has",
            ("Base", "Skills"),
            (
                ("EDU", "Language (Own)"),
                ("Half DEX", "Dodge"),
                *((f"{base}%", names) for base, names in BY_BASE.items()),
            ),
        ),
        ruling(
            "A success with a bonus die marks nothing. While insane, an investigator takes a "
            "penalty die when the subject of a phobia or mania is at hand."
        ),
    ),
)
