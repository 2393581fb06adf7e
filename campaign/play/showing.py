"""Showing a page to the players, which is an event."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from campaign.models import Event, Link, Membership, Page, PlannedScene
from campaign.models.history import handout_line_in
from campaign.play.ledger import Ledger, locked, once
from campaign.play.pages import choose_readers
from campaign.text.wiki_links import keys_in, link_to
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
    """Show a page to these users, or else to everyone. Whoever could read it still can."""

    def write(ledger: Ledger) -> None:
        row = pages.page(gm, page.id)
        members = ledger.campaign.memberships.filter(is_gm=False)
        if players is None:
            _open_to_everyone(row, readers_before=None)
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
    """Put a page on every player's screen, with an event that links to it. It needs the lock."""
    _lend(page)
    Membership.objects.filter(campaign=page.campaign_id, is_gm=False).update(handout=page)
    link_index.point_at(page, event)


def take_back_handout(event: Event) -> None:
    """Its scene is undone. The handout goes back to those who could read it before.

    It stays open if the GM has shared it since, or if another scene that stands handed it out.
    """
    for page in Page.objects.filter(id__in=_pages_linked_in(event)):
        if page.readers_before_a_scene is not None and not _is_still_handed_out(page):
            Membership.objects.filter(handout=page).update(handout=None)
            readers, page.readers_before_a_scene = page.readers_before_a_scene, None
            had_any = readers or page.reader_characters.exists()
            _set_readers(page, Page.Audience.CHOSEN if had_any else Page.Audience.GM, readers)


def hand_out_again(event: Event) -> None:
    """The undo of its scene is taken back."""
    handout = PlannedScene.objects.filter(submissions=event.submission_id).values("handout")
    for page in Page.objects.filter(id__in=handout).filter(id__in=_pages_linked_in(event)):
        _lend(page)


def put_away(viewer: Viewer) -> None:
    """The handout leaves this member's screens."""

    def is_them(member: Viewer) -> bool:
        return member.user_id == viewer.user_id

    with locked(viewer, is_them, even_if_archived=True):
        Membership.objects.filter(id=viewer.membership.id).update(handout=None)


def _is_still_handed_out(page: Page) -> bool:
    """A scene may have left the plan since it was played, and its words may have been edited."""
    played = Event.objects.filter(campaign=page.campaign_id, action=Event.SET_SCENE, undone=False)
    if played.filter(submission__planned_scene__handout=page).exists():
        return True
    links = Link.objects.filter(page=page, in_event__in=played).values_list("key", "in_event__text")
    return any(key in keys_in(handout_line_in(Event.SET_SCENE, text)) for key, text in links)


def _pages_linked_in(event: Event) -> QuerySet[Link, Any]:
    return Link.objects.filter(source=event.id).values("page")


def _lend(page: Page) -> None:
    if page.audience != Page.Audience.EVERYONE:
        _open_to_everyone(page, readers_before=list(page.readers.values_list("id", flat=True)))


def _open_to_everyone(page: Page, *, readers_before: list[int] | None) -> None:
    reviews.require_review(page)
    page.readers_before_a_scene = readers_before
    _set_readers(page, Page.Audience.EVERYONE, ())


def _set_readers(page: Page, audience: str, user_ids: Collection[int]) -> None:
    page.audience = audience
    page.save(update_fields=["audience", "readers_before_a_scene"])
    choose_readers(page, user_ids)
    link_index.offer_again(page)


def _open_to(page: Page, user_ids: list[int]) -> None:
    if not user_ids:
        raise Refused("Choose at least one player.", "players")
    reviews.require_review(page)
    if page.audience != Page.Audience.EVERYONE:
        page.audience = Page.Audience.CHOSEN
        page.save(update_fields=["audience"])
        page.readers.add(*user_ids)
        link_index.offer_again(page)
    elif page.readers_before_a_scene is not None:
        page.readers_before_a_scene = sorted({*page.readers_before_a_scene, *user_ids})
        page.save(update_fields=["readers_before_a_scene"])


def title_for(kind: str) -> str:
    return f"The GM shows a {kind}"


def _tell(
    ledger: Ledger, page: Page, audience: str = Audience.EVERYONE, confidant_id: int | None = None
) -> None:
    event = ledger.add(
        kind=Event.Kind.WRITING,
        action=Event.SHOW_PAGE,
        title=title_for(page.kind),
        text=link_to(page.name),
        audience=audience,
        confidant_id=confidant_id,
    )
    link_index.point_at(page, event)
