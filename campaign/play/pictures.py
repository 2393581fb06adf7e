"""Giving something a picture. Like words, pictures are outside undo."""

from typing import NamedTuple

from django.db.models import Count, Sum

from campaign.models import Campaign, Character, Picture
from campaign.play import stamps
from campaign.play.ledger import locked
from campaign.store.images import Encoded
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused


class Allowance(NamedTuple):
    pictures: int
    megabytes: int


# Two, so that being refused tells a player nothing of hidden pictures.
FOR_GMS = Allowance(pictures=5_000, megabytes=150)
FOR_PLAYERS = Allowance(pictures=1_000, megabytes=30)


def set_portrait(viewer: Viewer, character: Character, image: Encoded | None) -> None:
    viewer.require_control(character)
    with locked(viewer, lambda member: member.is_gm or not character.hidden):
        character.refresh_from_db()
        replace(viewer, character, image)


def set_cover(gm: Viewer, image: Encoded | None) -> None:
    gm.require_gm()
    with locked(gm, stamps.everyone) as campaign:
        replace(gm, campaign, image)


def replace(author: Viewer, owner: Campaign | Character, image: Encoded | None) -> None:
    """It needs the lock, and the owner as read under it."""
    if owner.picture_id:
        Picture.objects.filter(id=owner.picture_id).delete()
    owner.picture = keep(author.campaign, image, by_gm=author.is_gm) if image else None
    owner.save(update_fields=["picture"])


def keep(campaign: Campaign, image: Encoded, *, by_gm: bool) -> Picture:
    """It needs the lock. The caller gives the picture its owner."""
    picture = campaign.pictures.create(by_gm=by_gm, size=len(image.whole), **image._asdict())
    _check_room(campaign, by_gm=by_gm)
    return picture


def _check_room(campaign: Campaign, *, by_gm: bool) -> None:
    """Refuse pictures past the limit. Call it after a save, inside its transaction."""
    allowed, whose = (FOR_GMS, "The GM's") if by_gm else (FOR_PLAYERS, "The players'")
    kept = campaign.pictures.filter(by_gm=by_gm).aggregate(
        count=Count("id"), size=Sum("size", default=0)
    )
    if kept["count"] > allowed.pictures or kept["size"] > allowed.megabytes * 10**6:
        raise Refused(
            f"{whose} pictures can number {allowed.pictures:,} and take {allowed.megabytes} MB. "
            "Remove some to make room."
        )
