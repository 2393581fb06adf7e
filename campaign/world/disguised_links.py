"""Links whose name is kept behind other words, as in `[[The traitor|a friend]]`.

Such a link must not light up for a page or character that a player names afterwards. That would
tell them that they had guessed its name.
"""

from collections.abc import Collection, Iterator
from uuid import UUID

from campaign.models import (
    Campaign,
    Character,
    Clue,
    Event,
    Page,
    PageVersion,
    PlannedScene,
    Vision,
)
from campaign.text.wiki_links import key_of, label_of, links_in

Authors = dict[tuple[UUID, bool, str], int | None]
"""By a link's `source`, `in_gm_part` and `key`, the one user who can have written it, if known."""


def authors_of_disguised(campaign: Campaign, sources: Collection[UUID]) -> Authors:
    shared = {
        (source, False, key): author
        for source, text, author in _shared_texts(campaign, sources)
        for key in _disguised_keys(text)
    }
    # These are the GM's alone for now, but their links go along when they are played.
    return shared | {
        (source, True, key): None
        for rows in (PlannedScene.objects, Clue.objects)
        for source, text in rows.filter(id__in=sources).values_list("id", "text")
        for key in _disguised_keys(text)
    }


def _disguised_keys(text: str) -> set[str]:
    keys = ((key_of(link["name"]), key_of(label_of(link))) for link in links_in(text))
    return {name for name, label in keys if name != label}


def _shared_texts(
    campaign: Campaign, ids: Collection[UUID]
) -> Iterator[tuple[UUID, str, int | None]]:
    if campaign.id in ids:
        yield campaign.id, campaign.pitch, None
    for id, text, author, kind in Event.objects.filter(id__in=ids).values_list(
        "id", "text", "author", "kind"
    ):
        yield id, text, author if kind == Event.Kind.WRITING else None
    by_the_gm = set(PageVersion.objects.filter(page__in=ids, by_gm=True).values_list("page"))
    for id, text, keeper in Page.objects.filter(id__in=ids).values_list("id", "text", "keeper"):
        yield id, text, None if (id,) in by_the_gm else keeper
    for id, biography in Character.objects.filter(id__in=ids).values_list("id", "biography"):
        yield id, biography, None
    if campaign.visions_are:
        for id, text in Vision.objects.filter(id__in=ids).values_list("id", "text"):
            yield id, text, None
