"""The public links to a campaign's books, and whose words may be read through them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import BookConsent, BookLink
from campaign.visible.viewer import Viewer

_WORKING = Q(character=None) | Q(character__hidden=False, character__undone=False)
"""An arc's link stops working while its character is hidden."""


class SeenLink(NamedTuple):
    link: BookLink
    works: bool
    mine: bool | None
    """The viewer's answer, if they have given one."""
    answers: list[tuple[str, bool | None]]
    """Each player's answer, which only a GM gets."""


def link_with(token: str) -> BookLink:
    links = BookLink.objects.filter(_WORKING, campaign__deleted=False)
    return get_object_or_404(links.select_related("campaign", "character"), token=token)


def links_of(viewer: Viewer) -> QuerySet[BookLink]:
    links = viewer.campaign.book_links.select_related("character")
    return links if viewer.is_gm else links.filter(_WORKING)


def see_links(viewer: Viewer) -> list[SeenLink]:
    consents = BookConsent.objects.filter(link__campaign=viewer.campaign)
    given = {(link, user): yes for link, user, yes in consents.values_list("link", "user", "given")}
    players = viewer.campaign.memberships.filter(is_gm=False).order_by("user__username")
    asked = list(players.values_list("user", "user__username")) if viewer.is_gm else []
    links = sorted(
        links_of(viewer), key=lambda link: link.character.order if link.character else -1
    )
    return [
        SeenLink(
            link,
            works=not (link.character and (link.character.hidden or link.character.undone)),
            mine=given.get((link.id, viewer.user_id)),
            answers=[(name, given.get((link.id, user))) for user, name in asked],
        )
        for link in links
    ]


def unanswered(viewers: Sequence[Viewer]) -> list[tuple[Viewer, BookLink]]:
    """The links to a book that one person has yet to answer, in one query."""
    if not viewers:
        return []
    by_campaign = {each.campaign.id: each for each in viewers}
    answers = BookConsent.objects.filter(link=OuterRef("pk"), user=viewers[0].user_id)
    links = BookLink.objects.filter(_WORKING, ~Exists(answers), campaign__in=by_campaign)
    in_order = links.select_related("character").order_by("character__order")
    return [(by_campaign[link.campaign_id], link) for link in in_order]


def consenting(link: BookLink) -> set[int]:
    """Someone who has left can no longer say no, so their yes has lapsed."""
    members = link.campaign.memberships.values("user")
    return set(link.consents.filter(given=True, user__in=members).values_list("user", flat=True))
