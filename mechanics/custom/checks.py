"""Making the rolls of a game file, from its formulas and what is known before the dice fall."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from mechanics.custom import words
from mechanics.custom.dice import TOTAL, Check, Grading, handfuls, pool_of, terms
from mechanics.custom.formulas import (
    Count,
    Name,
    Node,
    Operation,
    Unknown,
    dice_in,
    evaluate,
    parse_condition,
    parse_number,
    settle,
    unknowns,
)
from mechanics.custom.schema import Action, Effect, GameFile
from mechanics.rolls import Modifier

ADVANTAGE = {"normal": 0, "advantage": 1, "disadvantage": -1}

Known = Callable[[Unknown], int]


def is_of_the_throw(unknown: Unknown) -> bool:
    return unknown == TOTAL or isinstance(unknown, Count)


def _of_the_throw(formulas: Iterable[Node]) -> tuple[Unknown, ...]:
    found = (each for formula in formulas for each in unknowns(formula))
    return tuple(dict.fromkeys(filter(is_of_the_throw, found)))


def _formulas_in(effects: Iterable[Effect]) -> Iterator[Node]:
    for effect in effects:
        if effect.amount:
            yield parse_number(effect.amount)
        if effect.when:
            yield parse_condition(effect.when)


def gradings_of(action: Action) -> tuple[Grading, ...]:
    if not action.outcomes:
        return (Grading("", 1, _of_the_throw([TOTAL, *_formulas_in(action.effects)])),)
    gradings = []
    for outcome in action.outcomes:
        read = [TOTAL] * (outcome.result == "total")
        needs = _of_the_throw([*read, *_formulas_in((*outcome.effects, *action.effects))])
        when = parse_condition(outcome.when) if outcome.when else 1
        gradings.append(Grading(outcome.label, when, needs))
    return tuple(gradings)


def asked_of(action: Action, gradings: Sequence[Grading]) -> tuple[Unknown, ...]:
    """All that the action reads from its throw."""
    by_total = any(each.kind == "advantage" and each.keeps != "outcome" for each in action.inputs)
    read = (node for each in gradings for node in (each.when, *each.needs))
    return _of_the_throw([*[TOTAL] * by_total, *read])


def rolled_with(
    game: GameFile,
    action: Action,
    formula: Node,
    known: Known,
    asked: Sequence[Unknown] = (TOTAL,),
    *,
    lower_of_two: bool = False,
    telltale: bool = False,
) -> dict[str, Any]:
    """What every `FormulaRoll` is made of. A `telltale` one is secret if scores are hidden."""
    dice, labels = dice_in(formula), words.labels(game, action)
    counts = [evaluate(each.count, known) for each in dice]
    thrown = handfuls(formula, counts, asked, lower_of_two=lower_of_two)
    names = [labels[d.count.key] if isinstance(d.count, Name) and dice[1:] else "" for d in dice]
    # Players see a roll's modifiers and total even while scores are hidden.
    discreet = game.hidden_scores and any(_is_secret(game, action, u) for u in {*unknowns(formula)})
    sized_by = [unknown for each in dice for unknown in unknowns(each.count)]
    telltale |= any(_is_secret(game, action, each) for each in sized_by)
    modifiers = (
        Modifier(words.of_modifier(term, labels), sign * evaluate(term, known))
        for sign, term in terms(formula)
        if not (discreet or dice_in(term))
    )
    return {
        "pool": pool_of(thrown, names),
        "modifiers": tuple(modifier for modifier in modifiers if modifier.amount),
        "formula": settle(formula, known),
        "thrown": thrown,
        "shows_total": TOTAL in asked and not discreet,
        "secret": game.hidden_scores and telltale,
        "shows_stakes": any(isinstance(u, Name) and action.input(u.key) for u in sized_by),
    }


def _is_secret(game: GameFile, action: Action, unknown: Unknown) -> bool:
    if not isinstance(unknown, Name):
        return False
    if asked := action.input(unknown.key):
        values = (parse_number(option.value) for option in asked.options if option.value)
        return any(_is_secret(game, action, each) for value in values for each in unknowns(value))
    return any(score.key == unknown.key and game.hides(score) for score in game.scores)


def reads_a_secret(game: GameFile, action: Action, formula: Node) -> bool:
    return any(_is_secret(game, action, each) for each in unknowns(formula))


def is_open_to_players(game: GameFile, action: Action) -> bool:
    """Whether its outcome tells nothing of a hidden score."""
    whens = (parse_condition(outcome.when) for outcome in action.outcomes if outcome.when)
    formulas = (parse_number(action.roll), *whens)
    return not any(reads_a_secret(game, action, each) for each in formulas)


def check_of(game: GameFile, action: Action, known: Known) -> Check:
    written = gradings_of(action)
    asked, formula = asked_of(action, written), parse_number(action.roll or "0")
    lower_of_two = action.empty_pool == "lower_of_two"
    parts = rolled_with(game, action, formula, known, asked, lower_of_two=lower_of_two)
    gradings = tuple(
        each._replace(when=settle(each.when, lambda u: None if is_of_the_throw(u) else known(u)))
        for each in written
    )
    edge = next((each for each in action.inputs if each.kind == "advantage"), None)
    if edge and (advantage := known(Name(edge.key))):
        named = Modifier("Advantage" if advantage > 0 else "Disadvantage")
        parts |= {"advantage": advantage, "keeps": edge.keeps, "pool": parts["pool"] * 2}
        parts["modifiers"] += (named,)
    parts["open"] = action.rolls_a_skill and is_open_to_players(game, action)
    return Check(label=action.label, gradings=gradings, asked=asked, aim=_aim(gradings), **parts)


def _aim(gradings: Sequence[Grading]) -> str:
    """The aim of a roll that simply passes or fails, such as "Success: at least 15"."""
    label, when, _ = gradings[0]
    if len(gradings) == 2 and isinstance(when, Operation) and when.operator in words.COMPARED:
        left, right = when.operands
        if left == TOTAL and isinstance(right, int):
            return f"{label}: {words.COMPARED[when.operator].removeprefix('is ')} {right}"
    return ""
