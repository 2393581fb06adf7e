"""Searching the words that are not events. Only what the viewer may read is compared."""

from typing import NamedTuple

from django.utils.text import Truncator

from campaign.models import Character
from campaign.text import searching
from campaign.text.wiki_links import as_labels
from campaign.visible.viewer import Viewer

_EXCERPT_LIMIT = 200


class FoundCharacter(NamedTuple):
    name: str
    url: str
    excerpt: str
    gm_only: bool
    """The excerpt is from the GM's notes."""


def characters_matching(viewer: Viewer, search: str) -> list[FoundCharacter]:
    """By name and biography, and for a GM by their notes."""
    if not (terms := searching.terms(search)):
        return []
    found = []
    rows = viewer.characters().order_by("order").only("campaign", "name", "biography", "gm_notes")
    for row in rows:
        notes = as_labels(row.gm_notes) if viewer.is_gm else ""
        if searching.has_all(terms, f"{row.name} {as_labels(row.biography)} {notes}"):
            found.append(_found(row, viewer.portrayal.name_of(row.id, row.name), terms, notes))
    return found


def _found(row: Character, name: str, terms: list[str], notes: str) -> FoundCharacter:
    shared = searching.excerpt(terms, as_labels(row.biography))
    secret = "" if shared else searching.excerpt(terms, notes)
    excerpt = Truncator(shared or secret).chars(_EXCERPT_LIMIT)
    return FoundCharacter(name, row.get_absolute_url(), excerpt, gm_only=bool(secret))
