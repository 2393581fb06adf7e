"""A game file's actions as the engine's."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import create_model

from mechanics.actions import Action, Cost, Who
from mechanics.common.skills import SkillName
from mechanics.custom import schema
from mechanics.custom.checks import ADVANTAGE
from mechanics.custom.effects import CHANGE_SCORE, WEAR_OFF, Performance, cure
from mechanics.custom.formulas import dice_in, parse_number
from mechanics.custom.reach import Reach, Rule
from mechanics.custom.schema import CUSTOM, MOST_POINTS, SKILL, Effect, GameFile, Input
from mechanics.custom.words import of_action
from mechanics.fields import NAME_LIMIT, Choice, Flag, Item, Number, Text
from mechanics.inputs import Record
from mechanics.state import Disorder
from mechanics.turn import AnyTurn
from mechanics.view import AnyView


def actions_of(game: GameFile) -> Iterator[Action]:
    reach = Reach(game)
    for index, action in enumerate(game.actions):
        yield _action(game, action, reach, ("actions", index))
    yield from _direct_change(game, reach)
    if any(disorder.lasts for disorder in game.disorders):
        yield wear_off


def _action(game: GameFile, action: schema.Action, reach: Reach, path: Rule) -> Action:
    def rule(turn: AnyTurn, given: Record | None = None) -> None:
        Performance(game, action, turn, dict(given or {})).perform()

    fields: dict[str, Any] = dict(
        field for each in action.inputs for field in _fields(game, action, each)
    )
    to_set = any(each.kind != "advantage" for each in action.inputs)
    only_owed = action.available == "owed"
    can_be_owed = any(path in owed for owed in reach.owes.values())
    lacking = partial(_lacking, game, action)
    rolls = _rolls(game, action, reach, path)
    is_personal = any(each.kind in _FROM_THE_CHARACTER for each in action.inputs)
    # A forecast answers what needs no choice, unless the answers might never end.
    needs_answers = any(each.needs_an_answer for each in action.inputs)
    foreseen = not needs_answers and path not in reach.following(path, with_prompts=True)
    return Action(
        action.label,
        action.summary or " ".join(of_action(game, action)[1:3]) or action.label,
        key=action.played_as,
        rule=rule,
        inputs=create_model("Inputs", __base__=Record, **fields) if fields else Record,
        section=anchor(action),
        who=Who.GM if action.who == "gm" else Who.PLAYER,
        cost=Cost.ACTIVITY if action.available == "activity" else Cost.NOTHING,
        rolls=rolls,
        may_break=rolls and reach.can_break(path),
        party=(action.who == "gm" and action.available == "always" and not is_personal)
        or action.rolls_a_skill,
        everyday=action.rolls_a_skill,
        relevant=(lambda view: bool(view.character.skills)) if action.rolls_a_skill else None,
        owed=only_owed,
        or_owed=can_be_owed and not only_owed,
        urgent=can_be_owed and (action.who == "player" or not (only_owed or to_set)),
        unless=lacking,
        moot=lambda view: lacking(view) is not None,
        assume=(lambda view: {}) if can_be_owed and foreseen else None,
    )


def _direct_change(game: GameFile, reach: Reach) -> Iterator[Action]:
    """A gain or a loss with no check, of any score that wears or has a threshold."""
    watched = {threshold.score for threshold in game.thresholds}
    scores = tuple(
        Item(score.key, score.label)
        for score in game.scores
        if not score.formula and (score.worse != "neither" or score.key in watched)
    )
    if not scores:
        return
    declared = schema.Action(key=CHANGE_SCORE, label="Gain or lose")

    def rule(turn: AnyTurn, given: Any) -> None:
        verb: schema.Verb = "add" if given.way == "gain" else "subtract"
        effect = Effect(do=verb, target=given.score, amount=str(given.points))
        action = declared.model_copy(update={"effects": (effect,)})
        Performance(game, action, turn, {}).perform()

    ways = Item("gain", "Gain"), Item("lose", "Lose")
    usual = scores[0].value if len(scores) == 1 else ...
    fields: dict[str, Any] = {
        "score": (Annotated[str, Choice("Score", scores)], usual),
        "way": (Annotated[str, Choice("Which way", ways)], ...),
        "points": (Annotated[int, Number("Points", 1, MOST_POINTS)], ...),
    }
    thresholds = [("thresholds", index) for index in range(len(game.thresholds))]
    rolls = any(_rolls(game, declared, reach, path) for path in thresholds)
    yield Action(
        declared.label,
        "Moves a score with no check. Any threshold that it reaches is set off.",
        key=CHANGE_SCORE,
        rule=rule,
        inputs=create_model("Inputs", __base__=Record, **fields),
        section="scores",
        who=Who.GM,
        rolls=rolls,
        may_break=rolls and any(map(reach.can_break, thresholds)),
        party=True,
    )


def anchor(action: schema.Action) -> str:
    return f"action-{action.key}"


def _rolls(game: GameFile, action: schema.Action, reach: Reach, path: Rule) -> bool:
    effects = [effect for each in {path, *reach.following(path)} for effect in reach.effects(each)]
    formulas = [action.roll, *(effect.amount for effect in effects)]
    formulas += [game.table(e.target).rolled for e in effects if e.do == "table" and not e.amount]
    for target in {effect.target for effect in effects if effect.do == "disorder"}:
        formulas += [d.lasts for d in game.disorders if d.key == target or action.input(target)]
    return any(dice_in(parse_number(formula)) for formula in set(formulas) if formula)


def _new_disorders(game: GameFile, view: AnyView) -> list[Item]:
    held = {each.key for each in game.disorders if not each.repeats and view.has(each.key)}
    return [
        Item(kind.key, kind.name, kind.effect)
        for kind in view.ruleset.disorder_kinds(view)
        if kind.custom or kind.key not in {*held, *view.state.ruled_out}
    ]


def _held_disorders(game: GameFile, view: AnyView) -> list[Item]:
    """The oldest of each kind."""
    oldest = filter(lambda each: view.disorder(each.key) is each, view.disorders)
    return [Item(each.key, each.name) for each in oldest]


def _bonds(game: GameFile, view: AnyView) -> list[Item]:
    return [Item(bond.name, bond.name) for bond in view.bonds]


_FROM_THE_CHARACTER: Mapping[str, Any] = {
    "new_disorder": _new_disorders,
    "held_disorder": _held_disorders,
    "bond": _bonds,
}


def _lacking(game: GameFile, action: schema.Action, view: AnyView) -> str | None:
    kinds = {each.kind for each in action.inputs}
    if "held_disorder" in kinds and not view.disorders:
        return f"{view.character.name} has no {game.disorder_word}."
    if "bond" in kinds and not view.bonds:
        return f"{view.character.name} has no bond."
    return None


def _fields(
    game: GameFile, action: schema.Action, asked: Input
) -> Iterator[tuple[str, tuple[Any, Any]]]:
    label, help = asked.label, asked.help
    if asked.kind == SKILL:
        yield asked.key, (Annotated[str, SkillName(label, help=help)], ...)
    elif asked.kind == "flag":
        flag = Flag(label, label, help=help, left_to_player=action.rolls_a_skill)
        yield asked.key, (Annotated[bool, flag], False)
    elif asked.kind == "number" and asked.optional:
        number = Number(label, asked.low, asked.high, help=help, blank="None")
        yield asked.key, (Annotated[int | None, number], None)
    elif asked.kind == "number":
        number = Number(label, asked.low, asked.high, help=help)
        yield asked.key, (Annotated[int, number], ... if asked.default is None else asked.default)
    elif asked.kind == "advantage":
        ways = tuple(Item(way, way.capitalize()) for way in ADVANTAGE)
        choice = Choice(
            label,
            ways,
            help=help,
            each=True,
            alone=lambda view: "normal",
            gm_only=action.who == "gm",
        )
        yield asked.key, (Annotated[str, choice], "normal")
    elif asked.kind == "choice":
        options = tuple(Item(option.key, option.label) for option in asked.options)
        yield asked.key, (Annotated[str, Choice(label, options, help=help)], ...)
    else:
        among = partial(_FROM_THE_CHARACTER[asked.kind], game)
        yield asked.key, (Annotated[str, Choice(label, among, help=help)], ...)
    if asked.kind == "new_disorder":
        name = Text("Its name", NAME_LIMIT, shown_with=(asked.key, (CUSTOM,)))
        yield "name", (Annotated[str, name], "")


class Timed(Record):
    order: int
    """The disorder's, which stays the same when a campaign is imported. Its id does not."""


def _timed(view: AnyView) -> Disorder | None:
    assert view.prompt
    return next((d for d in view.disorders if d.order == view.prompt.fixed["order"]), None)


@Action(
    "It wears off",
    "A disorder ends by itself.",
    key=WEAR_OFF,
    who=Who.CLOCK,
    moot=lambda view: _timed(view) is None,
)
def wear_off(turn: AnyTurn, timed: Timed) -> None:
    if disorder := _timed(turn):
        cure(turn, disorder)
