"""Choosing who plays a character."""

from collections.abc import Sequence

from campaign.models import Membership, User
from campaign.visible.viewer import Viewer
from mechanics.fields import Item

CLAIMABLE = Item("claim", "Whichever player claims them")


def player_items(members: Sequence[Membership]) -> list[Item]:
    return [Item(str(member.id), member.user.username) for member in members]


def chosen_player(members: Sequence[Membership], choice: str) -> User | None:
    return next((member.user for member in members if str(member.id) == choice), None)


def members_of(viewer: Viewer) -> list[Membership]:
    return list(viewer.campaign.memberships.select_related("user").order_by("user__folded_name"))
