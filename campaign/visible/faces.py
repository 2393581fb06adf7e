"""What stands for a character or a page: its picture, or else a monogram."""

import re
from typing import NamedTuple
from uuid import UUID
from zlib import crc32

from campaign.store.loading import Snapshot
from campaign.store.snapshots import once_a_snapshot
from campaign.text.paths import path_to

HUES = 12
"""faces.css has a class for each, from `hue-0`."""


class Face(NamedTuple):
    initials: str
    hue: int
    picture_id: UUID | None = None

    @property
    def url(self) -> str:
        """The address of a small square. Empty without a picture."""
        return path_to("thumbnail", self.picture_id) if self.picture_id else ""

    @property
    def whole_url(self) -> str:
        return path_to("picture", self.picture_id) if self.picture_id else ""


def face_for(name: str, picture_id: UUID | None = None) -> Face:
    words = re.sub(r" \(.*\)$", "", name).removeprefix("The ").split()
    letters = [found[0] for word in words if (found := re.search(r"\w", word))]
    initials = "".join(letters[:1] + letters[1:][-1:]) or name[:1]
    return Face(initials.upper(), crc32(name.encode()) % HUES, picture_id)


@once_a_snapshot
def faces_of_characters(snapshot: Snapshot, *, is_gm: bool) -> dict[str, Face]:
    """No two share a hue while one is free. The hidden choose last, so they displace nobody."""
    known = [each for each in snapshot.state.characters.values() if is_gm or not each.hidden]
    faces: dict[str, Face] = {}
    free: set[int] = set()
    for character in sorted(known, key=lambda each: (each.hidden, each.npc)):
        face = face_for(character.name, snapshot.pictures[character.id])
        free = free or set(range(HUES))
        hue = min((hue for hue in free if hue >= face.hue), default=min(free))
        free.remove(hue)
        faces[character.id] = face._replace(hue=hue)
    return faces
