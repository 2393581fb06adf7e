"""What one member is offered beside another's name."""

from typing import NamedTuple

from campaign.visible.people import SeenMember
from campaign.visible.viewer import Viewer


class Change(NamedTuple):
    route: str
    label: str


def changes_to(member: SeenMember, viewer: Viewer) -> list[Change]:
    if not (member.is_you or (viewer.is_gm and not member.is_owner)):
        return []
    changes = [Change("guest_link", "Sign-in link")] if member.can_be_let_back_in else []
    if viewer.is_gm and not viewer.campaign.archived:
        if member.is_gm:
            changes.append(
                Change("demote", "Become a player" if member.is_you else "Make a player")
            )
        elif not member.is_guest:
            changes.append(Change("promote", "Make co-GM"))
    if member.is_gm and not member.is_you and viewer.campaign.creator_id == viewer.user_id:
        changes.append(Change("make_owner", "Make owner"))
    return [*changes, Change("remove_member", "Leave" if member.is_you else "Remove")]
