"""The GMs' scratch pad. A save is merged with whatever was saved meanwhile."""

from campaign.models.campaigns import SCRATCH_PAD_LIMIT
from campaign.play import stamps
from campaign.play.ledger import locked
from campaign.text.merging import merged
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused


def save(gm: Viewer, began_as: str, text: str) -> str:
    """Gives what the pad holds now."""
    gm.require_gm()
    if text == began_as:
        return gm.campaign.scratch_pad
    with locked(gm, stamps.gms) as campaign:
        campaign.scratch_pad = merged(began_as, text, campaign.scratch_pad, while_typing=True)
        if len(campaign.scratch_pad) > SCRATCH_PAD_LIMIT:
            raise Refused(
                f"With what was saved meanwhile, this is over {SCRATCH_PAD_LIMIT:,} characters.",
                "text",
            )
        campaign.save(update_fields=["scratch_pad"])
    return campaign.scratch_pad
