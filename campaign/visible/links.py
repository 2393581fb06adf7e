"""Where links lead one viewer, and which texts mention a page.

A link to something that the viewer may not see is treated just as a link to nothing is.
"""

import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Character, Event, Link, Page, PageName
from campaign.text.hidden_links import Disguised, disguised, kept_from
from campaign.text.paths import path_to
from campaign.text.wiki_links import key_of, label_of, with_name
from campaign.visible import pages
from campaign.visible.viewer import Viewer

MOST_SUGGESTED = 8


class Destination(NamedTuple):
    id: UUID
    name: str
    kind: str
    """A page's kind, or else `character` or `event`."""
    url: str


Leads = dict[tuple[UUID, str], Destination | None]
"""Where links lead, by a text's owner and a name's key. None where the page can be made."""


def leads(viewer: Viewer, sources: Collection[UUID]) -> Leads:
    """Where the links lead in texts that the viewer may read, in one query."""
    found: Leads = {}
    own = viewer.visions.own
    asked = {own[id].id if id in own else id: id for id in sources}
    for text, key, seen, page, name, kind, character, called in _leads(viewer, asked):
        source = asked[text]
        if not seen:
            found.setdefault((source, key), None)
        elif not found.get((source, key)):
            found[source, key] = (
                _page(viewer, page, name, kind) if page else _character(viewer, character, called)
            )
    return found


def from_page(viewer: Viewer, page: Page) -> list[Destination]:
    return list(dict.fromkeys(filter(None, leads(viewer, [page.id]).values())))


def text_as_read(viewer: Viewer, page: Page) -> str:
    """The page's text. For a player, each link that leads nowhere is only its label."""
    text = viewer.visions.as_read(page).text
    return _as_known(viewer, page.id, text, is_open=lambda link: False).text


def text_to_edit(viewer: Viewer, page: Page) -> str:
    return disguised_text(viewer, page).text


def disguised_text(viewer: Viewer, page: Page) -> Disguised:
    """The page's text as it is read, but with the links that the viewer wrote themselves."""
    if viewer.is_gm or "[[" not in page.text:
        return Disguised(page.text, {})
    last_saved = pages.versions(viewer, page).values_list("text", flat=True).first()
    own = kept_from(last_saved or "", page.text)
    return _as_known(viewer, page.id, page.text, is_open=lambda link: link.start() in own)


def biography_to_edit(viewer: Viewer, character: Character) -> str:
    return disguised_biography(viewer, character).text


def disguised_biography(viewer: Viewer, character: Character) -> Disguised:
    """Nothing says who wrote each link, so any name behind other words may be the GM's secret."""
    return _as_known(
        viewer, character.id, character.biography, is_open=lambda link: not link["words"]
    )


def events_mentioning(viewer: Viewer, page: Page) -> QuerySet[Event]:
    """Newest first."""
    return (
        viewer.events()
        .filter(_mentioning(viewer, page, "in_event"), undone=False, struck=False)
        .order_by("-seq")
    )


def pages_mentioning(viewer: Viewer, page: Page) -> QuerySet[Page]:
    others = pages.pages(viewer).exclude(id=page.id)
    return pages.by_name(others.filter(_mentioning(viewer, page, "source")))


def characters_mentioning(viewer: Viewer, page: Page) -> list[Destination]:
    rows = viewer.characters().filter(id__in=_leading_to(viewer, page).values("source"))
    return [_character(viewer, *each) for each in rows.order_by("order").values_list("id", "name")]


def to_page(viewer: Viewer, page: Page) -> list[Destination]:
    """All that mentions it: pages, characters and then events."""
    others = pages.listed(pages_mentioning(viewer, page))
    events = events_mentioning(viewer, page).values_list("id", "title")
    return [
        *(_page(viewer, each.id, each.name, each.kind) for each in others),
        *characters_mentioning(viewer, page),
        *(
            Destination(id, title, "event", path_to("event", page.campaign_id, id))
            for id, title in events
        ),
    ]


