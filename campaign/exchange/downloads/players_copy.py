"""A player's export: what their pages show them, and so too little to import."""

from collections.abc import Iterator
from typing import Any

from campaign.exchange.campaign_file import schema, streams
from campaign.exchange.downloads import timelines
from campaign.models import Page
from campaign.text.wiki_links import as_labels
from campaign.visible import pages
from campaign.visible.campaigns import see_campaign
from campaign.visible.characters import see_character, see_readings
from campaign.visible.events import SeenEvent
from campaign.visible.gear import gear_of
from campaign.visible.known import KnownState, known_to
from campaign.visible.links import text_as_read
from campaign.visible.progress_clocks import see_clocks
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing import agenda
from mechanics.view import AnyView

_OF_THE_CAMPAIGN = ("name", "pitch", "ruleset", "game", "session", "in_downtime", "game_time")
_OF_A_CHARACTER = ("name", "pronouns", "player", "npc", "away", "left", "epitaph", "owes")
_OF_A_BOND = ("name", "note", "role", "strength")
_OF_A_DISORDER = ("name", "tag", "effect", "note", "standing", "since")
_OF_A_CLOCK = ("name", "filled", "segments", "pace")
_OF_A_PAGE = ("name", "other_names", "kind")
_OF_A_ROLL = ("label", "dice", "modifiers", "total", "target", "outcome")
_OF_AN_EVENT = (
    *("kind", "mark", "character_name", "author_name", "happened_at", "game_time", "session"),
    *("in_downtime", "audience", "sentences", "title", "text"),
)


def export_players_copy(viewer: Viewer) -> Iterator[str]:
    known = known_to(viewer)
    words = {
        str(row.id): {"biography": as_labels(row.biography), "gear": gear_of(viewer, row)}
        for row in viewer.characters().only("player", "biography", "gear")
    }
    head = {
        "frayed": schema.PLAYERS_COPY,
        "format": schema.FORMAT,
        "campaign": _picked(see_campaign(viewer), _OF_THE_CAMPAIGN),
        "characters": [
            _character(known, view) | words.get(view.character.id, {}) for view in known.characters
        ],
        "clocks": [_picked(clock, _OF_A_CLOCK) for clock in see_clocks(known)],
        "reminders": [{"text": each.label, "due": each.when} for each in agenda.reminders(known)],
        "safety_notes": list(viewer.campaign.safety_notes.values("kind", "text")),
    }
    events = (list(map(_event, batch)) for batch in timelines.in_batches(viewer))
    rows = pages.by_name(pages.pages(viewer))
    return streams.write(head, events, pages=([_page(viewer, row)] for row in rows.iterator(20)))


def _page(viewer: Viewer, row: Page) -> dict[str, Any]:
    seen = pages.see(viewer, row)
    return _picked(seen, _OF_A_PAGE) | {
        "text": text_as_read(viewer, row),
        "visions": _visions(seen),
    }


def _visions(seen: SeenEvent | pages.SeenPage) -> list[dict[str, Any]]:
    return [_picked(each, ("character_name", "text")) for each in seen.visions]


def _character(known: KnownState, view: AnyView) -> dict[str, Any]:
    seen = see_character(known, view)
    return _picked(seen, _OF_A_CHARACTER) | {
        "readings": see_readings(view),
        "bonds": [_picked(bond, _OF_A_BOND) for bond in seen.bonds],
        "disorders": [_picked(disorder, _OF_A_DISORDER) for disorder in seen.disorders],
    }


def _event(seen: SeenEvent) -> dict[str, Any]:
    return _picked(seen, _OF_AN_EVENT) | {
        "rolls": [_picked(roll, _OF_A_ROLL) for roll in seen.rolls],
        "visions": _visions(seen),
        "notes": timelines.notes_on(seen),
        "comments": [_event(comment) for comment in timelines.comments_on(seen)],
    }


def _picked(seen: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(seen, name) for name in names}
