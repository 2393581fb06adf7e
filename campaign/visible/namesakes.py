"""Telling apart things that have one name, on a page. What is stored does not change."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from campaign.models.users import fold
from campaign.store.loading import Snapshot
from campaign.store.snapshots import once_a_snapshot

Id = TypeVar("Id")


def told_apart(things: Mapping[Id, tuple[str, str]]) -> dict[Id, str]:
    """Longer names for those that need one, from each one's name and remark, oldest first."""
    looks = {id: (" ".join(fold(name).split()), remark) for id, (name, remark) in things.items()}
    if len({name for name, _ in looks.values()}) == len(looks):
        return {}
    named, alike = Counter(name for name, _ in looks.values()), Counter(looks.values())
    so_far: Counter[tuple[str, str]] = Counter()
    labels = {}
    for id, (name, remark) in things.items():
        look = looks[id]
        if named[look[0]] > 1:
            so_far[look] += 1
            aside = remark if remark and alike[look] == 1 else f"{remark} #{so_far[look]}"
            labels[id] = f"{name} ({aside.strip()})"
    return labels


@once_a_snapshot
def characters_told_apart(snapshot: Snapshot, *, is_gm: bool) -> dict[str, str]:
    """A hidden NPC is no player's namesake, and is numbered apart from those whom they know."""

    def remark(id: str) -> str:
        character = snapshot.state.characters[id]
        if character.npc:
            return "hidden NPC" if character.hidden else "NPC"
        return character.left or snapshot.played_by(id).username or ""

    known = (each for each in snapshot.state.characters.values() if is_gm or not each.hidden)
    return told_apart({each.id: (each.name, remark(each.id)) for each in known})
