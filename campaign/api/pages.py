"""The routes for the world's pages. Their docstrings are shown on the OpenAPI page."""

from typing import Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from campaign.api.routes import Request, RetryKey
from campaign.api.shapes import Vision
from campaign.models import Page as Row
from campaign.play import pages as play
from campaign.serving.public_url import site_url
from campaign.visible import links, pages
from campaign.visible.viewer import Viewer, viewer_of

router = Router()


class NewPage(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)

    name: str
    kind: Row.Kind = Field(Row.Kind.PERSON, strict=False)
    text: str = ""
    gm_text: str = ""
    """Only a GM can send it, and no player ever reads it."""
    audience: Literal["everyone", "gm"] | None = None
    """If absent, a GM's page is for the GM, and a player's for everyone."""


class Reference(BaseModel):
    """A page or a character."""

    id: UUID
    name: str
    kind: str
    url: str


class Mention(Reference):
    """A page, a character or an event."""


class Page(Reference):
    """`url` is its address on the site."""

    audience: str


class PageWithText(Page):
    model_config = ConfigDict(use_attribute_docstrings=True)

    other_names: list[str]
    text: str
    """For a player, a link that leads nowhere is only its label."""
    gm_text: str | None = None
    """Only a GM gets it."""
    visions: list[Vision]
    links: list[Reference]
    backlinks: list[Mention]


@router.get("/campaigns/{uuid:id}/pages", response=list[Page], url_name="pages")
def list_pages(request: Request, id: UUID) -> list[Page]:
    """The pages that you may read, by name."""
    rows = pages.by_name(pages.pages(viewer_of(request.auth, id)))
    site = site_url(request)
    return [_page(site, each) for each in pages.listed(rows)]


@router.post(
    "/campaigns/{uuid:id}/pages", response=PageWithText, url_name="pages", exclude_none=True
)
def create_page(request: Request, id: UUID, new: NewPage, once: RetryKey = "") -> PageWithText:
    """A player can always read a page that they made."""
    viewer = viewer_of(request.auth, id)
    audience = new.audience or pages.usual_audience(viewer)
    given = play.NewPage(
        new.name, new.kind.value, text=new.text, gm_text=new.gm_text, audience=audience
    )
    return _with_text(request, viewer, play.create(viewer, given, key=once))


@router.get("/pages/{uuid:id}", response=PageWithText, url_name="page", exclude_none=True)
def read_page(request: Request, id: UUID) -> PageWithText:
    """One page, with where its links lead you and what mentions it."""
    campaign_id = get_object_or_404(Row.objects.only("campaign"), id=id).campaign_id
    viewer = viewer_of(request.auth, campaign_id)
    return _with_text(request, viewer, pages.page(viewer, id))


def _page(site: str, page: pages.ListedPage) -> Page:
    url = site + page.url
    return Page(id=page.id, name=page.name, kind=page.kind, url=url, audience=page.audience)


def _with_text(request: Request, viewer: Viewer, row: Row) -> PageWithText:
    site = site_url(request)

    def whole(each: links.Destination) -> dict[str, object]:
        return each._replace(url=site + each.url)._asdict()

    seen = pages.see(viewer, row)
    return PageWithText(
        **dict(_page(site, seen)),
        other_names=list(seen.other_names),
        text=links.text_as_read(viewer, row),
        gm_text=seen.gm_text if viewer.is_gm else None,
        visions=[Vision.model_validate(each) for each in seen.visions],
        links=[Reference.model_validate(whole(each)) for each in links.from_page(viewer, row)],
        backlinks=[Mention.model_validate(whole(each)) for each in links.to_page(viewer, row)],
    )
