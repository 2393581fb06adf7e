"""What a viewer can do, and what is waiting for them, ready to draw as buttons."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from campaign.text.paths import path_to
from campaign.text.wiki_links import as_labels
from campaign.visible.action_links import ActionLinks
from campaign.visible.bonds import face_turned_to, warning_about
from campaign.visible.faces import Face
from campaign.visible.known import KnownState
from campaign.visible.waiting.characters import answerable, falls_to_the_gm, label_of
from mechanics.actions import Action, Cost, Kind, Shortcut
from mechanics.engine.availability import (
    asked_fields,
    downtime_conditions,
    is_for_actor,
    spends_activity,
    why_not,
)
from mechanics.errors import Refused
from mechanics.fields import Choice, Field, Flag, Number, Several, Text
from mechanics.inputs import defaults_of
from mechanics.skills import SKILL_ROLL
from mechanics.state import Prompt
from mechanics.view import AnyView

MOST_REQUESTS = 4
"""The most requests shown for one character, on any page but their own list."""
_MOST_BUTTONS = 9


class Backlog(NamedTuple):
    """A character's older requests."""

    size: int
    url: str


class Button(NamedTuple):
    label: str
    help: str
    inputs: str
    """The inputs as JSON, which the button posts."""
    face: Face | None = None
    """The face of the person whose bond it turns to."""


class Offer(NamedTuple):
    key: str
    label: str
    summary: str
    links: ActionLinks
    character_id: str | None
    character_name: str
    reason: str | None
    """Why it is unavailable."""
    warning: str = ""
    buttons: tuple[Button, ...] = ()
    has_more: bool = True
    """Its form offers something that the buttons do not."""
    rolls: bool = False
    types_dice: bool = False
    note: str = ""
    times: int = 1
    """How often it is owed."""
    urgent: bool = False
    optional: bool = False
    prompt_id: str = ""
    cancel_url: str = ""
    declines: bool = False
    for_the_gm: bool = False
    quick: bool = False
    backlog: Backlog | None = None


class SeenAction(NamedTuple):
    label: str
    summary: str
    section: str
    kind: str
    rolls: bool
    owed: bool


def see_action(action: Action) -> SeenAction:
    return SeenAction(*(getattr(action, name) for name in SeenAction._fields))


def cancel_url(known: KnownState, character_id: str) -> str:
    return ActionLinks(known.viewer.campaign.id, "cancel_prompt", character_id).quick


def foremost(known: KnownState, view: AnyView) -> list[tuple[Prompt, Backlog | None]]:
    """The answerable prompts, with only the newest few requests. The last leads to the rest."""
    prompts = answerable(view)
    requests = [each for each in prompts if each.requested]
    if not (older := {each.id for each in requests[:-MOST_REQUESTS]}):
        return [(each, None) for each in prompts]
    backlog = Backlog(len(older), path_to("waiting", known.viewer.campaign.id, view.character.id))
    return [(p, backlog if p is requests[-1] else None) for p in prompts if p.id not in older]


def waiting(known: KnownState, view: AnyView) -> list[Offer]:
    if not _may_answer(known, view):
        return []
    offers = [_answer(known, view, *each) for each in foremost(known, view)]
    return sorted(offers, key=lambda offer: not offer.urgent)


def answers_to(known: KnownState, view: AnyView, prompts: Sequence[Prompt]) -> list[Offer]:
    """Offers for the prompts that are `answerable`, however many."""
    offers = [_answer(known, view, each) for each in prompts] if _may_answer(known, view) else []
    return sorted(offers, key=lambda offer: not offer.urgent)


def ways_to_answer(known: KnownState, view: AnyView) -> list[Offer]:
    """What is waiting, and then whatever is another way out of it."""
    others = [
        _offer(known, action, view, with_buttons=True)
        for action in _startable(known, view, Kind.PLAY)
        if any(map(view.owes, action.beside))
    ]
    return [*waiting(known, view), *others]


def second_try(known: KnownState, view: AnyView) -> Offer | None:
    """A button that pushes the skill roll that has just failed."""
    inputs = _may_answer(known, view) and view.ruleset.skills.second_try(view)
    if not inputs or (offer := _offer(known, view.ruleset.actions[SKILL_ROLL], view)).reason:
        return None
    button = Button(
        f"Push {inputs['skill']}", "The GM says what failing again costs.", json.dumps(inputs)
    )
    return offer._replace(buttons=(button,))


