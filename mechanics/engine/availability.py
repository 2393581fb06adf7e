"""Who may do what, and when. Pages ask the same questions as the engine does."""

from collections.abc import Mapping
from typing import Any

from mechanics.actions import Action, Cost, Kind, Who
from mechanics.fields import Field
from mechanics.inputs import Record, fields_of
from mechanics.view import AnyView


def is_for_actor(action: Action, view: AnyView) -> bool:
    theirs = view.prompt is not None and (view.prompt.requested or action.player_answers)
    if action.called_aloud and view.character_id and not (view.alone or view.owes(action.key)):
        theirs = theirs or action.called_aloud(view)
    return action.who is Who.PLAYER or theirs or (view.actor.gm and action.who is Who.GM)


def spends_activity(action: Action, view: AnyView) -> bool:
    in_downtime = action.cost is Cost.ACTIVITY_IN_DOWNTIME and view.in_downtime
    return in_downtime or action.cost is Cost.ACTIVITY


def why_not(action: Action, view: AnyView) -> str | None:
    """Why the action is unavailable whatever its inputs, if it is."""
    reason = None
    if not action.for_table:
        reason = _blocked(action, view) or _cannot_pay(action, view)
        if not view.actor.gm:
            reason = reason or _not_for_a_player_now(action, view)
    return reason or (action.unless(view) if action.unless else None)


def why_futile(action: Action, view: AnyView, given: Mapping[str, Any]) -> str:
    """A warning, and never a refusal. It would give a hidden score away."""
    return (action.futile and not view.veiled and action.futile(view, given)) or ""


def downtime_conditions(record: type[Record], view: AnyView) -> dict[str, Any]:
    """What a player on their own would be held to, for the GM's pages to start from."""
    if not (view.actor.gm and view.in_downtime):
        return {}
    asked = asked_fields(record, view)
    return {key: field.alone(view) for key, field in asked.items() if field.alone}


def open_fields(record: type[Record], view: AnyView) -> Mapping[str, Field]:
    """The inputs that this actor may give."""
    fixed = view.prompt.fixed if view.prompt else ()
    return {
        key: field
        for key, field in fields_of(record).items()
        if key not in fixed
        and (view.actor.gm or not (field.gm_only or field.locked))
        and not (field.alone and view.alone)
    }


def asked_fields(record: type[Record], view: AnyView) -> Mapping[str, Field]:
    """The open inputs that are worth a place on a form."""
    return applying(open_fields(record, view), view)


def applying(fields: Mapping[str, Field], view: AnyView) -> Mapping[str, Field]:
    return {key: field for key, field in fields.items() if field.when is None or field.when(view)}


def _blocked(action: Action, view: AnyView) -> str | None:
    character, state = view.character, view.present_state
    if action.owed and view.prompt is None:
        return f"{character.name} is not being asked for that now."
    if action.crew or action.kind is Kind.EDIT:
        return None
    if character.left:
        return f"{character.name} has left play."
    blocks = state and (state.blocks_all or (state.blocks_player and not view.actor.gm))
    if state and blocks and (action.everyday or action in view.ruleset.own_actions):
        return f"{character.name} cannot do that while {state.label.lower()}. {state.meaning}"
    return None


def _cannot_pay(action: Action, view: AnyView) -> str | None:
    if not spends_activity(action, view):
        return None
    if not view.in_downtime:
        return "That is a downtime activity."
    if view.character.activities < 1:
        return f"{view.character.name} has no activities left in this downtime."
    return None


def _not_for_a_player_now(action: Action, view: AnyView) -> str | None:
    if view.prompt is None and not any(map(view.owes, action.beside)):
        for prompt in view.due:
            owed = view.ruleset.actions[prompt.action]
            if owed.urgent and not _blocked(owed, view.answering(prompt)):
                return f"Answer “{owed.label}” first."
    by_default = view.prompt is not None or spends_activity(action, view)
    if view.alone and not (by_default if action.alone is None else action.alone):
        return "That has to wait for a game session with the GM."
    return None