def suggestions(viewer: Viewer, typed: str) -> list[Destination]:
    """Names that begin with what was typed come before those that only have it."""
    key = key_of(typed)
    characters = viewer.characters().order_by("order").values_list("id", "name")
    found = [_character(viewer, id, name) for id, name in characters if key in key_of(name)]
    names = PageName.objects.filter(pages.readable(viewer, "page__"), campaign=viewer.campaign.id)
    for matching in (names.filter(key__startswith=key), names.filter(key__contains=key)):
        rows = matching.order_by("key", "page__kind").values_list(
            "page", "page__name", "page__kind"
        )
        found += [_page(viewer, *each) for each in rows[:MOST_SUGGESTED]]
    ranked = sorted(dict.fromkeys(found), key=lambda each: not key_of(each.name).startswith(key))
    return ranked[:MOST_SUGGESTED]


def _leads(viewer: Viewer, sources: Collection[UUID]) -> QuerySet[Link, Any]:
    rows = (
        _links(viewer)
        .filter(source__in=sources)
        .annotate(seen=Exists(_followed(viewer).filter(id=OuterRef("id"))))
        .filter(Q(seen=True) | _own(viewer))
    )
    ends = ("page", "page__name", "page__kind", "character", "character__name")
    return rows.order_by("id").values_list("source", "key", "seen", *ends)


def _links(viewer: Viewer) -> QuerySet[Link]:
    """Every campaign's links, since SQLite would walk all of one's. Narrow them by an id."""
    return Link.objects.all() if viewer.is_gm else Link.objects.filter(in_gm_part=False)


def _followed(viewer: Viewer) -> QuerySet[Link]:
    """Those that point at something that the viewer may see."""
    known = Q(character__undone=False) & (Q() if viewer.is_gm else Q(character__hidden=False))
    return _links(viewer).filter(pages.readable(viewer, "page__") | known)


def _leading_to(viewer: Viewer, page: Page) -> QuerySet[Link]:
    earlier = _followed(viewer).filter(
        source=OuterRef("source"), key=OuterRef("key"), id__lt=OuterRef("id")
    )
    return _links(viewer).filter(~Exists(earlier), page=page)


def _mentioning(viewer: Viewer, page: Page, column: str) -> Q:
    """The condition on events or pages, whose ids the links have in this column."""
    leading, own = _leading_to(viewer, page), viewer.visions.own
    if not own:
        return Q(id__in=leading.values(column))
    sources = set(leading.values_list("source", flat=True))
    as_read = [id for id, vision in own.items() if vision.id in sources]
    return Q(id__in=leading.exclude(source__in=own).values(column)) | Q(id__in=as_read)


def _own(viewer: Viewer) -> Q:
    """A filter for links in a text that the viewer wrote, or could edit."""
    if viewer.is_gm:
        return Q(seen=False)
    kept = Page.objects.filter(keeper=viewer.user_id).values("id")
    played = Character.objects.filter(player=viewer.user_id).values("id")
    written = Q(in_event__author=viewer.user_id) & ~Q(in_event__kind=Event.Kind.PLAY)
    return written | Q(source__in=kept) | Q(source__in=played)


def _as_known(
    viewer: Viewer, source: UUID, text: str, *, is_open: Callable[[re.Match[str]], bool]
) -> Disguised:
    """A player learns no name from a link, unless it `is_open` or its bearer's present one."""
    if viewer.is_gm:
        return Disguised(text, {})
    found = cache(lambda: leads(viewer, [source]))

    def shown(link: re.Match[str]) -> str | None:
        if is_open(link):
            return link[0]
        key = key_of(link["name"])
        if not (destination := found().get((source, key))):
            return None
        is_known = key in (key_of(destination.name), key_of(label_of(link)))
        return link[0] if is_known else with_name(link, destination.name)

    return disguised(text, shown)


def _page(viewer: Viewer, id: UUID, name: str, kind: str) -> Destination:
    return Destination(id, name, kind, path_to("page", viewer.campaign.id, id))


def _character(viewer: Viewer, id: UUID, name: str) -> Destination:
    return Destination(id, name, "character", path_to("character", viewer.campaign.id, id))
