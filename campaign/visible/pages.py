"""The world's pages, as one viewer may read them."""

from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Bond, Page, PageName, PagePicture, PageVersion
from campaign.text.paths import path_to
from campaign.text.wiki_links import key_of, link_to
from campaign.visible.faces import Face, face_for
from campaign.visible.readers import the_gm_and
from campaign.visible.viewer import Viewer
from campaign.visible.visions import SeenVision


@dataclass(frozen=True, slots=True)
class ListedPage:
    id: UUID
    campaign_id: UUID
    name: str
    kind: str
    audience: str
    picture_id: UUID | None
    keeper_id: int | None

    @property
    def face(self) -> Face:
        return face_for(self.name, self.picture_id)

    @property
    def url(self) -> str:
        return path_to("page", self.campaign_id, self.id)

    @property
    def link(self) -> str:
        return link_to(self.name)

    @property
    def kind_label(self) -> str:
        return Page.Kind(self.kind).label

    @property
    def audience_label(self) -> str:
        if self.audience == Page.Audience.GM and self.keeper_id:
            return "The GM and its author"
        everyone = self.audience == Page.Audience.EVERYONE
        return "" if everyone else Page.Audience(self.audience).label


@dataclass(frozen=True, slots=True)
class SeenPage(ListedPage):
    other_names: tuple[str, ...]
    text: str
    gm_text: str
    """Empty for a player."""
    fate: str
    style: str
    """Empty for any page but a handout."""
    visions: tuple[SeenVision, ...]


def readable(viewer: Viewer, through: str = "") -> Q:
    """The condition on a page, or on the one that another row points at, as in `"page__"`."""
    standing = Q(**{f"{through}deleted": False})
    return standing & _in_audience(viewer, through) & viewer.visions.allowed_pages(through)


def _in_audience(viewer: Viewer, through: str = "") -> Q:
    if viewer.is_gm:
        return Q()
    chosen_for = Page.readers.through.objects.filter(user=viewer.user_id).values("page")
    return (
        Q(**{f"{through}audience": Page.Audience.EVERYONE})
        | Q(**{f"{through}keeper": viewer.user_id})
        | Q(**{f"{through}id__in": chosen_for})
    )


def pages(viewer: Viewer) -> QuerySet[Page]:
    """Rows, which still hold the GM's part. Templates and files get `listed` or `see` of them."""
    return Page.objects.filter(readable(viewer), campaign=viewer.campaign.id)


def worth_listing(viewer: Viewer) -> QuerySet[Page]:
    """All but those that a bond made, and on which this viewer would find nothing written."""
    bonds = Bond.objects.filter(character__in=viewer.characters(), made_page=True)
    empty = Q(text="", other_names="", picture=None)
    if viewer.is_gm:
        empty &= Q(~Exists(PagePicture.objects.filter(page=OuterRef("id"))), gm_text="")
    return pages(viewer).exclude(Exists(bonds.filter(to_page=OuterRef("id"))) & empty)


def page(viewer: Viewer, id: UUID | str) -> Page:
    return get_object_or_404(pages(viewer), id=id)


def named(viewer: Viewer, name: str) -> QuerySet[Page]:
    """Those that have this as their name, or as another name."""
    names = PageName.objects.filter(campaign=viewer.campaign.id, key=key_of(name))
    return pages(viewer).filter(id__in=names.values("page"))


def by_name(rows: QuerySet[Page]) -> QuerySet[Page]:
    return (
        rows.filter(names__is_main=True)
        .alias(main_key=F("names__key"))
        .order_by("main_key", "kind", "names__id")
    )


def deleted(viewer: Viewer) -> QuerySet[Page]:
    """Those that the viewer can bring back."""
    rows = Page.objects.filter(campaign=viewer.campaign.id, deleted=True)
    return rows if viewer.is_gm else rows.filter(keeper=viewer.user_id)


def versions(viewer: Viewer, page: Page) -> QuerySet[PageVersion]:
    """Newest first. A player gets only their own, as the GM's may date from before a reveal."""
    rows = page.versions.order_by("-saved_at")
    return rows if viewer.is_gm else rows.filter(author=viewer.user_id, by_gm=False)


def editable(viewer: Viewer, id: UUID) -> Page:
    if not may_edit(viewer, row := page(viewer, id)):
        raise PermissionDenied("That page is not yours to change.")
    return row


def may_edit(viewer: Viewer, page: Page) -> bool:
    """Whether the viewer may edit a page that they may read."""
    return viewer.controls(page.keeper_id)


def usual_audience(author: Viewer) -> str:
    """A GM's page is hidden until they say otherwise."""
    return (Page.Audience.GM if author.is_gm else Page.Audience.EVERYONE).value


def readers_in_words(viewer: Viewer, page: Page) -> str:
    """Only the GM and the page's author are told who else was chosen."""
    if page.audience == Page.Audience.EVERYONE:
        return "Everyone"
    if not viewer.controls(page.keeper_id):
        return Page.Audience.CHOSEN.label
    return the_gm_and(viewer, [page.keeper, *page.readers.order_by("folded_name")])


def listed(rows: QuerySet[Page]) -> list[ListedPage]:
    values = rows.values_list("id", "campaign", "name", "kind", "audience", "picture", "keeper")
    return [ListedPage(*each) for each in values]


def see(viewer: Viewer, page: Page) -> SeenPage:
    return SeenPage(
        id=page.id,
        campaign_id=page.campaign_id,
        name=page.name,
        kind=page.kind,
        audience=page.audience,
        picture_id=page.picture_id,
        keeper_id=page.keeper_id,
        other_names=tuple(page.other_names.splitlines()),
        text=viewer.visions.as_read(page).text,
        gm_text=page.gm_text if viewer.is_gm else "",
        fate=page.fate,
        style=page.style if page.kind == Page.Kind.HANDOUT else "",
        visions=viewer.visions.beside(page),
    )


def handout_of(viewer: Viewer) -> ListedPage | None:
    """The page that the GM has put on this member's screen, while they may still read it."""
    id = viewer.membership.handout_id
    return next(iter(listed(pages(viewer).filter(id=id))), None) if id else None
