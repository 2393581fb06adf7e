"""The GM shows a page, and the players see it on their screens."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.play import showing
from campaign.play.pages import edit
from campaign.visible import links, pages
from campaign.visible.pictures import gallery
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import (
    done,
    form_page,
    go_to,
    one_time_key,
    posted,
    refusals_on,
)
from campaign.web.shared.http.reviews import review_of, save_review
from campaign.web.world.forms import ShareForm, ShowForm

_SHARE = "world/share.html"


@gm_view
def show(request: Request, gm: Viewer, page_id: UUID) -> HttpResponse:
    row = pages.page(gm, page_id)
    form = ShowForm(posted(request), gm, pages.see(gm, row))
    if form.is_valid():
        with refusals_on(form):
            save_review(request, gm, row)
            on_screens = form.cleaned_data["on_screens"]
            showing.show(gm, row, form.players(), on_screens=on_screens, key=one_time_key(request))
            readers = pages.readers_in_words(gm, pages.page(gm, page_id))
            return done(request, f"It is in the timeline. Who can read it: {readers}.", row)
    lead = "They can read it from now on, and their timeline says so. The GM's part stays yours."
    title = f"Show {row.name}"
    words = {"title": title, "lead": lead, "button": "Show it"}
    return form_page(request, _SHARE, form, review=review_of(request, gm, row), **words)


@gm_view
def share(request: Request, gm: Viewer, page_id: UUID) -> HttpResponse:
    """The edit form leads here when it would give an imported page its first readers."""
    row = pages.page(gm, page_id)
    wanted = {"audience": request.GET.get("audience"), "players": request.GET.getlist("players")}
    form = ShareForm(posted(request), gm, wanted)
    if form.is_valid():
        with refusals_on(form):
            save_review(request, gm, row)
            edit(gm, row, {"audience": form.cleaned_data["audience"]}, readers=form.players())
            return go_to(request, f"Who can read it: {pages.readers_in_words(gm, row)}.", row)
    lead = f"Who can read it until you share it: {pages.readers_in_words(gm, row)}."
    words = {"title": f"Share {row.name}", "lead": lead, "button": "Share it"}
    return form_page(request, _SHARE, form, review=review_of(request, gm, row), **words)


@member_view
def handout(request: Request, viewer: Viewer, page_id: UUID) -> HttpResponse:
    row = pages.page(viewer, page_id)
    if pages.may_edit(viewer, row):
        row.text = links.text_to_edit(viewer, row)
    context = {"page": pages.see(viewer, row), "gallery": gallery(viewer, row.id)}
    return render(request, "world/handout.html", context)


@require_POST
@member_view
def put_away(request: Request, viewer: Viewer) -> HttpResponse:
    showing.put_away(viewer)
    return done(request, "You can find it again under World.", viewer.campaign)
