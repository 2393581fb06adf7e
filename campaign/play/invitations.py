"""The links by which people join a campaign."""

from datetime import timedelta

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
