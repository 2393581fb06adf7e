"""Which page each note became when it was imported before."""

from collections.abc import Sequence
from uuid import UUID

from campaign.exchange.notes.notes import Heading
from campaign.models import Campaign

_DEEPEST = 8


def earlier_pages(campaign: Campaign, notes: Sequence[Heading]) -> dict[str, UUID]:
    """The page that each note updates, by the note's path. No page is given to two notes."""
    free = dict(campaign.pages.order_by("-deleted", "id").values_list("id", "imported_from"))
    by_id = {str(id): id for id in free}
    by_path = {path: id for id, path in free.items()}
    found: dict[str, UUID] = {}

    def give(path: str, id: UUID | None) -> None:
        if id in free and path not in found:
            found[path] = id
            del free[id]

    for note in notes:
        give(note.path, by_id.get(note.page_id))
    for note in notes:
        give(note.path, by_path.get(note.path))

    # A zip may hold the vault's own folder or not, and a note may have been moved.
    for depth in range(_DEEPEST, 0, -1):
        earlier = {_ending(path, depth): id for id, path in free.items() if path}
        left = [each.path for each in notes if each.path not in found]
        known = len(found) + sum(_ending(path, depth) in earlier for path in left)
        # In another vault, or among a few notes from this one, a file of that name is another note.
        is_the_same_vault = known > max(1, len(notes) / 2)
        for path in left:
            id = earlier.get(_ending(path, depth))
            if id in free and (depth > 1 or is_the_same_vault or _is_loose(path, free[id])):
                give(path, id)
    return found


def _ending(path: str, depth: int) -> tuple[str, ...]:
    return tuple(path.casefold().split("/")[-depth:])


def _is_loose(*paths: str) -> bool:
    """One of them has no folder to go by."""
    return any("/" not in path for path in paths)
