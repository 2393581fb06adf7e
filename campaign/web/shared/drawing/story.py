"""Drawing scenes, with each run of bookkeeping between them folded into one line."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import groupby

from campaign.models import Event
from campaign.visible.events import SeenEvent
from campaign.visible.scenes import Scene
from campaign.web.shared.drawing import fragments
from mechanics.wording import counted, listed

_MOST_LISTED = 30
_WORDS = (Event.Kind.WRITING, Event.Kind.COMMENT)
_SORTS: dict[str, tuple[str, str]] = {
    Event.Kind.PLAY: ("skill roll or count", "skill rolls or counts"),
    Event.Kind.EDIT: ("change by hand", "changes by hand"),
    Event.Kind.TIME: ("step in time", "steps in time"),
    Event.Kind.PEOPLE: ("coming or going", "comings and goings"),
    Event.Kind.UNDO: ("undo", "undos"),
}
_TAKEN_BACK = ("action taken back", "actions taken back")


def drawn_story(scenes: Sequence[Scene], played: Container[str], *, fold: bool) -> str:
    """`played` has the ids of the reader's own characters."""
    parts = []
    for folded, run in groupby(scenes, lambda scene: fold and scene.is_bookkeeping):
        alike = list(run)
        parts += [_bookkeeping(alike)] if folded else [drawn_scene(s, played) for s in alike]
    return "".join(parts)


def drawn_scene(scene: Scene, played: Container[str], *, with_dice: bool = False) -> str:
    if len(scene.events) == 1 and (scene.opening.kind in _WORDS or scene.is_a_free_roll):
        return fragments.drawn("shared/_event.html", event=scene.opening, mine=False)
    inviting = (e for e in scene.told if e.invites_a_line and str(e.character_id) in played)
    written = {account.event.about_id for account in scene.accounts}
    invitation = None if scene.void else next((e for e in inviting if e.id not in written), None)
    return fragments.drawn(
        "shared/_scene.html", scene=scene, invitation=invitation, with_dice=with_dice
    )


def _bookkeeping(scenes: Sequence[Scene]) -> str:
    events = [event for scene in scenes for event in reversed(scene.events)]
    return fragments.drawn(
        "shared/_bookkeeping.html",
        summary=_summary(scenes, events),
        events=tuple(events[:_MOST_LISTED]),
        more=max(0, len(events) - _MOST_LISTED),
    )


def _summary(scenes: Sequence[Scene], events: Sequence[SeenEvent]) -> str:
    if len(events) == 1 and not scenes[0].void:
        return events[0].summary
    sorts = Counter(
        _TAKEN_BACK if scene.void else _SORTS.get(scene.opening.kind, _TAKEN_BACK)
        for scene in scenes
    )
    return listed(counted(count, *words) for words, count in sorts.items())
