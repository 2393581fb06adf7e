"""The pages on which a GM publishes a book, and each member says whether their words are in it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaign.play import book_links
from campaign.serving.public_url import reach_warning, site_url
from campaign.visible.book_links import see_links
from campaign.visible.viewer import Viewer, onlooker
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import go_to, page_of


@require_GET
@member_view
def links(request: Request, viewer: Viewer) -> HttpResponse:
    seen, site = see_links(viewer), site_url(request)
    published = {each.link.character_id for each in seen}
    cast = onlooker(viewer.campaign).characters().order_by("npc", "order")
    context = {
        "links": seen,
        "site": site,
        "warning": reach_warning(site),
        "chronicle_is_published": None in published,
        "arcs": [each for each in cast if each.id not in published] if viewer.is_gm else [],
    }
    return render(request, "chronicle/links.html", context)


@require_POST
@gm_view
def publish(request: Request, gm: Viewer, character_id: UUID | None = None) -> HttpResponse:
    book_links.publish(gm, gm.character(character_id) if character_id else None)
    notice = "It is published. Each member is told, and asked about their own words."
    return go_to(request, notice, page_of(gm, "book_links"))


@require_POST
@gm_view
def revoke(request: Request, gm: Viewer, link_id: UUID) -> HttpResponse:
    book_links.revoke(gm, link_id)
    return go_to(request, "That link no longer works.", page_of(gm, "book_links"))


@require_POST
@member_view
def answer(request: Request, viewer: Viewer, link_id: UUID, given: bool) -> HttpResponse:
    book_links.answer(viewer, link_id, given=given)
    notice = f"What you write as a player is {'in' if given else 'left out of'} that book."
    return go_to(request, notice, page_of(viewer, "book_links"))
