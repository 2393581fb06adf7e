"""The pages, their versions and the links, on their way into a campaign file."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from campaign.exchange.campaign_file import world_schema
from campaign.exchange.campaign_file.accounts import StandIns
from campaign.exchange.campaign_file.ids import other_link_sources, places_of
from campaign.exchange.campaign_file.values import Values
from campaign.models import Campaign, Link, Page, PageName, PageVersion

_PAGES_IN_A_BATCH = 50
_LINKS_IN_A_BATCH = 1000


class WorldExport:
    """Make it under the lock. It leaves out what is made while the file is being read."""

    def __init__(
        self, campaign: Campaign, stand_ins: StandIns, numbered: Callable[[str], str]
    ) -> None:
        self.campaign, self.stand_ins, self.numbered = campaign, stand_ins, numbered
        # The longest bearer of a name comes first, and so stays that in the copy.
        names = PageName.objects.filter(campaign=campaign, is_main=True).order_by("id")
        self.page_ids: list[UUID] = list(names.values_list("page", flat=True))
        self.known = set(campaign.characters.values_list("id", flat=True))
        self.other_sources = other_link_sources(campaign)
        self.scenes = places_of(campaign.planned_scenes.all())
        self.visions = places_of(campaign.visions.all())

    def lists(self) -> dict[str, Iterator[list[Values]]]:
        return {"pages": self._pages(), "page_versions": self._versions(), "links": self._links()}

    def _pages(self) -> Iterator[list[Values]]:
        rows = Page.objects.prefetch_related("readers", "reader_characters")
        for start in range(0, len(self.page_ids), _PAGES_IN_A_BATCH):
            ids = self.page_ids[start : start + _PAGES_IN_A_BATCH]
            found = rows.in_bulk(ids)
            self.known.update(found)
            yield [self._page(found[id]) for id in ids if id in found]

    def _page(self, page: Page) -> Values:
        chosen = page.readers_before_a_scene or [user.id for user in page.readers.all()]
        readers = [*self._standing_in(chosen)]
        standing_in = self.stand_ins.still_standing_in
        readers += [each.id for each in page.reader_characters.all() if standing_in(each.id)]
        keeper = next(self._standing_in([page.keeper_id]), standing_in(page.keeper_character_id))
        return _fields(page, world_schema.Page) | {
            "id": self._id(page.id),
            "lent": page.readers_before_a_scene is not None,
            "keeper_character": self._id(keeper),
            "reader_characters": sorted({self.numbered(str(id)) for id in readers}),
        }

    def _standing_in(self, user_ids: Sequence[int | None]) -> Iterator[UUID]:
        played = self.stand_ins.characters
        return (UUID(played[id][0]) for id in user_ids if id in played)

    def _versions(self) -> Iterator[list[Values]]:
        exported = [id for id in self.page_ids if id in self.known]
        for start in range(0, len(exported), _PAGES_IN_A_BATCH):
            batch: dict[UUID, list[Values]] = {
                id: [] for id in exported[start : start + _PAGES_IN_A_BATCH]
            }
            for version in PageVersion.objects.filter(page__in=batch).order_by("saved_at"):
                values = _fields(version, world_schema.PageVersion)
                batch[version.page_id].append(values | {"page": self._id(version.page_id)})
            yield from batch.values()

    def _links(self) -> Iterator[list[Values]]:
        written_by_now = Q(in_event=None) | Q(in_event__seq__lte=self.campaign.last_seq)
        rows = Link.objects.filter(written_by_now, campaign=self.campaign).order_by("id")
        columns = ("id", "source", "in_event__seq", "in_gm_part", "key", "page", "character")
        last = 0
        while batch := list(rows.filter(id__gt=last).values(*columns)[:_LINKS_IN_A_BATCH]):
            last = batch[-1]["id"]
            yield [self._link(row) for row in batch if self._is_in_the_file(row)]

    def _is_in_the_file(self, link: Any) -> bool:
        sources = ({self.campaign.id}, self.known, self.other_sources, self.scenes, self.visions)
        has_source = link["in_event__seq"] or any(link["source"] in each for each in sources)
        return bool(has_source) and (link["page"] or link["character"]) in self.known

    def _link(self, link: Any) -> Values:
        source = link["source"]
        has_an_id = source in self.known or source in self.other_sources
        return {
            "source": self._id(source) if has_an_id else None,
            "in_event": link["in_event__seq"],
            "in_scene": self.scenes.get(source),
            "in_vision": self.visions.get(source),
            "in_gm_part": link["in_gm_part"],
            "key": link["key"],
            "page": self._id(link["page"]),
            "character": self._id(link["character"]),
        }

    def _id(self, id: UUID | None) -> str | None:
        return self.numbered(str(id)) if id else None


def _fields(row: Page | PageVersion, shape: type[world_schema.PageWords]) -> Values:
    """All but those that point at other rows."""
    plain = {field.name for field in row._meta.fields if not field.is_relation}
    return {name: getattr(row, name) for name in shape.model_fields if name in plain}
