"""Publishing a book at an address that needs no account, and each member's say in it."""

from uuid import UUID

from campaign.models import BookConsent, BookLink, Character
from campaign.play import stamps
from campaign.play.ledger import locked
from campaign.visible.book_links import links_of
from campaign.visible.viewer import Viewer, onlooker
from mechanics.errors import Refused


def publish(gm: Viewer, character: Character | None = None) -> BookLink:
    """The chronicle, or one character's arc. A book that is published already keeps its link."""
    gm.require_gm()
    with locked(gm, stamps.everyone, even_if_archived=True) as campaign:
        if character and not onlooker(campaign).characters().filter(id=character.id).exists():
            raise Refused(f"{character.name} is hidden from the players.")
        link, _ = campaign.book_links.get_or_create(character=character)
        link.consents.get_or_create(user_id=gm.user_id, defaults={"given": True})
    return link


def revoke(gm: Viewer, link_id: UUID) -> None:
    """The answers go with it, so publishing again asks everyone afresh."""
    gm.require_gm()
    with locked(gm, stamps.everyone, even_if_archived=True) as campaign:
        campaign.book_links.filter(id=link_id).delete()


def answer(viewer: Viewer, link_id: UUID, *, given: bool) -> None:
    """Whether the member's own words may be in that book. They can change their mind."""

    def seen_by(member: Viewer) -> bool:
        return member.is_gm or member.user_id == viewer.user_id

    with locked(viewer, seen_by, even_if_archived=True):
        if (link := links_of(viewer).filter(id=link_id).first()) is None:
            raise Refused("That link has been revoked, so nobody can read the book there.")
        BookConsent.objects.update_or_create(
            link=link, user_id=viewer.user_id, defaults={"given": given}
        )
