"""Keeping a character's skills, and what every game's `skill_roll` shares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any

from pydantic import create_model

from mechanics.actions import Action, Kind
from mechanics.common import facts
from mechanics.errors import Refused, Unchanged
from mechanics.facts import Fact, Telling
from mechanics.fields import NAME_LIMIT, Choice, Item, Number, Text
from mechanics.inputs import Record
from mechanics.rolls import AgainstDC, Group, Modifier, Total
from mechanics.skills import (
    MOST_SKILLS,
    SKILL_ROLL,
    Skill,
    SkillRules,
    find_skill,
    numbers_of,
    spelling,
)
from mechanics.state import Audience
from mechanics.turn import AnyTurn
from mechanics.view import AnyView
from mechanics.wording import listed

ROLLED = Telling("skill_rolled", "{They:roll} {skill}: {verdict}.", open=True)
ROLLED_BURDENED = Telling(
    "skill_rolled_burdened", "{They:roll} {skill}: {verdict} ({mind}).", open=True
)
ADDED = Telling("skill_added", "{They:have} {skill} at {value}.", open=True)
REMOVED = Telling("taken_off_the_sheet", "{what} is taken off {their} sheet.", open=True)
MARKED = Telling("skill_marked", "{skill} is marked.", open=True)
ROSE = Telling("skill_rose", "{Their} {skill} rises from {before} to {after}.", open=True)
STAYED = Telling("skill_stayed", "{Their} {skill} stays at {value}.", open=True)


@dataclass(frozen=True)
class Named(Choice):
    """A choice among names, matched ignoring case. Rules get the character's own spelling."""

    def clean(self, value: object, view: AnyView) -> str:
        name = Text(self.label, NAME_LIMIT).clean(value, view)
        if not name:
            raise self.refuse("is needed")
        if spelt := self.spelt(name, view):
            return spelt
        raise Refused(f"{view.character.name} has no {self.noun} called “{name}”.")

    def spelt(self, name: str, view: AnyView) -> str | None:
        return spelling(name, (item.value for item in self.offered(view)))

    @property
    def noun(self) -> str:
        return self.label.lower()


def _rollable(view: AnyView) -> list[Item]:
    """The GM's form can be for the whole party, so it lists the others' skills too."""
    others = view.state.characters.values() if view.actor.gm else ()
    names = list(dict.fromkeys(chain.from_iterable(other.skills for other in others)))
    names += [name for name, _, _ in numbers_of(view).values()] if view.character_id else []
    return [Item(name, name) for _, name in sorted({n.casefold(): n for n in names}.items())]


@dataclass(frozen=True)
class SkillName(Named):
    """Any name for which the character has a number."""

    among: Sequence[Item] | Callable[[AnyView], Sequence[Item]] = _rollable

    def spelt(self, name: str, view: AnyView) -> str | None:
        skill = find_skill(view, name)
        return skill.name if skill else None

    @property
    def noun(self) -> str:
        return "skill"


class SkillRoll(Record):
    """A game's `skill_roll` adds its own inputs, each with a default."""

    skill: Annotated[str, SkillName("Skill")]


def skill_roll_action(summary: str, **more: Any) -> Action:
    """Decorates a game's rule for rolling a skill."""
    return Action(
        "Roll a skill",
        summary,
        key=SKILL_ROLL,
        rolls=True,
        party=True,
        everyday=True,
        section="skills",
        relevant=lambda view: bool(numbers_of(view)),
        **more,
    )


def skill_called(view: AnyView, name: str) -> Skill:
    """The skill for a name that `SkillName` has let through."""
    skill = find_skill(view, name)
    assert skill
    return skill


def tell_roll(turn: AnyTurn, skill: str, mind: Iterable[str] = ()) -> None:
    """Once the result is concluded. `mind` is what the state of mind added."""
    data = {"skill": skill, "verdict": turn.entry.result_label.lower()}
    burdens = "; ".join(mind)
    told = Fact(ROLLED_BURDENED, {**data, "mind": burdens}) if burdens else Fact(ROLLED, data)
    turn.entry.facts.insert(0, told)  # It leads even a push, which is paid for before the roll.


def living_with(view: AnyView) -> list[str]:
    """The disorders shown beside a roll, for a game in which they do not change it."""
    names = listed(disorder.name for disorder in view.disorders)
    return [f"living with {names}"] if names else []


