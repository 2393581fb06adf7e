"""Searching visions, which have no index: a campaign has few, and each reader has their own."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Generic
from uuid import UUID

from django.db.models import Q

from campaign.models import Event, Page
from campaign.store import indexes as event_indexes
from campaign.visible.viewer import Viewer
from campaign.visible.visions import Row
from campaign.world import indexes as page_indexes


@dataclass(frozen=True)
class VisionTexts(Generic[Row]):
    """The folded words of the events or pages that have visions, as one viewer reads them."""

    replaced: list[UUID]
    """Those whose indexed words are not this viewer's."""
    texts: list[tuple[Row, str]]

    def having(self, term: str) -> list[Row]:
        return [row for row, text in self.texts if term in text]

    def corrected(self, indexed: Q, term: str) -> Q:
        """`indexed` is the condition that the index has the term."""
        if self.replaced:
            indexed &= ~Q(id__in=self.replaced)
        found = [row.id for row in self.having(term)]
        return indexed | Q(id__in=found) if found else indexed


def of_events(viewer: Viewer) -> VisionTexts[Event]:
    rules = viewer.rules
    texts = [(e, event_indexes.search_text(rules, e).text) for e in _versions(viewer, Event)]
    return VisionTexts(list(viewer.visions.own), texts)


def of_pages(viewer: Viewer) -> VisionTexts[Page]:
    versions = list(_versions(viewer, Page))
    captions = page_indexes.captions_of(versions)
    texts = [(each, page_indexes.shared_words(each, captions)) for each in versions]
    return VisionTexts(list(viewer.visions.own), texts)


def _versions(viewer: Viewer, model: type[Row]) -> Iterator[Row]:
    if not viewer.campaign.visions_are:
        return
    for row in model.objects.filter(visions__campaign=viewer.campaign.id).distinct():
        if row.id in viewer.visions.own:
            yield viewer.visions.as_read(row)
        for vision in viewer.visions.beside(row):
            version = copy(row)
            version.text = vision.written
            yield version
