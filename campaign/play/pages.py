"""Writing the world's pages. Every save keeps a version, and none is an event."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.utils import timezone

from campaign.models import Campaign, Page, PageVersion, Picture
from campaign.models.pages import PAGE_TEXT_LIMIT
from campaign.play import keys, stamps
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import locked
from campaign.visible import pages as visible
from campaign.visible.links import disguised_text
from campaign.visible.pictures import gallery
from campaign.visible.viewer import Viewer
from campaign.world import indexes, limits, link_index, restoring, reviews
from mechanics.errors import Forbidden

_WORDS = ("name", "other_names", "text", "gm_text")


@dataclass(frozen=True)
class NewPage:
    name: str
    kind: str = Page.Kind.PERSON
    other_names: str = ""
    text: str = ""
    gm_text: str = ""
    audience: str = Page.Audience.EVERYONE
    readers: Collection[int] = ()
    """The user ids of the chosen players."""
    style: str = Page.Style.PLAIN


def create(viewer: Viewer, new: NewPage, *, key: str = "") -> Page:
    """The page's id comes from the one-time key, so a repeat finds the page that it made."""
    id = uuid5(viewer.campaign.id, keys.stored_form(viewer, key)) if key else uuid4()
    with locked(viewer, lambda member: _reads(member, id)) as campaign:
        if earlier := Page.objects.filter(id=id).first():
            if not earlier.versions.filter(name=" ".join(new.name.split()), text=new.text).exists():
                raise keys.KeyReused
            return visible.page(viewer, id)
        return add(campaign, viewer, new, id=id)


def add(campaign: Campaign, author: Viewer, new: NewPage, *, id: UUID | None = None) -> Page:
    """Add a page, for a write that holds the lock and tells the page's readers itself."""
    page = unsaved(campaign, author, new, id=id)
    save(campaign, author, [page])
    choose_readers(page, new.readers)
    return page


def unsaved(campaign: Campaign, author: Viewer, new: NewPage, *, id: UUID | None = None) -> Page:
    """A row for `save`, which takes many at once. It has no chosen readers yet."""
    if new.gm_text and not author.is_gm:
        raise Forbidden("Only the GM can write the GM's part.")
    limits.check_other_names(new.other_names)
    return Page(
        id=id or uuid4(),
        campaign=campaign,
        kind=new.kind,
        style=new.style,
        audience=new.audience,
        keeper_id=None if author.is_gm else author.user_id,
        **{name: getattr(new, name) for name in _WORDS},
    )


def edit(
    viewer: Viewer,
    page: Page,
    values: Mapping[str, Any],
    opened: Opened | None = None,
    *,
    readers: Collection[int] | None = None,
) -> None:
    """`values` are among the page's words, its kind, its style and its audience."""
    if "gm_text" in values and not viewer.is_gm:
        raise Forbidden("Only the GM can write the GM's part.")
    with changing(viewer, page) as campaign:
        stored, shown = page.text, disguised_text(viewer, page)
        page.text = shown.text
        mine = changes_to(page, values, opened)
        mine = {name: value for name, value in mine.items() if value != getattr(page, name)}
        if "audience" in mine and not viewer.controls(page.keeper_id):
            raise Forbidden("Only the GM and the page's author can change who reads it.")
        if "audience" in mine:
            reviews.require_review(page)
            mine["readers_before_a_scene"] = None
        limits.check_other_names(mine.get("other_names", ""), page.other_names)
        before_changing(page, mine)
        for name, value in mine.items():
            setattr(page, name, value)
        if mine.keys() & _WORDS:
            known = page.text
            page.text = shown.with_links(known, PAGE_TEXT_LIMIT) if "text" in mine else stored
            save(campaign, viewer, [page], known_text=known)
        else:
            page.save(update_fields=list(mine))
        if readers is not None or page.audience != Page.Audience.CHOSEN:
            choose_readers(page, readers or ())


def restore(viewer: Viewer, page: Page, version: PageVersion) -> None:
    """Restore an old version, as a new version."""
    with changing(viewer, page):
        edit(viewer, page, as_restored(viewer, page, version).values)


def as_restored(viewer: Viewer, page: Page, version: PageVersion) -> restoring.Restored:
    """A player gets their own words back whole, or they could probe the GM's part."""
    if viewer.is_gm:
        return restoring.restored(page, version)
    names = (name for name in _WORDS if name != "gm_text")
    return restoring.Restored({name: getattr(version, name) for name in names}, [])