OptionalDC = Annotated[int | None, Number("DC", blank="None")]


def roll_against(
    turn: AnyTurn,
    skill: str,
    pool: tuple[Group, ...],
    modifiers: tuple[Modifier, ...],
    dc: int | None,
    mind: Iterable[str],
) -> None:
    """The result is success or failure, or with no DC the total."""
    if dc is None:
        turn.conclude(turn.roll(Total(label=skill, pool=pool, modifiers=modifiers, open=True)))
    else:
        made = turn.roll(AgainstDC(label=skill, pool=pool, modifiers=modifiers, dc=dc, open=True))
        turn.conclude("success" if made else "failure")
    tell_roll(turn, skill, mind)


def is_secret(turn: AnyTurn) -> bool:
    """A secret roll notes nothing on the sheet, where the player would see it."""
    return turn.entry.audience is Audience.GM


def mark(turn: AnyTurn, skill: Skill) -> None:
    if not (skill.marked or is_secret(turn)):
        _put(turn, skill.name, skill.value)
        turn.update_character(marked=(*turn.character.marked, skill.name))
        turn.tell(MARKED, skill=skill.name)


def raise_skill(turn: AnyTurn, skill: Skill, points: int) -> int:
    """Up to the game's highest. Gives the new number."""
    rules = turn.ruleset.skills
    after = min(skill.value + points, rules.high)
    if after > skill.value:
        _put(turn, skill.name, after)
        turn.tell(ROSE, skill=skill.name, before=skill.written, after=rules.write(after))
    else:
        turn.tell(STAYED, skill=skill.name, value=skill.written)
    return after


def _put(turn: AnyTurn, name: str, value: int) -> None:
    turn.update_character(skills={**turn.character.skills, name: value})


class NewSkill(Record):
    skill: Annotated[str, Text("Skill", NAME_LIMIT, needed=True)]
    value: int


def new_skill_in(rules: SkillRules) -> type[NewSkill]:
    value = Annotated[int, Number("Its number", rules.low, rules.high)]
    return create_model("NewSkill", __base__=NewSkill, value=(value, ...))


def attach_skill(turn: AnyTurn, new: NewSkill) -> str:
    """Gives its name, as the sheet spells it."""
    held = turn.character.skills
    if not new.skill:
        raise Refused("A skill needs a name.", "skill")
    if built_in := spelling(new.skill, turn.ruleset.skills.built_in(turn)):
        raise Refused(f"{built_in} comes from the sheet, and cannot be set as a skill.", "skill")
    name = spelling(new.skill, held) or new.skill
    if name not in held and len(held) >= MOST_SKILLS:
        raise Refused(f"A character can have {MOST_SKILLS} skills at most.")
    _put(turn, name, new.value)
    return name


@Action(
    "Add or change a skill",
    "Puts a skill on the sheet, or changes its number.",
    kind=Kind.EDIT,
    alone=True,
    section="counters",
)
def set_skill(turn: AnyTurn, new: NewSkill) -> None:
    held: Mapping[str, int] = turn.character.skills
    name, write = attach_skill(turn, new), turn.ruleset.skills.write
    if name not in held:
        turn.tell(ADDED, skill=name, value=write(new.value))
    elif held[name] == new.value:
        raise Unchanged
    else:
        before, after = write(held[name]), write(new.value)
        turn.tell(facts.CHANGED, owner=turn.character.name, what=name, before=before, after=after)


def _held(view: AnyView) -> list[Item]:
    return [Item(name, name) for name in sorted(view.character.skills, key=str.lower)]


class HeldSkill(Record):
    skill: Annotated[str, Named("Skill", _held)]


@Action(
    "Remove a skill",
    "Takes a skill off the sheet, with any mark.",
    kind=Kind.EDIT,
    alone=True,
    section="counters",
    relevant=lambda view: bool(view.character.skills),
)
def remove_skill(turn: AnyTurn, held: HeldSkill) -> None:
    turn.update_character(
        skills={name: n for name, n in turn.character.skills.items() if name != held.skill},
        marked=tuple(name for name in turn.character.marked if name != held.skill),
    )
    turn.tell(REMOVED, what=held.skill)
