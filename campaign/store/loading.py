"""Reading rows as the engine's state, in the same few queries for any number of campaigns."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaign import games
from campaign.models.campaigns import Campaign
from campaign.models.characters import Bond, Character, Disorder, Prompt
from campaign.store.pointers import COLUMNS, Pointer, pointers_in
from campaign.store.private_notes import PrivateNotes, read_private_notes
from mechanics import state as rules
from mechanics.engine import flat_state
from mechanics.engine.flat_state import FlatState, PartKind
from mechanics.inputs import Record

ROWS: Mapping[PartKind, type[Character | Bond | Disorder | Prompt]] = {
    "character": Character,
    "bond": Bond,
    "disorder": Disorder,
    "prompt": Prompt,
}
_SHAPES: Mapping[PartKind, type[Record]] = {
    "table": rules.Table,
    "character": rules.Character,
    "bond": rules.Bond,
    "disorder": rules.Disorder,
    "prompt": rules.Prompt,
}
FIELDS: Mapping[PartKind, Sequence[str]] = {
    kind: [name for name in shape.model_fields if name not in flat_state.NOT_VALUES]
    for kind, shape in _SHAPES.items()
}


class PlayedBy(NamedTuple):
    """Who plays a character, which is no concern of the rules."""

    user_id: int | None = None
    username: str | None = None
    claimable: bool = False


_BY_NOBODY = PlayedBy()


@dataclass(frozen=True)
class Snapshot:
    state: rules.State
    players: Mapping[str, PlayedBy]
    pronouns: Mapping[str, str]
    pictures: Mapping[str, UUID | None]
    pointers: Mapping[str, Pointer]
    """Whom each bond points at, by bond."""
    private_notes: PrivateNotes
    worked_out: dict[Hashable, Any] = field(default_factory=dict, init=False, compare=False)
    """What pages have made of it, which is forgotten along with it."""

    def played_by(self, character_id: object) -> PlayedBy:
        return self.players.get(str(character_id), _BY_NOBODY)

    def note_audience(self, part: rules.Bond | rules.Disorder) -> rules.Audience:
        return self.private_notes.get((part.id, part.note), rules.Audience.EVERYONE)


def load(campaign: Campaign) -> Snapshot:
    return load_all([campaign])[campaign.id]


def load_all(campaigns: Sequence[Campaign]) -> dict[UUID, Snapshot]:
    found, players, pronouns, pictures, pointers = read_flat_states(campaigns)
    states = {
        each.id: flat_state.restore(
            games.rules_of(each), found[each.id], each.ruled_out, each.start_date, each.calendar
        )
        for each in campaigns
    }
    notes = read_private_notes(states)
    return {
        id: Snapshot(state, players, pronouns, pictures, pointers[id], notes[id])
        for id, state in states.items()
    }


class Stored(NamedTuple):
    """What the rows hold, not yet validated."""

    states: dict[UUID, FlatState]
    players: dict[str, PlayedBy]
    pronouns: dict[str, str]
    pictures: dict[str, UUID | None]
    pointers: dict[UUID, dict[str, Pointer]]


def read_flat_states(campaigns: Sequence[Campaign]) -> Stored:
    found: dict[UUID, FlatState] = {
        each.id: {flat_state.CAMPAIGN: {name: getattr(each, name) for name in FIELDS["table"]}}
        | flat_state.table_parts(vars(each))
        for each in campaigns
    }
    players: dict[str, PlayedBy] = {}
    pronouns: dict[str, str] = {}
    pictures: dict[str, UUID | None] = {}
    owners: dict[UUID, tuple[UUID, str]] = {}
    party = _characters(list(found))
    for campaign_id, uuid, said, picture, user_id, username, claimable, *values in party:
        id = str(uuid)
        owners[uuid] = campaign_id, id
        found[campaign_id]["character", id] = dict(zip(FIELDS["character"], values, strict=True))
        players[id] = PlayedBy(user_id, username, claimable)
        pronouns[id] = said
        pictures[id] = picture
    pointing: dict[UUID, list[Sequence[Any]]] = {id: [] for id in found}
    for kind in flat_state.PARTS:
        names = FIELDS[kind]
        for uuid, owner_uuid, *values in _parts(kind, list(found)):
            if owner_uuid not in owners:  # A character can be added between two of these queries.
                continue
            id, (campaign_id, owner) = str(uuid), owners[owner_uuid]
            found[campaign_id][kind, id] = dict(zip(names, values, strict=False), character=owner)
            if kind == "bond":
                pointing[campaign_id].append((id, *values[len(names) :]))
    pointers = {id: pointers_in(rows) for id, rows in pointing.items()}
    return Stored(found, players, pronouns, pictures, pointers)


def _characters(campaigns: Sequence[UUID]) -> QuerySet[Character, Any]:
    characters = Character.objects.filter(campaign__in=campaigns, undone=False).order_by("order")
    extras = ("pronouns", "picture", "player", "player__username", "claimable")
    return characters.values_list("campaign", "id", *extras, *FIELDS["character"])


def _parts(kind: PartKind, campaigns: Sequence[UUID]) -> QuerySet[Any, Any]:
    standing = {} if kind == "prompt" else {"undone": False}
    rows = ROWS[kind].objects.filter(campaign__in=campaigns, **standing)
    return rows.values_list("id", "character", *FIELDS[kind], *(COLUMNS if kind == "bond" else ()))
