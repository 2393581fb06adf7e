"""The routes. Their docstrings are shown on the OpenAPI page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Header, Query, Router

from campaign.api import shapes
from campaign.api.available import available_actions
from campaign.models import Character, Event, User
from campaign.play import actions, campaigns, lines, undo
from campaign.visible import timeline
from campaign.visible.characters import see_readings
from campaign.visible.events import see
from campaign.visible.known import KnownState, known_to, known_to_each
from campaign.visible.progress_clocks import see_clocks
from campaign.visible.viewer import Viewer, viewer_of, viewers_of
from mechanics.actions import Command
from mechanics.creation import Newcomer, bonds_from
from mechanics.engine.dice import TypedDice
from mechanics.errors import Refused
from mechanics.state import Audience
from mechanics.view import AnyView

LARGEST_PAGE = 200

RetryKey = Annotated[
    str,
    Header(
        alias="Idempotency-Key", description="Any text of your own. With it, a retry acts once."
    ),
]

router = Router(exclude_unset=True)


class Request(HttpRequest):
    auth: User


@router.get("/campaigns", response=list[shapes.Campaign], url_name="campaigns")
def list_campaigns(request: Request) -> list[shapes.Campaign]:
    """The campaigns that you are in, oldest first."""
    return [_campaign(known) for known in known_to_each(viewers_of(request.auth))]


@router.post("/campaigns", response=shapes.Campaign, url_name="campaigns")
def create_campaign(
    request: Request, new: shapes.NewCampaign, once: RetryKey = ""
) -> shapes.Campaign:
    """You are its GM. It starts at minute 0, in its first game session."""
    gm = campaigns.begin(request.auth, new.name, new.ruleset, new.options, key=once)
    return _campaign(known_to(gm))


@router.get("/campaigns/{uuid:id}/clocks", response=list[shapes.Clock], url_name="clocks")
def list_clocks(request: Request, id: UUID) -> list[shapes.Clock]:
    """The progress clocks that you know of."""
    known = known_to(viewer_of(request.auth, id))
    return [shapes.Clock.model_validate(clock) for clock in see_clocks(known)]


@router.get(
    "/campaigns/{uuid:id}/characters", response=list[shapes.Character], url_name="characters"
)
def list_characters(request: Request, id: UUID) -> list[shapes.Character]:
    """The characters that you know of."""
    known = known_to(viewer_of(request.auth, id))
    return [_character(known, view) for view in known.characters]


@router.post("/campaigns/{uuid:id}/characters", response=shapes.Character, url_name="characters")
def create_character(
    request: Request, id: UUID, new: shapes.NewCharacter, once: RetryKey = ""
) -> shapes.Character:
    """A player's character is their own. The GM's waits for a player to claim it."""
    viewer = viewer_of(request.auth, id)
    newcomer = Newcomer(
        name=new.name,
        sheet=new.sheet,
        bonds=bonds_from(new.bonds),
        pronouns=new.pronouns,
        skills=new.skills,
        counters=new.counters,
    )
    [joined] = actions.create_characters(viewer, [newcomer], key=once)
    known = known_to(viewer)
    return _character(known, _view_of(known, joined.character_id))


@router.get("/characters/{uuid:id}", response=shapes.CharacterWithActions, url_name="character")
def read_character(request: Request, id: UUID) -> shapes.CharacterWithActions:
    """One character, with the actions that you can take for them now."""
    known = known_to(_viewer_of_character(request.auth, id))
    view = _view_of(known, id)
    return shapes.CharacterWithActions(
        **dict(_character(known, view)), actions=available_actions(known, view)
    )


@router.post(
    "/characters/{uuid:id}/actions/{key}", response=shapes.Outcome, url_name="character_action"
)
def act_for_character(
    request: Request,
    id: UUID,
    key: str,
    step: shapes.Step = shapes.Step(),  # noqa: B008 - makes the body optional
    once: RetryKey = "",
) -> shapes.Outcome:
    """Take any step of a scenario file, those for the whole table included."""
    viewer = _viewer_of_character(request.auth, id)
    command = replace(_command(key, str(id), step), prompt=step.prompt)
    events = _perform(viewer, [command], step, once)
    known = known_to(viewer)
    readings = see_readings(_view_of(known, id))
    return shapes.Outcome(**dict(_outcome(known, events)), readings=readings)


@router.post(
    "/campaigns/{uuid:id}/actions/{key}", response=shapes.TableOutcome, url_name="campaign_action"
)
def act_for_campaign(
    request: Request,
    id: UUID,
    key: str,
    step: shapes.PartyStep = shapes.PartyStep(),  # noqa: B008
    once: RetryKey = "",
) -> shapes.TableOutcome:
    """For the GM: `wait`, `end_session`, `start_session`, a game's own table actions, or `undo`,
    which reverses the latest action not yet undone. With `characters`, an action for several.
    """
    gm = viewer_of(request.auth, id)
    gm.require_gm()
    if key != "undo":
        events = _perform(gm, _for_the_campaign(gm, key, step), step, once)
    elif step.inputs or step.dice or step.characters or step.text:
        raise Refused("Undo takes no inputs and no dice.")
    else:
        events = undo.undo(gm, None, key=once)
    return _outcome(known_to(gm), events)


@router.post("/campaigns/{uuid:id}/lines", response=shapes.TableOutcome, url_name="line")
def send_line(
    request: Request, id: UUID, sent: shapes.Line, once: RetryKey = ""
) -> shapes.TableOutcome:
    """A check or dice, as the GM's box takes them. A player's line is for their own characters."""
    viewer = viewer_of(request.auth, id)
    events = lines.perform(viewer, sent.line, ask=sent.ask, audience=sent.audience, key=once)
    return _outcome(known_to(viewer), events)


@router.get("/campaigns/{uuid:id}/events", response=shapes.EventPage, url_name="events")
def list_events(
    request: Request,
    id: UUID,
    cursor: UUID | None = None,
    limit: Annotated[int, Query(ge=1, le=LARGEST_PAGE)] = timeline.PAGE,
) -> shapes.EventPage:
    """A page of the history that you may read."""
    page = timeline.page(viewer_of(request.auth, id), timeline.Filters(), before=cursor, size=limit)
    return shapes.EventPage.model_validate(page)


def _viewer_of_character(user: User, id: UUID) -> Viewer:
    viewer = viewer_of(
        user, get_object_or_404(Character.objects.only("campaign"), id=id).campaign_id
    )
    viewer.character(id)
    return viewer


def _view_of(known: KnownState, character_id: UUID | None) -> AnyView:
    if str(character_id) not in known.state.characters:
        raise Http404
    return known.view.of(str(character_id))


def _character(known: KnownState, view: AnyView) -> shapes.Character:
    character = view.character
    return shapes.Character(
        id=UUID(character.id),
        name=character.name,
        pronouns=known.pronouns(view),
        readings=see_readings(view),
    )


def _for_the_campaign(gm: Viewer, key: str, step: shapes.PartyStep) -> list[Command]:
    if step.characters is None:
        if step.ask or step.conceal or step.audience is not Audience.EVERYONE:
            raise Refused("“audience”, “ask” and “conceal” need “characters”.")
        return [_command(key, None, step)]
    action, ids = gm.rules.actions.get(key), list(map(str, step.characters))
    if action and (action.owed or not action.party):
        raise Refused(f"“{action.label}” is not for several characters at once.")
    if not ids or len(set(ids)) < len(ids):
        raise Refused("“characters” needs at least one id, and each only once.")
    if unknown := next((id for id in ids if id not in known_to(gm).state.characters), None):
        raise Refused(f"This campaign has no character {unknown}.")
    return [_command(key, id, step) for id in ids]


def _command(key: str, character: str | None, step: shapes.Step | shapes.PartyStep) -> Command:
    return Command(
        key,
        character,
        step.inputs,
        audience=step.audience,
        ask=step.ask,
        conceal=step.conceal,
        text=step.text,
    )


def _perform(
    viewer: Viewer, commands: list[Command], step: shapes.TableStep, once: str
) -> list[Event]:
    dice = None if step.dice is None else TypedDice(step.dice)
    return actions.perform(viewer, commands, dice=dice, key=once)


def _outcome(known: KnownState, events: Sequence[Event]) -> shapes.TableOutcome:
    viewer, first, readable = known.viewer, events[0], known.readable(events)
    graded = not viewer.veiled or (first.rolls and all(roll["open"] for roll in first.rolls))
    return shapes.TableOutcome(
        result=first.result if graded and first in readable else None,
        events=[shapes.Event.model_validate(see(viewer, event)) for event in readable],
    )


def _campaign(known: KnownState) -> shapes.Campaign:
    seen, options = known.viewer.campaign, known.view.known_options
    return shapes.Campaign(id=seen.id, name=seen.name, ruleset=seen.ruleset, options=options)
