"""The world's lists in a campaign file. Like the events, they are read a batch at a time."""

from typing import Annotated

from django.db.models import Model
from pydantic import StringConstraints

from campaign import models
from campaign.exchange.campaign_file.values import Count, Id, Line, Many, Moment, Part
from campaign.models.pages import OTHER_NAMES_LIMIT, PAGE_NAME_LIMIT, PAGE_TEXT_LIMIT

PageName = Annotated[str, StringConstraints(pattern=r"\S", max_length=PAGE_NAME_LIMIT)]
PageText = Annotated[str, StringConstraints(max_length=PAGE_TEXT_LIMIT)]


class PageWords(Part):
    name: PageName
    other_names: Annotated[str, StringConstraints(max_length=OTHER_NAMES_LIMIT)]
    text: PageText
    gm_text: PageText


class Page(PageWords):
    id: Id
    kind: models.Page.Kind
    audience: models.Page.Audience
    keeper_character: Id | None
    reader_characters: Many[Id]
    lent: bool = False
    """It is open to everyone only as a scene's handout, and `reader_characters` read it before."""
    style: models.Page.Style = models.Page.Style.PLAIN
    deleted: bool
    fate: Annotated[str, StringConstraints(pattern=f"^(|{'|'.join(models.Page.Fate.values)})$")]
    fate_session: Count
    pinned: bool = False
    imported_from: Annotated[str, StringConstraints(max_length=65_535)]


class PageVersion(PageWords):
    page: Id
    author_name: Line
    by_gm: bool
    saved_at: Moment


class Link(Part):
    """A link that points at something. One that names no text is in the pitch."""

    source: Id | None
    in_event: Count | None
    in_scene: Count | None = None
    in_vision: Count | None = None
    """Scenes and visions have no ids, so these count from 1."""
    in_gm_part: bool
    key: PageName
    page: Id | None
    character: Id | None


EXPORTED: dict[type[Model], type[Part]] = {
    models.Page: Page,
    models.PageVersion: PageVersion,
    models.Link: Link,
}
