"""How a game declares its skills and counters, and how anyone lists a character's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from mechanics.handed import HandedView
from mechanics.wording import number, signed

SKILL_ROLL = "skill_roll"
"""The key of the action that rolls a skill, in every game that has one."""
MOST_SKILLS = 200
MOST_COUNTERS = 30
HIGHEST_COUNT = 999_999_999

Origin = Literal["built_in", "sheet", "base"]
Die = Callable[[int], int]
"""Rolls one die of so many sides."""


class UsualCounter(NamedTuple):
    """One that a new sheet is offered."""

    name: str
    start: Callable[[Any, Die], int] | None = None
    """Works it out from the sheet. Without this, somebody has to type it."""
    hint: str = ""
    """How it is worked out, in words."""
    maximum: int | None = None
    """Without this, it starts full."""


def _no_numbers(view: HandedView) -> Mapping[str, int]:
    return {}


@dataclass(frozen=True, kw_only=True)
class SkillRules:
    low: int = -99
    high: int = 99
    written: Literal["plain", "percent", "signed"] = "plain"
    modifier: str = "modifier"
    """The input of `skill_roll` that a number after a skill's name means, as in "Search +20"."""
    built_in: Callable[[HandedView], Mapping[str, int | None]] = _no_numbers
    """Rolled like skills, but kept elsewhere on the sheet. None cannot be rolled now."""
    bases: Callable[[HandedView], Mapping[str, int]] = _no_numbers
    """What everyone has in the game's usual skills."""
    untrained: int | None = None
    """The base of any other name. Without it, such a name cannot be rolled."""
    counters: Sequence[UsualCounter] = ()
    maxima: Callable[[HandedView], Mapping[str, int]] = _no_numbers
    """Counters whose maximum the rules work out, whatever was given."""
    second_try: Callable[[HandedView], Mapping[str, Any] | None] = lambda view: None
    """The inputs of `skill_roll` that would push the roll that has just failed."""

    def write(self, value: int) -> str:
        if self.written == "signed":
            return signed(value)
        return f"{number(value)}{'%' if self.written == 'percent' else ''}"


class Skill(NamedTuple):
    name: str
    value: int
    written: str
    """The number as the game prints it: 50%, +3 or 2."""
    origin: Origin
    marked: bool = False


class Counter(NamedTuple):
    name: str
    value: int
    maximum: int | None

    def __str__(self) -> str:
        return f"{self.value:,}" if self.maximum is None else f"{self.value:,} of {self.maximum:,}"


def spelling(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is meant, ignoring case and outer spaces."""
    wanted = name.strip().casefold()
    return next((each for each in names if each.casefold() == wanted), None)


def skills_of(view: HandedView) -> list[Skill]:
    """Every skill that has a number for this character, by name."""
    skills = (_skill(view, *each) for each in numbers_of(view).values())
    return sorted(skills, key=lambda skill: skill.name.lower())


def numbers_of(view: HandedView) -> dict[str, tuple[str, int, Origin]]:
    """Each skill's spelling, number and origin, by its name in folded case."""
    rules = view.ruleset.skills
    origins: dict[Origin, Mapping[str, int | None]] = {
        "base": rules.bases(view),
        "sheet": view.character.skills,
        "built_in": rules.built_in(view),
    }
    return {
        name.casefold(): (name, value, origin)
        for origin, numbers in origins.items()
        for name, value in numbers.items()
        if value is not None
    }


def _skill(view: HandedView, name: str, value: int, origin: Origin) -> Skill:
    written = view.ruleset.skills.write(value)
    return Skill(name, value, written, origin, name in view.character.marked)


def find_skill(view: HandedView, name: str) -> Skill | None:
    """What the character would roll for that name, if anything."""
    if found := numbers_of(view).get(name.strip().casefold()):
        return _skill(view, *found)
    return untrained_skill(view, name)


def untrained_skill(view: HandedView, name: str) -> Skill | None:
    """What the game gives for a skill that the character lacks, if anything."""
    rules = view.ruleset.skills
    if rules.untrained is None or not name.strip():
        return None
    return Skill(name.strip(), rules.untrained, rules.write(rules.untrained), "base")


def marked_skills(view: HandedView) -> list[str]:
    """The marked skills, in the order in which they roll."""
    character = view.character
    return sorted((name for name in character.marked if name in character.skills), key=str.lower)


def counters_of(view: HandedView) -> list[Counter]:
    """The game's usual ones first, and the rest by name."""
    rules, counters = view.ruleset.skills, []
    maxima = rules.maxima(view) if view.character.counters else {}
    for name, (value, given) in view.character.counters.items():
        maximum = maxima.get(spelling(name, maxima) or "", given)
        counters.append(Counter(name, value if maximum is None else min(value, maximum), maximum))
    places = {usual.name.casefold(): place for place, usual in enumerate(rules.counters)}
    return sorted(
        counters,
        key=lambda each: (places.get(each.name.casefold(), len(places)), each.name.lower()),
    )


def find_counter(view: HandedView, name: str) -> Counter | None:
    held = {counter.name: counter for counter in counters_of(view)}
    return held.get(spelling(name, held) or "")


def starting_counters(rules: SkillRules, sheet: Any, die: Die) -> dict[str, tuple[int, int]]:
    """The usual counters that can be worked out, as a `Newcomer` takes them."""
    return {
        usual.name: (value, usual.maximum or value)
        for usual in rules.counters
        if usual.start
        for value in [usual.start(sheet, die)]
    }
