"""Scenario files: one character played through some steps, with no database."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import pydantic

from mechanics.actions import Command
from mechanics.analysis.budget import TooManyOutcomes
from mechanics.analysis.odds import facts_of, outcomes
from mechanics.creation import Newcomer, bonds_from
from mechanics.engine.creation import create
from mechanics.engine.dice import TypedDice
from mechanics.engine.performing import perform, scratch_log
from mechanics.errors import Refused
from mechanics.formats.readings import readings
from mechanics.inputs import Record
from mechanics.log import Log
from mechanics.prose import Narrator
from mechanics.ruleset import RuleSet
from mechanics.state import GM, State
from mechanics.view import View
from mechanics.wording import listed

HERO = "The character"

_PROBLEMS = {
    "missing": "this key is needed",
    "extra_forbidden": "there is no such key",
    "model_type": "this must be an object, in { }",
    "dict_type": "this must be an object, in { }",
    "list_type": "this must be a list, in [ ]",
    "string_type": "this must be text, in quotes",
}


class BadScenario(Exception):
    """The file itself is wrong, as opposed to a step that the rules refuse."""


class Step(Record):
    do: str | None = None
    odds: str | None = None
    of: str | None = None
    inputs: dict[str, Any] = pydantic.Field({}, alias="with")
    dice: list[Any] = []
    expect: dict[str, Any] | None = None

    @pydantic.model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.do is None) == (self.odds is None) or (self.odds is None) != (self.of is None):
            raise ValueError('a step has either "do", or "odds" and "of"')
        return self


class Scenario(Record):
    name: str = "Unnamed scenario"
    ruleset: str
    options: dict[str, Any] = {}
    sheet: dict[str, Any] = {}
    bonds: dict[str, Any] = {}
    skills: dict[str, Any] = {}
    counters: dict[str, Any] = {}
    steps: list[Step]


@dataclass(frozen=True)
class Played:
    step: Step
    answer: dict[str, Any]
    """All the readings, or the distribution of one."""
    story: list[str]

    @property
    def misses(self) -> list[str]:
        expected = self.step.expect
        if expected is None:
            return []
        keys = {**expected, **self.answer} if self.step.odds else expected
        pairs = ((key, _shown(expected, key), _shown(self.answer, key)) for key in keys)
        return [f"{key}: expected {want}, got {got}" for key, want, got in pairs if want != got]


def read_scenarios(content: bytes) -> list[Scenario]:
    try:
        found = json.loads(content, parse_float=_number)
        scenarios = found if isinstance(found, list) else [found]
        return pydantic.TypeAdapter(list[Scenario]).validate_python(scenarios)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        place = ", ".join(str(p + 1 if isinstance(p, int) else p) for p in first["loc"])
        problem = _PROBLEMS.get(first["type"], first["msg"].removeprefix("Value error, "))
        raise BadScenario(f"scenario {place}: {problem}") from None
    except (ValueError, RecursionError) as error:
        raise BadScenario(f"this is not JSON ({error})") from None


def _number(written: str) -> float:
    """JSON has one kind of number, so 3.0 is 3 wherever it stands."""
    value = float(written)
    return int(value) if value.is_integer() else value


def play(scenario: Scenario, games: Mapping[str, RuleSet]) -> Iterator[Played]:
    state, hero = _set_up(scenario, games)
    for number, step in enumerate(scenario.steps, 1):
        command = Command(step.do or step.odds or "", hero, step.inputs)
        if step.of is not None:
            yield Played(step, _distribution(state, command, step.of), [])
            continue
        log = scratch_log(state, GM, TypedDice(step.dice), f"step-{number}")
        try:
            perform(log, command)
            log.dice.finish()
        except Refused as refusal:
            yield Played(step, _readings(state, hero, None), [f"Refused: {refusal.reason}"])
        else:
            state = log.state
            narrator = Narrator(HERO)
            story = [narrator.say(telling.sentence, data) for telling, data in facts_of(log)]
            yield Played(step, _readings(state, hero, log), story)


def _set_up(scenario: Scenario, games: Mapping[str, RuleSet]) -> tuple[State, str]:
    if scenario.ruleset not in games:
        raise BadScenario(f"“{scenario.ruleset}” is no rule set. Use {listed(games, 'or')}.")
    newcomer = Newcomer(
        name=HERO,
        sheet=scenario.sheet,
        bonds=bonds_from(scenario.bonds),
        skills=scenario.skills,
        counters=scenario.counters,
    )
    try:
        log = scratch_log(games[scenario.ruleset].begin(scenario.options), GM, TypedDice())
        hero = create(log, newcomer)
    except Refused as refusal:
        raise BadScenario(f"“{scenario.name}” cannot start. {refusal.reason}") from None
    return log.state, hero


def _readings(state: State, hero: str | None, log: Log | None) -> dict[str, Any]:
    result = log.entries[0].result if log else None
    return {"refused": log is None, "result": result, **readings(View(state, hero))}


def _distribution(state: State, command: Command, reading: str) -> dict[str, str]:
    unchanged = _readings(state, command.character, None)
    if reading not in unchanged:
        raise BadScenario(f"“{reading}” is no reading. Use {listed(unchanged, 'or')}.")

    def read(log: Log) -> str:
        return _as_key(_readings(log.state, command.character, log)[reading])

    chances: dict[str, Fraction] = defaultdict(Fraction)
    try:
        for log, chance in outcomes(state, GM, lambda log: perform(log, command), reading=read):
            chances[read(log)] += chance
    except Refused:
        chances = {_as_key(unchanged[reading]): Fraction(1)}
    except TooManyOutcomes:
        raise BadScenario(f"“{command.action}” has too many outcomes to count here.") from None
    return {key: f"{chance.numerator}/{chance.denominator}" for key, chance in chances.items()}


def _as_key(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, sort_keys=True)


def _shown(values: dict[str, Any], key: str) -> str:
    return (
        json.dumps(values[key], sort_keys=True, ensure_ascii=False) if key in values else "nothing"
    )
