"""Showing a page to the players, which is an event."""

from collections.abc import Collection

from campaign.models import Event, Membership, Page
from campaign.play.ledger import Ledger, locked, once
from campaign.play.pages import choose_readers
from campaign.text.wiki_links import link_to
from campaign.visible import pages
from campaign.visible.viewer import Viewer
from campaign.world import link_index, reviews
from mechanics.errors import Refused
from mechanics.state import Audience


def show(
    gm: Viewer,
    page: Page,
    players: Collection[int] | None = None,
    *,
    on_screens: bool = False,
    key: str = "",
) -> list[Event]:
    """To these users, or else to everyone. Whoever could read the page still can."""

    def write(ledger: Ledger) -> None:
        row = pages.page(gm, page.id)
        members = ledger.campaign.memberships.filter(is_gm=False)
        if players is None:
            _open_to_everyone(row)
            _tell(ledger, row)
        else:
            members = members.filter(user__in=players)
            user_ids = list(members.order_by("user").values_list("user", flat=True))
            _open_to(row, user_ids)
            for id in user_ids:
                _tell(ledger, row, audience=Audience.PLAYER, confidant_id=id)
        if on_screens:
            members.update(handout=row)

    gm.require_gm()
    return once(gm, key, (page.id, players and sorted(players), on_screens), write)


def hand_out(page: Page, event: Event) -> None:
    """To every player's screen, with an event whose text links to it. It needs the lock."""
    _open_to_everyone(page)
    Membership.objects.filter(campaign=page.campaign_id, is_gm=False).update(handout=page)
    link_index.point_at(page, event)


def put_away(viewer: Viewer) -> None:
    """The handout leaves this member's screens."""

    def is_them(member: Viewer) -> bool:
        return member.user_id == viewer.user_id

    with locked(viewer, is_them, even_if_archived=True):
        Membership.objects.filter(id=viewer.membership.id).update(handout=None)


def _open_to_everyone(page: Page) -> None:
    reviews.require_review(page)
    page.audience = Page.Audience.EVERYONE
    page.save(update_fields=["audience"])
    choose_readers(page, ())


def _open_to(page: Page, user_ids: list[int]) -> None:
    if not user_ids:
        raise Refused("Choose at least one player.", "players")
    reviews.require_review(page)
    if page.audience != Page.Audience.EVERYONE:
        page.audience = Page.Audience.CHOSEN
        page.save(update_fields=["audience"])
        page.readers.add(*user_ids)


def _tell(
    ledger: Ledger, page: Page, audience: str = Audience.EVERYONE, confidant_id: int | None = None
) -> None:
    event = ledger.add(
        kind=Event.Kind.WRITING,
        action="show_page",
        title=f"The GM shows a {page.kind}",
        text=link_to(page.name),
        audience=audience,
        confidant_id=confidant_id,
    )
    link_index.point_at(page, event)
