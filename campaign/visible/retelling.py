"""The scenes of live pages, which are told again only if something in them has changed.

A reload after one action has one new scene, and up to fifty that it had before.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from operator import attrgetter
from uuid import UUID

from django.db.models import ForeignKey, JSONField

from campaign.models import Event
from campaign.store.memory import Memory, remembered
from campaign.visible.events import UNREAD_COLUMNS, related_to, subject_of
from campaign.visible.scenes import Scene, see_scenes
from campaign.visible.viewer import Viewer

_told: Memory[Scene] = Memory(2048)
_version = attrgetter(
    "id.int",
    "author_id",
    *(
        field.name
        for field in Event._meta.concrete_fields
        # An event's facts and dice never change, nor what it is of or about.
        if not isinstance(field, JSONField | ForeignKey)
        and field.name not in ("id", *UNREAD_COLUMNS)
    ),
)


def retold(viewer: Viewer, groups: Sequence[Sequence[Event]]) -> list[Scene]:
    """As `see_scenes`."""
    related = related_to([viewer], [event for group in groups for event in group])
    by_id = {each.id: each for each in related}
    replies: dict[UUID | None, list[Event]] = defaultdict(list)
    for each in related:
        replies[each.about_id].append(each)
    voice = _token_for(viewer.voice)

    def scene(group: Sequence[Event]) -> Scene:
        around = [reply for each in group if each.has_replies for reply in replies[each.id]]
        around += [by_id[id] for id in map(subject_of, group) if id in by_id]
        key = (voice, len(group), *map(_version, group), *map(_version, around))
        if told := _told.recall(key):
            return told
        [told] = see_scenes(viewer, [group], sorted(around, key=attrgetter("seq")))
        return _told.keep(key, told)

    return list(map(scene, groups))


@remembered(512)
def _token_for(voice: Hashable) -> object:
    """It is quicker to compare than the voice is."""
    return object()
