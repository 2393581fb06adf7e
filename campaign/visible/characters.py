"""Characters as one viewer sees them."""

from typing import Any, NamedTuple

from campaign.text.paths import path_to
from campaign.visible.events import AUDIENCES
from campaign.visible.faces import Face
from campaign.visible.known import KnownState, figures
from mechanics.drawing import Figure, Nearness
from mechanics.formats.readings import readings
from mechanics.game import CharacterState
from mechanics.state import Audience, Bond, Disorder, Prompt
from mechanics.view import AnyView


class SeenBond(NamedTuple):
    id: str
    name: str
    note: str
    role: str
    strength: int | None
    maximum: int | None
    band: str
    note_readers: str = ""


class SeenDisorder(NamedTuple):
    id: str
    name: str
    tag: str
    effect: str
    note: str
    standing: str
    since: str
    note_readers: str
    """Empty if everyone reads the note."""


class SeenCharacter(NamedTuple):
    id: str
    url: str
    name: str
    pronouns: str
    face: Face
    player: str
    mine: bool
    controlled: bool
    claimable: bool
    npc: bool
    hidden: bool
    away: bool
    left: str
    epitaph: str
    state: CharacterState | None
    figures: tuple[Figure, ...]
    bonds: tuple[SeenBond, ...]
    disorders: tuple[SeenDisorder, ...]
    activities: int | None
    """None where there is nothing to count."""
    owes: tuple[str, ...]
    awaited: tuple[str, ...]
    """The same, in sentences."""
    nearness: Nearness | None
    reminders: tuple[str, ...]

    @property
    def needs_a_successor(self) -> bool:
        return self.mine and bool(self.left or (self.state and self.state.blocks_all))


def see_character(known: KnownState, view: AnyView) -> SeenCharacter:
    character, rules, played_by = view.character, view.ruleset, known.played_by(view)
    in_play = not character.left
    counts = rules.has_activities and in_play and (view.in_downtime or character.activities > 0)
    for_the_gm = view.actor.gm and in_play
    return SeenCharacter(
        id=character.id,
        url=path_to("character", known.viewer.campaign.id, character.id),
        name=character.name,
        pronouns=known.pronouns(view),
        face=known.viewer.portrayal.face_of(character.id, character.name),
        player=played_by.username or "",
        mine=known.plays(view),
        controlled=known.controls(view),
        claimable=played_by.claimable and in_play,
        npc=character.npc,
        hidden=character.hidden,
        away=character.away,
        left=_how_they_left(view),
        epitaph=character.epitaph,
        state=view.present_state,
        figures=figures(view),
        bonds=tuple(_bond(known, view, bond) for bond in view.bonds),
        disorders=tuple(_disorder(known, view, disorder) for disorder in view.disorders),
        activities=character.activities if counts else None,
        owes=tuple(dict.fromkeys(rules.actions[prompt.action].label for prompt in view.due)),
        awaited=tuple(dict.fromkeys(_awaited(view, prompt) for prompt in view.due)),
        nearness=rules.nearness(view) if for_the_gm else None,
        reminders=tuple(rules.reminders(view)) if for_the_gm and not character.away else (),
    )


def see_readings(view: AnyView) -> dict[str, Any]:
    """The readings of a view from a `KnownState`, which has already dropped secret prompts."""
    return readings(view)


def _how_they_left(view: AnyView) -> str:
    left, state = view.character.left, view.present_state
    return state.label if left and state else (left or "").capitalize()


def _awaited(view: AnyView, prompt: Prompt) -> str:
    action, name = view.ruleset.actions[prompt.action], view.character.name
    if prompt.optional:
        return f"{name} has an offer to answer ({action.label})."
    if prompt.requested:
        return f"The GM has asked {name} for a roll ({action.label})."
    who = name if action.player_answers else "The GM"
    if action.or_owed:
        return f"{who} has something to answer ({action.label})."
    return f"{who} has yet to {action.label[0].lower()}{action.label[1:]}."


def _note_readers(known: KnownState, part: Bond | Disorder) -> str:
    audience = known.snapshot.note_audience(part)
    return "" if audience is Audience.EVERYONE else AUDIENCES[audience]


def _bond(known: KnownState, view: AnyView, bond: Bond) -> SeenBond:
    rules, readers = view.ruleset.bonds, _note_readers(known, bond)
    seen = SeenBond(bond.id, bond.name, bond.note, bond.role, None, None, "", readers)
    if rules is None or bond.strength is None:
        return seen
    maximum, band = rules.maximum(view.sheet), rules.band(bond.strength)
    return seen._replace(strength=bond.strength, maximum=maximum, band=band)


def _disorder(known: KnownState, view: AnyView, disorder: Disorder) -> SeenDisorder:
    kind = view.disorder_kind(disorder.key)
    return SeenDisorder(
        id=disorder.id,
        name=disorder.name,
        tag=kind.tag if kind else "",
        effect=kind.effect if kind else "",
        note=disorder.note,
        standing=view.ruleset.disorder_note(view, disorder),
        since=view.state.moment(disorder.gained_at),
        note_readers=_note_readers(known, disorder),
    )
