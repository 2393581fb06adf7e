"""The links by which people join a campaign."""

from datetime import timedelta
from uuid import uuid4, uuid5

from django.utils import timezone

from campaign.models import Invitation
from campaign.play import stamps
from campaign.play.ledger import locked
from campaign.visible.viewer import Viewer


def ready_invitation(gm: Viewer) -> Invitation:
    """The newest that will work for another day, or else a new one for a week."""
    gm.require_gm()
    now = timezone.now()
    with locked(gm, stamps.nobody) as campaign:
        working = campaign.invitations.filter(revoked=False).order_by("created_at")
        lasting = working.exclude(expires_at__lt=now + timedelta(days=1))
        return lasting.last() or campaign.invitations.create(expires_at=now + timedelta(weeks=1))


def invite_for(gm: Viewer, lifetime: timedelta | None, *, key: str = "") -> None:
    gm.require_gm()
    with locked(gm, stamps.nobody) as campaign:
        campaign.invitations.get_or_create(
            id=uuid5(campaign.id, ascii(key)) if key else uuid4(),
            defaults={"expires_at": timezone.now() + lifetime if lifetime else None},
        )


def revoke_invitation(gm: Viewer, invitation: Invitation) -> None:
    gm.require_gm()
    with locked(gm, stamps.nobody, even_if_archived=True):
        Invitation.objects.filter(id=invitation.id).update(revoked=True)