def pushes(view: AnyView, prompt: Prompt) -> tuple[Button, ...]:
    """The ways to make a requested roll, other than plainly, that are the player's to choose."""
    fields = asked_fields(view.ruleset.actions[prompt.action].inputs, view.answering(prompt))
    return tuple(Button(s.label, s.help, json.dumps(s.inputs)) for s in _left_to_the_player(fields))


def waiting_for_the_gm(known: KnownState, view: AnyView) -> list[Offer]:
    """The prompts that no player will answer."""
    wanted = {prompt.id for prompt in view.due if falls_to_the_gm(known, view, prompt)}
    return [offer for offer in waiting(known, view) if offer.prompt_id in wanted] if wanted else []


def activities(known: KnownState, view: AnyView) -> list[Offer]:
    """What the character can spend an activity on, or do on their own, between game sessions."""
    return [
        _offer(known, action, view, with_buttons=True)
        for action in _startable(known, view, Kind.PLAY)
        if spends_activity(action, view) or (action.alone and not action.beside)
    ]


def startable(known: KnownState, view: AnyView, kind: Kind) -> list[Offer]:
    """The actions that a character can start, or the table if the view has none."""
    return [_offer(known, action, view) for action in _startable(known, view, kind)]


def available(known: KnownState, view: AnyView, kind: Kind) -> list[Action]:
    """Those of `startable` that nothing stands in the way of."""
    return [action for action in _startable(known, view, kind) if not why_not(action, view)]


def open_to(known: KnownState, view: AnyView) -> list[Offer]:
    """All that the viewer can answer or start in play for the character, with its buttons."""
    started = _startable(known, view, Kind.PLAY)
    return [
        *answers_to(known, view, answerable(view)),
        *(_offer(known, action, view, with_buttons=True) for action in started),
        *filter(None, [second_try(known, view)]),
    ]


def locate(known: KnownState, offer: Offer) -> tuple[Action, AnyView]:
    """Its action, and the view that says which inputs it takes."""
    view = known.view
    if offer.character_id:
        view = view.of(offer.character_id)
        view = view.answering(next((p for p in view.due if p.id == offer.prompt_id), None))
    return known.state.ruleset.actions[offer.key], view


def party_actions(known: KnownState) -> list[Action]:
    """Those that the GM can apply to at least one character now."""
    views = known.characters
    return [
        action
        for action in known.state.ruleset.actions.values()
        if action.party and not action.owed and any(_can(action, view) for view in views)
    ]


def eligible(known: KnownState, action: Action) -> list[AnyView]:
    return [view for view in known.characters if _can(action, view)]


def require_eligible(known: KnownState, action: Action) -> list[AnyView]:
    if not (views := eligible(known, action)):
        raise Refused("Nobody in the campaign can do that now.")
    return views


def everyone(views: Sequence[AnyView]) -> list[AnyView]:
    return [view for view in views if not (view.character.npc or view.character.away)]


def _can(action: Action, view: AnyView) -> bool:
    return not why_not(action, view) and (action.relevant is None or action.relevant(view))


def _startable(known: KnownState, view: AnyView, kind: Kind) -> Iterator[Action]:
    for_table = view.character_id is None
    if not known.viewer.campaign.archived and (for_table or known.controls(view)):
        for action in view.ruleset.actions.values():
            if (
                action.kind is kind
                and action.for_table == for_table
                and not action.owed
                and is_for_actor(action, view)
                and (action.relevant is None or action.relevant(view))
                and (view.in_downtime or action.cost is not Cost.ACTIVITY)
            ):
                yield action


def _may_answer(known: KnownState, view: AnyView) -> bool:
    return known.controls(view) and not known.viewer.campaign.archived


def _answer(
    known: KnownState, view: AnyView, prompt: Prompt, backlog: Backlog | None = None
) -> Offer:
    action, view = view.ruleset.actions[prompt.action], view.answering(prompt)
    may_cancel = view.actor.gm or prompt.optional
    return _offer(
        known,
        action,
        view,
        with_buttons=True,
        note=as_labels(prompt.note),
        times=1 if prompt.requested else sum(p.count for p in view.due if p.action == action.key),
        urgent=action.urgent or prompt.requested,
        optional=prompt.optional,
        prompt_id=prompt.id,
        declines=not view.actor.gm,
        for_the_gm=not (prompt.requested or action.player_answers),
        cancel_url=cancel_url(known, view.character.id) if may_cancel else "",
        backlog=backlog,
    )