def delete(viewer: Viewer, page: Page) -> None:
    if not viewer.controls(page.keeper_id):
        raise Forbidden("Only the GM and the page's author can delete it.")
    with changing(viewer, page):
        page.deleted = True
        page.save(update_fields=["deleted"])


def erase(gm: Viewer, page: Page) -> None:
    """A deleted page goes for good, with its versions."""
    gm.require_gm()
    with locked(gm, stamps.gms):
        for row in visible.deleted(gm).filter(id=page.id):
            link_index.forget(row)
            row.names.all().delete()
            Picture.objects.filter(id__in=row.pictures.values("picture")).only("id").delete()
            row.delete()


def bring_back(viewer: Viewer, page: Page) -> None:
    with changing(viewer, page):
        page.deleted = False
        page.save(update_fields=["deleted"])


@contextmanager
def changing(viewer: Viewer, page: Page) -> Iterator[Campaign]:
    """The lock, with `page` read afresh. Only those to whom it then looks different are told."""
    if not visible.may_edit(viewer, page):
        raise Forbidden("That page is not yours to change.")
    before: dict[int, object] = {}

    def sees_a_change(member: Viewer) -> bool:
        return member.is_gm or _as_seen(member, page) != before.get(member.user_id)

    with locked(viewer, sees_a_change) as campaign:
        page.refresh_from_db()
        for player in map(Viewer, campaign.memberships.filter(is_gm=False)):
            before[player.user_id] = _as_seen(player, page)
        readers_before = (page.audience, page.deleted)
        yield campaign
        if (page.audience, page.deleted) != readers_before:
            link_index.offer_again(page)


def choose_readers(page: Page, user_ids: Collection[int]) -> None:
    """It needs the lock."""
    chosen = user_ids if page.audience == Page.Audience.CHOSEN else ()
    members = page.campaign.memberships.filter(user__in=chosen)
    page.readers.set(members.values_list("user", flat=True))
    if page.audience != Page.Audience.CHOSEN and page.readers_before_a_scene is None:
        page.reader_characters.clear()


def before_changing(page: Page, fields: Collection[str]) -> None:
    """It needs the lock."""
    if {"name", "other_names"} & set(fields) and is_the_gms_alone(page):
        link_index.forget_guesses(page)


def is_the_gms_alone(page: Page) -> bool:
    return page.audience == Page.Audience.GM and page.keeper_id is None


def _as_seen(member: Viewer, page: Page) -> object:
    return _reads(member, page.id) and (visible.see(member, page), gallery(member, page.id))


def _reads(member: Viewer, page_id: UUID) -> bool:
    return visible.pages(member).filter(id=page_id).exists()


def save(
    campaign: Campaign, author: Viewer, pages: Sequence[Page], *, known_text: str | None = None
) -> None:
    """Rows, new or changed, each with a new version. It needs the lock.

    An author can read their versions, so these take `known_text` in place of the page's own.
    """
    for page in pages:
        page.name = " ".join(page.name.split())
        page.other_names = "\n".join(filter(None, map(str.strip, page.other_names.splitlines())))
        limits.check_page(page)
    changed = [page for page in pages if not page._state.adding]
    Page.objects.bulk_create([page for page in pages if page._state.adding])
    PageVersion.objects.bulk_create(_version(author, page, known_text) for page in pages)
    for page in changed:
        page.save()
        # Given the author, SQLite would walk all their versions of every page.
        kept = page.versions.order_by("-saved_at").values_list("id", "author")
        theirs = [id for id, user_id in kept if user_id == author.user_id]
        if too_old := theirs[limits.VERSIONS_KEPT :]:
            PageVersion.objects.filter(id__in=too_old).delete()
    limits.check_world(campaign, by_gm=author.is_gm)
    indexes.refresh(campaign, pages)


def _version(author: Viewer, page: Page, known_text: str | None) -> PageVersion:
    words = {name: getattr(page, name) for name in _WORDS if author.is_gm or name != "gm_text"}
    if known_text is not None:
        words["text"] = known_text
    return PageVersion(
        page=page,
        author_id=author.user_id,
        author_name=author.membership.user.username,
        by_gm=author.is_gm,
        saved_at=timezone.now(),
        size=limits.size_of(words.values()),
        **words,
    )
