"""The rows that are made from pages: their names, their search text and their links."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from campaign.models import Campaign, Page, PageName, PagePicture, PageSearchText
from campaign.models.deletions import being_erased
from campaign.serving import long_work
from campaign.text.searching import fold
from campaign.text.wiki_links import as_labels, key_of
from campaign.world import link_index

_BATCH = 20

Captions = defaultdict[tuple[UUID, bool], str]
"""Joined, by their page and whether they are in its GM's part."""


def refresh(campaign: Campaign, pages: Sequence[Page]) -> None:
    """Index a few hundred pages at most, once they are saved."""
    names = refresh_words(campaign, pages)
    link_index.offer(campaign, ((name.key, link_index.Target(name.page_id)) for name in names))
    link_index.record(campaign, pages)


def rebuild(campaign: Campaign) -> None:
    """A batch at a time under the campaign's lock. Links keep what they point at."""
    ids = list(campaign.pages.values_list("id", flat=True))
    for start in range(0, len(ids) + 1, _BATCH):
        with long_work.batch():
            standing = Campaign.objects.filter(~being_erased(), id=campaign.id)
            if locked := standing.select_for_update().first():
                pages = list(Page.objects.filter(id__in=ids[start : start + _BATCH]))
                refresh_words(campaign, pages)
                link_index.record(campaign, pages)
                if not start:
                    link_index.record(campaign, [locked, *campaign.characters.all()])


def refresh_words(campaign: Campaign, pages: Sequence[Page]) -> list[PageName]:
    captions = captions_of(pages)
    PageSearchText.objects.filter(page__in=pages).delete()
    PageSearchText.objects.bulk_create(
        PageSearchText(
            page=page,
            text=shared_words(page, captions),
            gm_text=fold(as_labels(page.gm_text) + captions[page.id, True]),
        )
        for page in pages
    )
    return _refresh_names(campaign, pages)


def captions_of(pages: Sequence[Page]) -> Captions:
    captions: Captions = defaultdict(str)
    pictures = PagePicture.objects.filter(page__in=pages).exclude(caption="")
    for page_id, gm_only, caption in pictures.values_list("page", "gm_only", "caption"):
        captions[page_id, gm_only] += f"\n{caption}"
    return captions


def shared_words(page: Page, captions: Captions) -> str:
    return fold(
        f"{page.name}\n{page.other_names}\n{as_labels(page.text)}{captions[page.id, False]}"
    )


def _refresh_names(campaign: Campaign, pages: Sequence[Page]) -> list[PageName]:
    """A name that stays keeps its row, whose id says who has borne the name longest."""
    rows = PageName.objects.filter(page__in=pages)
    standing: dict[object, PageName] = {(row.page_id, row.key, row.is_main): row for row in rows}
    names = [
        standing.pop(
            (page.id, key, place == 0),
            PageName(campaign=campaign, page=page, key=key, is_main=place == 0),
        )
        for page in pages
        for place, key in enumerate(keys_of(page))
    ]
    rows.filter(id__in=[row.id for row in standing.values()]).delete()
    PageName.objects.bulk_create([name for name in names if name.id is None])
    return sorted(names, key=lambda name: not name.is_main)


def keys_of(page: Page) -> list[str]:
    """Its own name's first."""
    names = [page.name, *page.other_names.splitlines()]
    return list(dict.fromkeys(key for name in names if (key := key_of(name))))
