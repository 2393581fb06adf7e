"""The pages, their versions and the links, on their way out of a campaign file."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from campaign.exchange.campaign_file import world_schema
from campaign.exchange.campaign_file.audit import Damaged, checking
from campaign.exchange.campaign_file.values import Values
from campaign.exchange.campaign_file.visions import id_of_vision
from campaign.exchange.limits import MEGABYTE
from campaign.models import Campaign, Link, Page, PageVersion
from campaign.serving import long_work
from campaign.world import indexes, limits, link_index
from mechanics.errors import Refused

_MOST_PAGES = limits.FOR_GMS.pages + limits.FOR_PLAYERS.pages
_BATCH = 40


class Texts(NamedTuple):
    """What a link can be in, besides pages, characters and the pitch."""

    events: int
    scenes: Sequence[UUID]
    visions: int
    others: set[UUID]
    """The adventures, clues and disorders."""


class WorldImport:
    """Give it the pages and their versions before the events, and the links after them."""

    def __init__(
        self, campaign: Campaign, new_id: Callable[[object], str], *, is_upload: bool
    ) -> None:
        self._is_upload = is_upload
        self._text: Counter[str] = Counter()
        self.campaign, self.new_id = campaign, new_id
        self.characters = set(campaign.characters.values_list("id", flat=True))
        self.pages: set[UUID] = set()

    def add_pages(self, batch: Sequence[Any]) -> None:
        pages, readers = [], []
        for given in batch:
            with checking(f"page {len(self.pages) + 1:,}"):
                values = world_schema.Page.model_validate(given).model_dump()
                chosen = {
                    self._among(self.characters, id) for id in values.pop("reader_characters")
                }
                pages.append(page := self._page(values))
            readers += [{"page_id": page.id, "character_id": id} for id in chosen]
        Page.objects.bulk_create(pages)
        through = Page.reader_characters.through
        through.objects.bulk_create(through(**each) for each in readers)
        indexes.refresh_words(self.campaign, pages)

    def add_versions(self, batch: Sequence[Any]) -> None:
        with checking("the versions of its pages"):
            PageVersion.objects.bulk_create([self._version(given) for given in batch])

    def check_bonds(self, bonds: Sequence[Values]) -> None:
        """Their ids are the copy's already."""
        pages, characters = ({None, *map(str, ids)} for ids in (self.pages, self.characters))
        with checking("its bonds"):
            for bond in bonds:
                page, character = bond["to_page"], bond["to_character"]
                if page not in pages or character not in characters:
                    raise Damaged("one points at someone whom the file does not have")
                if character and (page or character == bond["character"]):
                    raise Damaged("one points at two people, or at its own character")

    def attach_handouts(self, by_scene: Mapping[UUID, str]) -> None:
        with checking("its scenes"):
            for scene, page in by_scene.items():
                if UUID(page) not in self.pages:
                    raise Damaged("one has a handout that the file does not have")
                self.campaign.planned_scenes.filter(id=scene).update(handout=page)

    def add_links(self, batch: Sequence[Any], texts: Texts) -> None:
        with checking("its links"):
            Link.objects.bulk_create([self._link(given, texts) for given in batch])

    def finish(self) -> None:
        """Adds the links that point nowhere, and all those of a file that lists none."""
        campaign = self.campaign
        copied = Link.objects.filter(campaign=campaign).exists()
        link_index.record(campaign, [campaign, *campaign.characters.all()], copied=copied)
        triggered = campaign.disorders.exclude(trigger="")
        for prepared in (campaign.adventures, campaign.planned_scenes, campaign.clues, triggered):
            link_index.record(campaign, list(prepared.all()), copied=copied)
        for rows in (campaign.pages.all(), campaign.events.filter(text__contains="[[")):
            ids = list(rows.values_list("id", flat=True))
            for start in range(0, len(ids), _BATCH):
                batch = rows.model._default_manager.filter(id__in=ids[start : start + _BATCH])
                long_work.give_way()
                link_index.record(campaign, list(batch), copied=copied)

    def _page(self, values: Values) -> Page:
        id = UUID(self.new_id(values.pop("id")))
        if id in self.pages or id in self.characters:
            raise Damaged("two records have the same id")
        if len(self.pages) == _MOST_PAGES:
            raise Damaged(f"a campaign can have {_MOST_PAGES:,} pages")
        self.pages.add(id)
        # A file need not give a page any version, so its present words are counted too.
        self._count(
            _size_of(values), "pages", limits.FOR_GMS.megabytes + limits.FOR_PLAYERS.megabytes
        )
        keeper = self._among(self.characters, values.pop("keeper_character"))
        is_lent = values.pop("lent") and values["audience"] == Page.Audience.EVERYONE
        values["readers_before_a_scene"] = [] if is_lent else None
        return Page(id=id, campaign=self.campaign, keeper_character_id=keeper, **values)

    def _version(self, given: Any) -> PageVersion:
        values = world_schema.PageVersion.model_validate(given).model_dump()
        size = _size_of(values)
        if values["by_gm"]:
            self._count(size, "GM's pages and their earlier versions", limits.FOR_GMS.megabytes)
        else:
            self._count(
                size, "players' pages and their earlier versions", limits.FOR_PLAYERS.megabytes
            )
        values["page_id"] = self._among(self.pages, values.pop("page"))
        return PageVersion(size=size, **values)

    def _count(self, size: int, what: str, megabytes: int) -> None:
        self._text[what] += size
        if self._is_upload and self._text[what] > megabytes * MEGABYTE:
            raise Refused(
                f"In this file, the {what} hold more than the limit of {megabytes} MB of text. "
                "The site's host can still import it, with the import_campaign command."
            )

    def _link(self, given: Any, texts: Texts) -> Link:
        link = world_schema.Link.model_validate(given)
        places = (link.in_event, link.in_scene, link.in_vision)
        lengths = (texts.events, len(texts.scenes), texts.visions)
        is_beyond = any((place or 0) > most for place, most in zip(places, lengths, strict=True))
        if is_beyond or bool(link.page) == bool(link.character):
            raise Damaged("a link has no text to be in, or no one thing to point at")
        event_id = self.new_id(link.in_event) if link.in_event else None
        return Link(
            campaign=self.campaign,
            source=event_id or self._source(link, texts),
            in_event_id=event_id,
            in_gm_part=link.in_gm_part,
            key=link.key,
            page_id=self._among(self.pages, link.page),
            character_id=self._among(self.characters, link.character),
        )

    def _source(self, link: world_schema.Link, texts: Texts) -> UUID:
        if link.in_scene:
            return texts.scenes[link.in_scene - 1]
        if link.in_vision:
            return id_of_vision(self.new_id, link.in_vision)
        id = UUID(self.new_id(link.source))
        if id in self.pages or id in texts.others:
            return id
        return self._among(self.characters, link.source) or self.campaign.id

    def _among(self, ids: Collection[UUID], old: str | None) -> UUID | None:
        if old is None:
            return None
        if (id := UUID(self.new_id(old))) not in ids:
            raise Damaged("it refers to a page or a character that the file does not have")
        return id


def _size_of(values: Values) -> int:
    return limits.size_of([values[name] for name in world_schema.PageWords.model_fields])
