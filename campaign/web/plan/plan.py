"""The GM's prepared scenes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from campaign.models import Adventure, PlannedScene
from campaign.text.paths import path_to
from campaign.visible.clues import SeenClue, clues_of
from campaign.visible.known import KnownState
from campaign.visible.planned_scenes import SeenPlannedScene, adventures, planned_scenes, see_scene
from campaign.web.shared.drawing import offers
from mechanics.actions import Action, Command, Cost, Kind
from mechanics.fields import Choice, Field
from mechanics.inputs import defaults_of, fields_of
from mechanics.state import State
from mechanics.view import AnyView
from mechanics.wording import listed


@dataclass(frozen=True)
class Plan:
    adventures: list[Adventure]
    adventure: Adventure | None
    """The one that is shown."""
    scenes: list[SeenPlannedScene]
    for_later: list[SeenPlannedScene]
    played: list[SeenPlannedScene]
    clues: list[SeenClue]
    additions: list[tuple[str, str]]
    """A label and a link for each action that a scene can be made of."""


def plan(known: KnownState, adventure: Adventure | None) -> Plan:
    gm = known.viewer
    scenes = list(planned_scenes(gm).filter(adventure=adventure).select_related("handout"))
    clues = clues_of(gm, adventure.id) if adventure else []
    additions = [
        (action.label, path_to("plan_scene", gm.campaign.id, action.key))
        for action in known.state.ruleset.own_actions
        if plannable(action) and offers.eligible(known, action)
    ]
    unplayed = [scene for scene in scenes if not scene.fired]
    return Plan(
        list(adventures(gm).defer("notes")),
        adventure,
        [in_detail(known, scene, clues) for scene in unplayed if not scene.later],
        [in_detail(known, scene, clues) for scene in unplayed if scene.later],
        [in_detail(known, scene, clues) for scene in scenes if scene.fired],
        clues,
        additions,
    )


def plannable(action: Action) -> bool:
    free_play = action.kind is Kind.PLAY and action.cost is Cost.NOTHING
    return free_play and action.party and not (action.owed or action.at_session_end)


def in_detail(
    known: KnownState, scene: PlannedScene, clues: Sequence[SeenClue]
) -> SeenPlannedScene:
    campaign_id, handout = known.viewer.campaign.id, scene.handout
    handed_out = f"Handout: {handout.name}" if handout else ""
    seen = see_scene(known, scene, clues)
    to_learn = f"{len(seen.clues)} clue{pluralize(seen.clues)}" if seen.clues else ""
    words = (scene.text and "Text to read aloud", scene.notes and "Notes", to_learn, handed_out)
    commands = scene.commands(known.state)
    what = _action_in_words(known, commands) if commands else []
    if scene.action in known.state.ruleset.actions:
        form_url = path_to("plan_scene", campaign_id, scene.action)
    else:
        form_url = path_to("plan_words", campaign_id)
    return seen._replace(
        what=" · ".join(filter(None, (*what, *words))),
        problem="" if scene.fired else " ".join(_problems(known.state, scene, commands)),
        url=f"{form_url}?scene={scene.id}",
    )


def _problems(state: State, scene: PlannedScene, commands: Sequence[Command]) -> Iterator[str]:
    if commands:
        if refusal := scene.refusal(state):
            yield f"It cannot be played as it stands. {refusal.reason}"
        if len(commands) < len(scene.targets):
            yield from (f"Left out: {reason}" for reason in scene.barred(state).values())
    elif scene.action:
        yield scene.why_nobody(state)
    if scene.handout and scene.handout.deleted:
        yield "Its handout has been deleted, and will not be shown."


def _action_in_words(known: KnownState, commands: Sequence[Command]) -> list[str]:
    state, first = known.state, commands[0]
    action = state.ruleset.actions[first.action]
    defaults, view = defaults_of(action.inputs), known.view.of(first.character or "")
    repeated = f"{action.label}: "
    inputs = [
        f"{field.label}: {_described(field, first.inputs[key], view)}".removeprefix(repeated)
        for key, field in fields_of(action.inputs).items()
        if not field.each and first.inputs.get(key, defaults.get(key)) != defaults.get(key)
    ]
    names = listed(state.characters[each.character or ""].name for each in commands)
    return [f"{action.label} for {names}", *inputs]


def _described(field: Field, value: object, view: AnyView) -> str:
    """An entry of a catalogue comes with its place there, such as a threat's aspect and level."""
    for item in field.offered(view) if isinstance(field, Choice) else ():
        if item.value == value and item.group:
            return f"{item.label} ({', '.join(filter(None, (item.group, item.help)))})"
    return field.display(value, view)
