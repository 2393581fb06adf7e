"""Visions, on their way into and out of a campaign file."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any
from uuid import UUID

from django.db.models import F, QuerySet
from pydantic import StringConstraints

from campaign import models
from campaign.exchange.campaign_file.audit import Damaged, checking
from campaign.exchange.campaign_file.ids import places_of
from campaign.exchange.campaign_file.values import Count, Id, Part, Values
from campaign.models.characters import WRITING_LIMIT
from campaign.models.pages import PAGE_NAME_LIMIT
from campaign.models.visions import MOST_VISIONS
from campaign.world import link_index

_LONGEST = WRITING_LIMIT + 2 * PAGE_NAME_LIMIT
"""A played scene's version ends with a line that names its handout."""


class Vision(Part):
    """It is of an event, by `seq`; of a page; or of one of `scenes`, from 1."""

    event: Count | None = None
    page: Id | None = None
    scene: Count | None = None
    character: Id
    text: Annotated[str, StringConstraints(pattern=r"\S", max_length=_LONGEST)]
    in_force: bool
    edited: bool
    revealed: bool


def export_visions(campaign: models.Campaign, numbered: Callable[[str], str]) -> list[Values]:
    """It needs the lock."""
    scenes = places_of(campaign.planned_scenes.all())
    rows: QuerySet[Any] = campaign.visions.annotate(seq=F("event__seq"))
    return [
        {
            "event": each.seq,
            "page": each.page_id and numbered(str(each.page_id)),
            "scene": each.scene_id and scenes[each.scene_id],
            "character": numbered(str(each.character_id)),
            **{name: getattr(each, name) for name in ("text", "in_force", "edited", "revealed")},
        }
        for each in rows
    ]


def id_of_vision(new_id: Callable[[object], str], place: int) -> UUID:
    """It is known beforehand, since a vision's links are saved first."""
    return UUID(new_id(f"vision {place}"))


def import_visions(
    campaign: models.Campaign,
    new_id: Callable[[object], str],
    scene_ids: Sequence[UUID],
    batch: Sequence[Any],
) -> None:
    """Save a file's visions, once its events and pages are saved."""
    with checking("its visions"):
        if campaign.visions_are == models.Campaign.Visions.UNUSED:
            raise Damaged("the campaign has never had them in use")
        for order, given in enumerate(batch, campaign.visions.count()):
            if order >= MOST_VISIONS:
                raise Damaged(f"a campaign can have {MOST_VISIONS}")
            vision = Vision.model_validate(given)
            subjects = list(_subjects(campaign, vision, new_id, scene_ids))
            character = campaign.characters.filter(id=new_id(vision.character)).first()
            if len(subjects) != 1 or subjects[0] is None or character is None:
                raise Damaged("one has no one thing to be of, or no character to be for")
            row, is_new = subjects[0].visions.get_or_create(
                character=character,
                defaults=vision.model_dump(exclude={"event", "page", "scene", "character"})
                | {"id": id_of_vision(new_id, order + 1), "campaign": campaign, "order": order},
            )
            if not is_new:
                raise Damaged("a character has two of the same thing")
            link_index.record(campaign, [row], copied=True)


def _subjects(
    campaign: models.Campaign,
    vision: Vision,
    new_id: Callable[[object], str],
    scene_ids: Sequence[UUID],
) -> Iterator[models.Event | models.Page | models.PlannedScene | None]:
    if vision.event:
        yield campaign.events.filter(seq=vision.event).first()
    if vision.page:
        yield campaign.pages.filter(id=new_id(vision.page)).first()
    if vision.scene:
        yield campaign.planned_scenes.filter(id__in=scene_ids[vision.scene - 1 :][:1]).first()
