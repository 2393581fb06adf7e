"""Performing a command: find its prompt, check it, pay for it, run the rule, tidy up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from mechanics.actions import Action, Command, Kind, Who
from mechanics.common import facts
from mechanics.engine.availability import is_for_actor, open_fields, spends_activity, why_not
from mechanics.engine.dice import BlindDice, ChosenOutcomes, DiceNeeded
from mechanics.errors import BadDice, Forbidden, Refused
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT, Text
from mechanics.inputs import Record, defaults_of, fields_of, parse
from mechanics.log import Dice, Log, Source, unlimited
from mechanics.rolls import Roll
from mechanics.state import CONCEALED, GM, Actor, Audience, Prompt, State, inputs_among
from mechanics.turn import AnyTurn, Turn
from mechanics.view import AnyView, View

MOST_REPEATS = 52
_EFFORT_OF_A_PROMPT, _EFFORT_OF_A_REHEARSAL = 0.5, 20
"""What tidying prompts costs the budget of odds or a forecast."""
WHAT_HAPPENED = Text("What happened", PROSE_LIMIT)


class Checked(NamedTuple):
    action: Action
    view: AnyView
    inputs: Record


def perform(log: Log, command: Command, checked: Checked | None = None) -> None:
    """Add the command's entries to the log. After a refusal the log is to be thrown away.

    Whoever runs one command from one state many times over can have it `checked` once.
    """
    if log.dice.source is Source.CHOSEN and not log.actor.gm:
        raise Forbidden("Only the GM can choose an outcome.")
    if command.conceal and not command.ask:
        raise Refused("Only a request to roll can conceal its stakes.")
    checked = checked or check(log.state, log.actor, command)
    if command.text:
        command = replace(command, text=WHAT_HAPPENED.clean(command.text, checked.view))
    may_skip = command.ask and checked.action.may_not_roll
    if command.ask and not (may_skip and rehearse(log.state, log.actor, command) is None):
        _ask(log, command, checked)
        return
    _run(log, command, checked)
    if command.repeat and checked.view.prompt:
        _repeat(log, replace(command, text=""), checked.view)
    drop_stale_prompts(log)


def dice_for(
    state: State, actor: Actor, commands: Sequence[Command], given: Dice, site: Dice
) -> Dice:
    """The `given` dice, with the `site`'s for any roll that would give a secret away."""
    if actor.gm or given.source is not Source.TYPED or not commands:
        return given
    actions, views = zip(*(locate(state, actor, command) for command in commands), strict=True)
    if not any(view.rolls_blind for view in views) and not any(a.rolls_unseen for a in actions):
        return given
    return BlindDice(given, site, concealed=any(view.stakes_concealed for view in views))


def scratch_log(state: State, actor: Actor, dice: Dice, prefix: str = "new") -> Log:
    """A log for results that will not be stored, whose ids are therefore only numbered."""
    numbers = count(1)
    return Log(state, actor, dice, lambda: f"{prefix}-{next(numbers)}")


def rehearse(
    state: State, actor: Actor, command: Command, exert: Callable[[float], None] = unlimited
) -> Roll[Any] | None:
    """Raise what the command would be refused for, or give its first roll, if it has one.

    A rule refuses only before its first die, so nothing later can go wrong.
    """
    log = scratch_log(state, actor, ChosenOutcomes())
    log.exert = exert
    try:
        _run(log, command, check(state, actor, command))
    except DiceNeeded as needed:
        return needed.roll
    return None


def refusal_of(state: State, actor: Actor, command: Command) -> Refused | None:
    try:
        rehearse(state, actor, command)
    except Refused as refusal:
        return refusal
    return None


