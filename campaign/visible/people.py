from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest

from campaign.models import Campaign
from campaign.serving.public_url import reach_warning, site_url
from campaign.text.wiki_links import as_labels
from campaign.visible.viewer import Viewer


class SeenMember(NamedTuple):
    id: UUID
    name: str
    is_gm: bool
    is_owner: bool
    is_you: bool
    is_guest: bool
    can_be_let_back_in: bool
    characters: list[str]


class SeenInvitation(NamedTuple):
    id: UUID
    url: str
    warning: str
    expires_at: datetime | None


class ReadyMade(NamedTuple):
    id: UUID
    name: str
    pronouns: str
    biography: str


def members(viewer: Viewer) -> list[SeenMember]:
    played = list(viewer.characters().order_by("order").values_list("player", "name"))
    return [
        SeenMember(
            member.id,
            member.user.username,
            member.is_gm,
            member.user_id == viewer.campaign.creator_id,
            member.user_id == viewer.user_id,
            member.user.is_guest,
            viewer.is_gm and member.user.is_guest_only_of(viewer.campaign.id),
            [name for player_id, name in played if player_id == member.user_id],
        )
        for member in viewer.campaign.memberships.select_related("user").order_by(
            "-is_gm", "user__folded_name"
        )
    ]


def invitations(viewer: Viewer, request: HttpRequest) -> list[SeenInvitation]:
    """Those that still work, and only for a GM."""
    if not viewer.is_gm:
        return []
    site = site_url(request)
    return [
        SeenInvitation(invitation.id, url, reach_warning(url), invitation.expires_at)
        for invitation in viewer.campaign.invitations.filter(revoked=False).order_by("-created_at")
        if not invitation.expired
        for url in [site + invitation.get_absolute_url()]
    ]


def ready_made(campaign: Campaign) -> list[ReadyMade]:
    """The characters that any player may see and claim, for someone who holds an invitation."""
    waiting = campaign.characters.filter(claimable=True, hidden=False, undone=False)
    return [
        ReadyMade(each.id, each.name, each.pronouns, as_labels(each.biography).partition("\n")[0])
        for each in waiting.order_by("order")
        if not each.left
    ]
