"""Safety tools. They bypass submissions and events, so that nothing records who used them.

Each is safe to repeat, which stands in for a one-time key.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.dispatch import Signal

from campaign.models import Campaign, SafetyNote
from campaign.play import stamps
from campaign.play.ledger import locked
from campaign.visible.viewer import Viewer
from mechanics.errors import Refused

MOST_NOTES = 200

x_card_raised = Signal()
"""Sent under the lock, with `campaign` and never the member."""


def add_note(viewer: Viewer, kind: str, text: str) -> None:
    with _anonymously(viewer) as campaign:
        if campaign.safety_notes.count() >= MOST_NOTES:
            raise Refused(f"A campaign can hold {MOST_NOTES} lines and veils at most.")
        campaign.safety_notes.get_or_create(kind=kind, text=text)


def remove_note(gm: Viewer, note: SafetyNote) -> None:
    gm.require_gm()
    with _anonymously(gm):
        note.delete()


def rule_out(viewer: Viewer, keys: Iterable[str]) -> None:
    with _anonymously(viewer) as campaign:
        campaign.ruled_out = sorted({*campaign.ruled_out, *keys})


def allow_again(gm: Viewer, key: str) -> None:
    gm.require_gm()
    with _anonymously(gm) as campaign:
        campaign.ruled_out = [each for each in campaign.ruled_out if each != key]


def raise_x_card(viewer: Viewer) -> None:
    with _anonymously(viewer) as campaign:
        campaign.x_card = True
        x_card_raised.send(Campaign, campaign=campaign)


def clear_x_card(gm: Viewer) -> None:
    gm.require_gm()
    with _anonymously(gm, even_if_archived=True) as campaign:
        campaign.x_card = False


@contextmanager
def _anonymously(viewer: Viewer, *, even_if_archived: bool = False) -> Iterator[Campaign]:
    with locked(viewer, stamps.everyone, even_if_archived=even_if_archived) as campaign:
        yield campaign
        campaign.save(update_fields=["ruled_out", "x_card"])
