"""Random play for property tests, in any game.

Inputs are filled in from the declarations, as a person would fill in a form. Whatever comes out of
here has been checked against the given state, so performing it must succeed.
"""

from dataclasses import replace

from mechanics.actions import Command, Kind
from mechanics.common.bonds import NewBond
from mechanics.common.disorders import NewDisorder
from mechanics.common.percentile import AmountText, LossText
from mechanics.creation import Newcomer
from mechanics.engine.availability import asked_fields, is_for_actor, why_not
from mechanics.engine.creation import create, creation_fields
from mechanics.engine.dice import TypedDice
from mechanics.engine.performing import rehearse, scratch_log
from mechanics.errors import Refused
from mechanics.fields import Choice, Day, Flag, Lines, Minutes, Number, Several, Text
from mechanics.gametime import DAY, HOUR, WEEK
from mechanics.inputs import defaults_of, fields_of
from mechanics.state import GM, PLAYER, Actor, Audience
from mechanics.view import View

ACTORS = (GM, GM, GM, GM, PLAYER, PLAYER, PLAYER, Actor(gm=False, gm_idle=True))
AUDIENCES = (*[Audience.EVERYONE] * 8, Audience.PLAYER, Audience.GM)
PHRASES = ("Mara", "The old pier", "{name} & <b>Ünal</b>", "A long night", "0", "Home", "Salt")
LOSSES = ("0/1", "0/1d4", "1/1D6", "1 / 1d8", "1d3/2d4+1", "1d4-2/1d10")
SPANS = (1, 10, HOUR, 10 * HOUR, DAY, 3 * DAY, WEEK, 5 * WEEK)

# Left to chance, edits and departures would crowd out the game itself.
WEIGHTS = {"wait": 8, "end_session": 3, "start_session": 2, "leave_play": 0.3, "mark_away": 0.3}
WEIGHTS |= {"add_clock": 0.5, "add_reminder": 0.3, "edit_clock": 0.5, "edit_reminder": 0.5}
WEIGHTS |= {"action_roll": 3, "fortune_roll": 1, "gm_fortune_roll": 0.5}
WEIGHTS |= {"skill_roll": 4, "spend_wp": 1, "repress": 24, "set_skill": 2, "set_counter": 2}
OWN_WEIGHT = 8
ANSWERING = 0.5


def random_command(state, random):
    """An actor, and a command that is offered to them now."""
    while True:
        actor = random.choice(ACTORS)
        action, view = _something_to_do(state, actor, random)
        if command := try_command(action, view, random):
            return actor, command


def try_command(action, view, random):
    """One try at the action's form: the command, or None if it would be refused."""
    if action.is_timer or not is_for_actor(action, view) or why_not(action, view):
        return None
    prompt = view.prompt
    command = Command(
        action.key,
        view.character_id,
        _inputs(action, view, random),
        prompt=prompt.id if prompt else None,
        audience=random.choice(AUDIENCES) if view.actor.gm else Audience.EVERYONE,
        repeat=bool(prompt and prompt.count > 1 and random.random() < 0.5),
    )
    try:
        rolls = rehearse(view.state, view.actor, command)
    except Refused:
        return None
    can_ask = rolls and view.actor.gm and not (prompt or action.owed or action.for_table)
    return replace(command, ask=True) if can_ask and random.random() < 0.2 else command


def random_newcomer(state, random, name):
    """A character whom the GM can add, often one who is already worn down."""
    view = View(state)
    while True:
        newcomer = Newcomer(
            name=name,
            sheet=_filled(state.ruleset.sheet, creation_fields(view), view, random, share=0.4),
            bonds=tuple(_some(NewBond, view, random, most=2)),
            disorders=tuple(_some(NewDisorder, view, random, most=1)),
            npc=random.random() < 0.15,
        )
        try:
            create(scratch_log(state, GM, TypedDice()), newcomer)
        except Refused:
            continue
        return newcomer


def _something_to_do(state, actor, random):
    actions = state.ruleset.actions
    view = View(state, random.choice(list(state.characters)), actor)
    if view.due and random.random() < ANSWERING:
        prompt = random.choice(view.due)
        return actions[prompt.action], view.answering(prompt)
    own = {action.key for action in state.ruleset.own_actions}
    weights = [WEIGHTS.get(key, OWN_WEIGHT if key in own else 1) for key in actions]
    [action] = random.choices(list(actions.values()), weights)
    return action, View(state, None, actor) if action.for_table else view


def _inputs(action, view, random):
    shortcuts = action.shortcuts(view) if action.shortcuts else ()
    if shortcuts and random.random() < 0.3:
        return dict(random.choice(shortcuts).inputs)
    share = 0.25 if action.kind is Kind.EDIT else 0.5
    return _filled(action.inputs, asked_fields(action.inputs, view), view, random, share)


def _some(record, view, random, most):
    count = random.randint(0, most)
    return [_filled(record, fields_of(record), view, random, 0.5) for _ in range(count)]


def _filled(record, fields, view, random, share):
    """Every required input, and a `share` of the others."""
    optional = defaults_of(record)
    return {
        key: _value(field, view, random)
        for key, field in fields.items()
        if key not in optional or random.random() < share
    }


def _value(field, view, random):
    match field:
        case Minutes():
            return min(random.choice(SPANS), field.high)
        case Number():
            return _number(field, random)
        case Flag():
            return random.random() < 0.5
        case Several():
            offered = field.offered(view)
            return list(random.choice(offered).value) if offered else None
        case Choice():
            offered = field.offered(view)
            return random.choice(offered).value if offered else None
        case LossText():
            return random.choice(LOSSES)
        case AmountText():
            return random.choice(LOSSES).split("/")[1]
        case Text():
            return random.choice(PHRASES)
        case Lines():
            return random.sample(PHRASES, random.randint(0, min(field.most, 3)))
        case Day():
            return f"2026-03-{random.randint(10, 28)}"
    raise TypeError(f"Random play cannot fill in a {type(field).__name__}.")


def _number(field, random):
    """Mostly the small numbers of real play, and now and then an end of the range."""
    low, high = int(field.low), int(field.high)
    if random.random() < 0.1:
        return random.choice((low, high))
    start = min(max(low, -4), high)
    whole = random.randint(start, min(high, start + 12))
    return whole + 0.5 if field.halves and whole < high and random.random() < 0.5 else whole
