"""What a former member may know of a campaign: only why they are out of it."""

from uuid import UUID

from campaign.models import Event, User
from mechanics.common import facts

_REASONS = {
    facts.MEMBER_LEFT.key: "You have left that campaign.",
    facts.MEMBER_REMOVED.key: "The GM has removed you from that campaign.",
}


def why_out_of(user: User, campaign_id: UUID) -> str:
    """Someone who was never in it gets the same answer as for a campaign that does not exist."""
    departures = Event.objects.filter(
        campaign=campaign_id,
        campaign__deleted=False,
        action__in=_REASONS,
        facts__0__data__member=user.username,
    )
    latest = departures.order_by("seq").last()
    return _REASONS[latest.action] if latest else "That campaign has been deleted by its owner."
