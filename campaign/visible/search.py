"""Searching the words that are not events. Only what the viewer may read is compared."""

from typing import NamedTuple

from django.utils.text import Truncator

from campaign.models import Character
from campaign.text import searching
from campaign.text.wiki_links import as_labels
from campaign.visible.gear import gear_of
from campaign.visible.viewer import Viewer

_EXCERPT_LIMIT = 200


class FoundCharacter(NamedTuple):
    name: str
    url: str
    excerpt: str
    gm_only: bool
    """The excerpt is from the GM's notes."""


def characters_matching(viewer: Viewer, search: str) -> list[FoundCharacter]:
    """By name and biography, by gear for whoever may read that, and by a GM's notes."""
    if not (terms := searching.terms(search)):
        return []
    found = []
    columns = ("campaign", "name", "player", "biography", "gear", "gm_notes")
    for row in viewer.characters().order_by("order").only(*columns):
        words = f"{as_labels(row.biography)} {gear_of(viewer, row)}".strip()
        notes = as_labels(row.gm_notes) if viewer.is_gm else ""
        if searching.has_all(terms, f"{row.name} {words} {notes}"):
            name = viewer.portrayal.name_of(row.id, row.name)
            found.append(_found(row, name, terms, words, notes))
    return found


def _found(row: Character, name: str, terms: list[str], words: str, notes: str) -> FoundCharacter:
    shared = searching.excerpt(terms, words)
    secret = "" if shared else searching.excerpt(terms, notes)
    excerpt = Truncator(shared or secret).chars(_EXCERPT_LIMIT)
    return FoundCharacter(name, row.get_absolute_url(), excerpt, gm_only=bool(secret))