def locate(state: State, actor: Actor, command: Command) -> tuple[Action, AnyView]:
    """The command's action, and the view from which it is taken, with the prompt it answers."""
    action = state.ruleset.actions.get(command.action)
    if action is None or action.is_timer:
        raise Refused(f"{state.ruleset.name} has no action “{command.action[:NAME_LIMIT]}”.")
    view: AnyView = View(state, None if action.for_table else command.character, actor)
    if not action.for_table:
        if command.character not in state.characters:
            raise Refused("Choose a character.")
        view = view.answering(_prompt_answered(action, view, command.prompt))
    if not is_for_actor(action, view) or (command.ask and not actor.gm):
        raise Forbidden("Only the GM can do that.")
    return action, view


def check(state: State, actor: Actor, command: Command) -> Checked:
    action, view = locate(state, actor, command)
    if reason := why_not(action, view):
        raise Refused(reason)
    return Checked(action, view, _inputs(action, view, command))


def _prompt_answered(action: Action, view: AnyView, prompt_id: str | None) -> Prompt | None:
    waiting = [prompt for prompt in view.due if prompt.action == action.key]
    if prompt_id is None:
        only_as_an_answer = action.owed or (action.who is Who.GM and not view.actor.gm)
        return waiting[0] if waiting and (only_as_an_answer or action.or_owed) else None
    prompt = next((prompt for prompt in waiting if prompt.id == prompt_id), None)
    if prompt is None:
        raise Refused("That has already been answered or cancelled.")
    if action.owed and prompt is not waiting[0]:
        raise Refused("An older one is waiting. Answer that first.")
    return prompt


def _inputs(action: Action, view: AnyView, command: Command) -> Record:
    fields, allowed = fields_of(action.inputs), open_fields(action.inputs, view)
    fixed = inputs_among(view.prompt.fixed) if view.prompt else {}
    for key in command.inputs:
        if key in fields and key not in allowed:
            error = Refused if key in fixed or fields[key].alone else Forbidden
            raise error(f"{fields[key].label} is not yours to set here.")
    base = dict(action.present(view, command.inputs)) if action.present else {}
    if view.alone:
        base |= {key: field.alone(view) for key, field in fields.items() if field.alone}
    # What a person fixed is checked again, since the state has moved on; what a rule fixed is not.
    if view.prompt and view.prompt.requested:
        try:
            return parse(action.inputs, {**command.inputs, **fixed}, view, base)
        except Refused as refusal:
            if (
                view.rolls_blind and refusal.field in fixed
            ):  # The reason would name the GM's choice.
                raise Refused("This can no longer be rolled. The GM can ask again.") from None
            raise
    return parse(action.inputs, command.inputs, view, base | fixed)


def _run(log: Log, command: Command, checked: Checked) -> None:
    action, view, inputs = checked
    prompt = view.prompt
    audience = prompt.audience if prompt else command.audience
    if audience is Audience.GM and not log.actor.gm:
        audience = Audience.PLAYER
    turn = Turn.begin(
        log, action.key, action.kind, view.character_id, audience=audience, prompt=prompt
    )
    if prompt and prompt.count > 1:
        turn.update_prompt(prompt, count=prompt.count - 1, due=prompt.due + prompt.every)
    elif prompt:
        turn.drop([prompt])
    if spends_activity(action, view):
        left, spent = view.character.activities, view.character.activities_spent
        turn.update_character(activities=left - 1, activities_spent=spent + 1)
    try:
        action.run(turn, inputs)
    except Refused as refusal:
        if turn.entry.throws and not isinstance(refusal, BadDice):
            raise RuntimeError(f"{action.key} refused after a roll, which is a reroll") from refusal
        raise
    if command.text:
        turn.quote(_joined(turn.entry.text, command.text), turn.entry.title)


