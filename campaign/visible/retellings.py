"""People's own tellings of a scene, which stand in for the site's.

A retelling is an event about one of the scene's, and has its readers. It covers what those readers
had been told by then, so a later answer is still told, and
an undo of all that it tells ends it.
"""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from campaign.models import Event
from campaign.visible.passages import Told
from mechanics.actions import Kind
from mechanics.state import Audience

SCENE, LINE = "retold_scene", "retold_line"
"""The actions of the GM's title and telling of a whole scene, and of one character's line."""


class Retellings(NamedTuple):
    title: str
    standing: list[Told]
    """Those whose words are read."""
    covered: list[Told]


def subject_for(events: Sequence[Event], character_id: UUID | None) -> Event | None:
    """What a retelling of this character's line, or else of the scene, would be about."""
    played = [
        each
        for each in events
        if each.kind in list(Kind) and not (each.undone or each.struck or each.about_id)
        if character_id in (None, each.character_id)
    ]
    return min(
        played,
        key=lambda each: (each.secret, Audience(each.audience).privacy, -each.seq),
        default=None,
    )


def newest(events: Sequence[Event]) -> dict[UUID | None, Event]:
    """The retelling in force for each character in a scene, and for the whole."""
    standing = [each for each in events if not (each.undone or each.struck)]
    ids = {each.id for each in standing}
    played = [each for each in standing if each.kind in list(Kind) and not each.about_id]

    def has_a_subject(words: Event) -> bool:
        others = played if words.action == SCENE else []
        return words.about_id in ids or any(_covers(words, each) for each in others)

    return {
        each.character_id if each.action == LINE else None: each
        for each in standing
        if each.action in (SCENE, LINE) and has_a_subject(each)
    }


def retellings_in(events: Sequence[Told]) -> Retellings:
    by_id = {each.row.id: each for each in events}
    in_force = newest([each.row for each in events])
    whole = in_force.get(None)
    with_words = [each for each in in_force.values() if each.text]
    # Someone's own line is read after the GM's telling of the whole, and is never lost in it.
    with_words.sort(key=lambda each: (each.action == LINE, each.seq))
    return Retellings(
        whole.title if whole else "",
        [by_id[each.id] for each in with_words],
        [each for each in events if any(_covers(words, each.row) for words in with_words)],
    )


def _covers(retelling: Event, event: Event) -> bool:
    is_theirs = retelling.action == SCENE or event.character_id == retelling.character_id
    return is_theirs and event.seq < retelling.seq and event.audience == retelling.audience
