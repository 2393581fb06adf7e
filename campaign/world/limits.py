"""How large a world may grow, which is small enough for its campaign file to be imported again.

The GMs have one allowance and the players another, so that being refused tells a player nothing
of hidden pages.
"""

import json
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, Sum

from campaign.models import Campaign, Page, PageVersion
from campaign.models.pages import OTHER_NAMES_LIMIT, PAGE_NAME_LIMIT, PAGE_TEXT_LIMIT
from campaign.text.wiki_links import keys_in
from mechanics.errors import Refused


class Allowance(NamedTuple):
    pages: int
    megabytes: int
    """The size of all the versions that are kept, by `size_of`."""


FOR_GMS = Allowance(pages=10_000, megabytes=60)
FOR_PLAYERS = Allowance(pages=2_000, megabytes=15)
VERSIONS_KEPT = 20
"""The versions kept of one page, by one author."""

MOST_OTHER_NAMES = 50

_RECORD = 150

_LONGEST = {
    "name": ("A page's name", PAGE_NAME_LIMIT),
    "other_names": ("A page's other names", OTHER_NAMES_LIMIT),
    "text": ("A page's text", PAGE_TEXT_LIMIT),
    "gm_text": ("The GM's part", PAGE_TEXT_LIMIT),
}


def size_of(words: Collection[str]) -> int:
    """About how many bytes a version takes in a campaign file, with the links that it makes."""
    return len(json.dumps(list(words))) + _RECORD * (2 + sum(len(keys_in(each)) for each in words))


def check_page(page: Page) -> None:
    if not page.name.strip():
        raise Refused("A page needs a name.", field="name")
    for field, (called, limit) in _LONGEST.items():
        if (length := len(getattr(page, field))) > limit:
            reason = f"{called} can have {limit:,} characters, and this has {length:,}."
            raise Refused(reason, field=field)
        if "\0" in getattr(page, field):
            raise Refused(f"{called} cannot hold a NUL character.", field=field)


def check_other_names(typed: str, before: str = "") -> None:
    """A page that came with more, from a file or an earlier release, may keep them."""
    count, had = (sum(bool(name.strip()) for name in each.splitlines()) for each in (typed, before))
    if count > max(MOST_OTHER_NAMES, had):
        reason = f"A page can have {MOST_OTHER_NAMES} other names, and this has {count:,}."
        raise Refused(reason, field="other_names")


def check_world(campaign: Campaign, *, by_gm: bool) -> None:
    """Refuse a world past its limits. Call it after a save, inside its transaction."""
    allowed, whose = (FOR_GMS, "The GM's") if by_gm else (FOR_PLAYERS, "The players'")
    the_gms = Q(keeper=None, keeper_character=None)
    if campaign.pages.filter(the_gms if by_gm else ~the_gms).count() > allowed.pages:
        raise Refused(
            f"{whose} pages can number {allowed.pages:,}, counting deleted ones. "
            "The GM can make room by erasing deleted pages."
        )
    versions = PageVersion.objects.filter(page__campaign=campaign, by_gm=by_gm)
    if (versions.aggregate(size=Sum("size"))["size"] or 0) > allowed.megabytes * 10**6:
        raise Refused(
            f"{whose} pages can hold {allowed.megabytes} MB of text, counting earlier versions "
            "and deleted pages. The GM can make room by erasing deleted pages."
        )