def _offer(
    known: KnownState, action: Action, view: AnyView, *, with_buttons: bool = False, **more: Any
) -> Offer:
    reason = why_not(action, view) if is_for_actor(action, view) else "This one is for the GM."
    if with_buttons and not reason:
        fields = asked_fields(action.inputs, view)
        shortcuts = _shortcuts(action, view, fields)
        piled_up = view.prompt is not None and view.prompt.count > 1
        warning = warning_about(known, action, view, {})
        more |= {
            "warning": warning,
            "buttons": tuple(
                _button(known, action, view, each, warned=bool(warning)) for each in shortcuts
            ),
            "has_more": piled_up or not _cover(shortcuts, action, view, fields),
            "rolls": action.rolls,
            "types_dice": action.rolls and view.may_type_dice,
        }
    prompt_id = view.prompt and view.prompt.id
    return Offer(
        key=action.key,
        label=label_of(view, view.prompt) if view.prompt else action.label,
        summary=action.summary,
        links=ActionLinks(known.viewer.campaign.id, action.key, view.character_id, prompt_id),
        character_id=view.character_id,
        character_name=view.character.name if view.character_id else "",
        reason=reason,
        quick=action.quick,
        **more,
    )


def _button(
    known: KnownState, action: Action, view: AnyView, shortcut: Shortcut, *, warned: bool
) -> Button:
    inputs = {**downtime_conditions(action.inputs, view), **shortcut.inputs}
    warning = "" if warned else warning_about(known, action, view, inputs)
    face = face_turned_to(known, action, view, inputs)
    return Button(shortcut.label, warning or shortcut.help, json.dumps(inputs), face)


def _shortcuts(action: Action, view: AnyView, fields: Mapping[str, Field]) -> Sequence[Shortcut]:
    """One-tap answers, if there is at most one thing to decide."""
    if view.actor.gm and view.table.played_on and action.rolls:
        return ()
    if action.shortcuts and not (view.prompt and view.prompt.requested):
        return action.shortcuts(view)
    defaults = defaults_of(action.inputs)
    required = [key for key in fields if key not in defaults]
    if len(required) > 1 or any(isinstance(f, Text) and f.needed for f in fields.values()):
        return ()
    if not required:
        offered = view.prompt and view.prompt.optional
        plain = Shortcut("Accept" if offered else "Roll" if action.rolls else "Go ahead", {})
        return [plain, *_left_to_the_player(fields)]
    [key] = required
    shortcuts = [
        Shortcut(label, {key: value}, help) for value, label, help in _values(fields[key], view)
    ]
    return shortcuts if len(shortcuts) <= _MOST_BUTTONS else ()


def _left_to_the_player(fields: Mapping[str, Field]) -> list[Shortcut]:
    flags = {k: f for k, f in fields.items() if isinstance(f, Flag) and f.left_to_player}
    return [Shortcut(flag.yes, {key: True}) for key, flag in flags.items()]


def _cover(
    shortcuts: Sequence[Shortcut], action: Action, view: AnyView, fields: Mapping[str, Field]
) -> bool:
    """Whether some button gives each value that the form would offer."""
    defaults = defaults_of(action.inputs)

    def covered(key: str, field: Field) -> bool:
        given = [each.inputs.get(key, defaults.get(key)) for each in shortcuts]
        values = [value for value, _, _ in _values(field, view)]
        return all(value in given for value in values) if values else type(field) is Choice

    return bool(shortcuts) and all(covered(key, field) for key, field in fields.items())


def _values(field: Field, view: AnyView) -> list[tuple[Any, str, str]]:
    if isinstance(field, Flag):
        return [(True, field.yes, ""), (False, field.no, "")]
    if isinstance(field, Choice) and not isinstance(field, Several):
        return [(item.value, item.label, item.help) for item in field.offered(view)]
    if isinstance(field, Number) and not field.halves and field.high - field.low < _MOST_BUTTONS:
        return [(n, f"{field.label}: {n}", "") for n in range(int(field.low), int(field.high) + 1)]
    return []