def _ask(log: Log, command: Command, checked: Checked) -> None:
    action, view, inputs = checked
    if action.owed or action.for_table or not rehearse(log.state, log.actor, command):
        raise Refused("There is nothing for the player to roll.")
    in_secret = command.audience is Audience.GM
    audience = Audience.PLAYER if in_secret else command.audience
    turn = Turn.begin(log, "request", Kind.PLAY, view.character_id, audience=audience)
    fixed = inputs.model_dump(mode="json", include=_settled_by_the_gm(inputs))
    # The player reads the prompt and its answer, so secret words get an entry of their own.
    kept_back = {key: fixed[key] for key in prose_in(action) if in_secret and fixed[key]}
    fixed |= dict.fromkeys(kept_back, "")
    if in_secret or command.conceal:
        fixed[CONCEALED] = True
    note = fixed.get("description", "")
    turn.add_prompt(action=action.key, due=turn.now, fixed=fixed, note=note, requested=True)
    turn.tell(facts.ASKED, action=action.label)
    if not in_secret:
        turn.quote(command.text)
    elif secret := _joined(*kept_back.values(), command.text):
        aside = Turn.begin(log, "request", Kind.PLAY, view.character_id, audience=Audience.GM)
        aside.tell(facts.KEPT_BACK)
        aside.quote(secret)


def _settled_by_the_gm(inputs: Record) -> set[str]:
    defaults = defaults_of(type(inputs))
    return {
        key
        for key, field in fields_of(type(inputs)).items()
        if not (field.left_to_player and getattr(inputs, key) == defaults[key])
    }


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def prose_in(action: Action) -> list[str]:
    fields = fields_of(action.inputs).items()
    return [key for key, field in fields if isinstance(field, Text) and field.limit == PROSE_LIMIT]


def _repeat(log: Log, command: Command, first: AnyView) -> None:
    """Stops quietly, so that a later refusal never takes back dice that were rolled."""
    assert first.prompt
    for _ in range(min(first.prompt.count, MOST_REPEATS) - 1):
        drop_stale_prompts(log)
        now: AnyView = View(log.state, first.character_id, log.actor)
        # Once a disorder has come or gone, the same words could mean another choice.
        if now.disorders != first.disorders or refusal_of(log.state, log.actor, command):
            return
        _run(log, command, check(log.state, log.actor, command))


def has_lapsed(state: State, character_id: str, request: Prompt) -> bool:
    return bool(refusal_of(state, GM, Command(request.action, character_id, prompt=request.id)))


def lapse_test(
    state: State, character_id: str, exert: Callable[[float], None] = unlimited
) -> Callable[[Prompt], bool]:
    """`has_lapsed`, with one rehearsal for all the requests that differ only in their words."""
    verdicts: dict[str, bool] = {}

    def test(request: Prompt) -> bool:
        prose = prose_in(state.ruleset.actions[request.action])
        stakes = {key: bool(v) if key in prose else v for key, v in request.fixed.items()}
        is_due = request.due <= state.table.clock
        sort = repr((request.action, stakes, is_due, request.audience, request.optional))
        if sort not in verdicts:
            exert(_EFFORT_OF_A_REHEARSAL)
            verdicts[sort] = has_lapsed(state, character_id, request)
        return verdicts[sort]

    return test


def drop_stale_prompts(log: Log) -> None:
    """No prompt stays that nobody could answer."""
    characters = log.state.characters
    for character in [characters[log.only_for]] if log.only_for else characters.values():
        tested = None
        for prompt in character.prompts:
            log.exert(_EFFORT_OF_A_PROMPT)
            action = log.state.ruleset.actions[prompt.action]
            if prompt.requested:
                if tested is not log.state:
                    tested, lapsed = log.state, lapse_test(log.state, character.id, log.exert)
                if lapsed(prompt):
                    turn = _tidying(log, character.id, prompt)
                    turn.tell(facts.LAPSED, action=action.label)
            elif action.moot and action.moot(View(log.state, character.id, GM, prompt)):
                _tidying(log, character.id, prompt)


def _tidying(log: Log, character_id: str, prompt: Prompt) -> AnyTurn:
    turn = Turn.begin(log, "lapse", Kind.PLAY, character_id, audience=prompt.audience)
    turn.drop([prompt])
    return turn
