"""The GM's choice of scenes for the book. Like words, it is outside undo."""

from campaign.models import Event
from campaign.play import stamps
from campaign.play.ledger import locked
from campaign.visible.scenes import with_their_scenes
from campaign.visible.viewer import Viewer


def place(gm: Viewer, event: Event, how: Event.InChronicle) -> None:
    """Put the event's whole scene into the chronicle, or leave it out."""
    gm.require_gm()
    with locked(gm, stamps.gms, even_if_archived=True):
        ids = [each.id for each in with_their_scenes([gm], [event])]
        Event.objects.filter(id__in=ids).update(in_chronicle=how)
