"""Deleting a campaign. It is out of reach at once, and its owner has a while to recover it."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import (
    Campaign,
    Deletion,
    DiscordWebhook,
    GameDraft,
    Invitation,
    Membership,
    User,
    WaitingNote,
)
from campaign.play import stamps
from campaign.play.ledger import locked
from campaign.store import erasing, set_aside
from campaign.visible.viewer import Viewer, viewer_of
from mechanics.errors import Forbidden, Refused

DAYS_TO_RECOVER = 30
_WAYS_IN = (Membership, Invitation, DiscordWebhook)


def delete(viewer: Viewer, *, erase_now: bool = False) -> None:
    _require_owner(viewer, viewer.campaign)
    erasing.discard(WaitingNote.objects.filter(member__campaign=viewer.campaign))
    with locked(viewer, stamps.nobody, even_if_archived=True) as campaign:
        _require_owner(viewer, campaign)
        campaign.deleted = True
        campaign.save(update_fields=["deleted"])
        Deletion.objects.create(
            campaign=campaign,
            erase_at=timezone.now() + timedelta(days=DAYS_TO_RECOVER),
            ways_in=set_aside.take_out(*(e.objects.filter(campaign=campaign) for e in _WAYS_IN)),
        )
        GameDraft.objects.filter(campaign=campaign).update(campaign=None)
    if erase_now:
        erase(viewer.membership.user, campaign.id)


def recoverable_by(owner: User) -> QuerySet[Deletion]:
    return Deletion.objects.filter(campaign__creator=owner).order_by("-erase_at")


@transaction.atomic
def recover(owner: User, campaign_id: UUID) -> Viewer:
    """Bring a campaign back with its members as they were. Asking twice does no harm."""
    campaign = Campaign.objects.filter(id=campaign_id, creator=owner)
    if deletion := Deletion.objects.select_for_update().filter(campaign__in=campaign).first():
        set_aside.put_back(deletion.ways_in)
        deletion.delete()
        campaign.update(deleted=False)
    if not campaign.filter(deleted=False).exists():
        raise Refused("That campaign has been erased.")
    viewer = viewer_of(owner, campaign_id)
    stamps.move(viewer.campaign, stamps.everyone, stamps.no_news)
    return viewer


def erase(owner: User, campaign_id: UUID) -> None:
    """Erase a deleted campaign for good."""
    if recoverable_by(owner).filter(campaign=campaign_id).delete()[0]:
        erasing.begin(campaign_id)


def erase_overdue() -> None:
    if (overdue := Deletion.objects.filter(erase_at__lte=timezone.now())).exists():
        overdue.delete()
        erasing.resume()


def _require_owner(viewer: Viewer, campaign: Campaign) -> None:
    if campaign.creator_id != viewer.user_id:
        raise Forbidden("Only the campaign's owner can delete it.")
