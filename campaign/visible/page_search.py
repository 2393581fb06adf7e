"""Searching pages. A player's search is never compared with the GM's part."""

from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.utils.text import Truncator

from campaign.models import Page
from campaign.text import searching
from campaign.text.wiki_links import as_labels, key_of
from campaign.visible import pages, vision_search
from campaign.visible.viewer import Viewer

_EXCERPT_LIMIT = 200
_MOST_TERMS = 50
_A_FEW = 6


class FoundPage(NamedTuple):
    page: pages.ListedPage
    excerpt: str = ""
    gm_only: bool = False
    """The excerpt is from the GM's part."""


def pages_matching(viewer: Viewer, search: str) -> QuerySet[Page]:
    """Those whose names match come first."""
    return _having(viewer, _terms(search), key_of(search))


def first_found(viewer: Viewer, search: str) -> list[FoundPage]:
    """The best few, for beside the events that a search finds."""
    terms = _terms(search)
    rows = _having(viewer, terms, key_of(search))[:_A_FEW]
    return [_found(pages.see(viewer, row), terms) for row in rows]


def found_among(viewer: Viewer, rows: QuerySet[Page], search: str) -> list[FoundPage]:
    """Each with the first sentence that matches, if there is a search."""
    if not (terms := _terms(search)):
        return [FoundPage(each) for each in pages.listed(rows)]
    return [_found(pages.see(viewer, row), terms) for row in rows]


def _terms(search: str) -> list[str]:
    return searching.terms(search)[:_MOST_TERMS]


def _found(page: pages.SeenPage, terms: list[str]) -> FoundPage:
    shared = searching.excerpt(terms, "\n".join([as_labels(page.text), *page.other_names]))
    secret = "" if shared else searching.excerpt(terms, as_labels(page.gm_text))
    return FoundPage(page, Truncator(shared or secret).chars(_EXCERPT_LIMIT), bool(secret))


def _having(viewer: Viewer, terms: list[str], key: str) -> QuerySet[Page]:
    rows, visions = pages.by_name(pages.pages(viewer)), vision_search.of_pages(viewer)
    for term in terms:
        in_gm_part = Q(search__gm_text__contains=term) if viewer.is_gm else Q()
        rows = rows.filter(visions.corrected(Q(search__text__contains=term), term) | in_gm_part)
    by_name = Case(When(main_key__contains=key, then=0), default=1)
    return rows.order_by(by_name, *rows.query.order_by) if terms else rows.none()
