"""A game file's skills and usual counters, as the engine declares them."""

from functools import partial
from typing import Any

from mechanics.custom.dice import Handful
from mechanics.custom.formulas import Dice, Name, evaluate, parse_number
from mechanics.custom.schema import GameFile
from mechanics.custom.scores import within
from mechanics.custom.words import labels, of_formula
from mechanics.rolls import faces_of
from mechanics.skills import HIGHEST_COUNT, Die, SkillRules, UsualCounter


def rules_of(game: GameFile) -> SkillRules:
    inputs = game.skill_roll.inputs if game.skill_roll else ()
    modifiers = (each.key for each in inputs if each.kind == "number" and each.default == 0)
    return SkillRules(
        low=game.skill_low,
        high=game.skill_high,
        written=game.skills_written,
        modifier=next(modifiers, ""),
        untrained=game.skill_base,
        counters=tuple(_usual(game, each.label, each.start) for each in game.counters),
    )


def _usual(game: GameFile, name: str, start: str) -> UsualCounter:
    if not start:
        return UsualCounter(name)
    return UsualCounter(name, partial(_start, start), of_formula(parse_number(start), labels(game)))


def _start(formula: str, sheet: Any, die: Die) -> int:
    def value_of(unknown: Name | Dice) -> int:
        if isinstance(unknown, Name):
            return int(getattr(sheet, unknown.key))
        faces = faces_of(unknown.sides)
        thrown = [faces[die(len(faces)) - 1] for _ in range(evaluate(unknown.count, value_of))]
        return Handful(unknown.keep)(thrown)

    return within(evaluate(parse_number(formula), value_of), 0, HIGHEST_COUNT)
