"""The GM shows a page, and the players see it on their screens."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.play import showing
from campaign.visible import links, pages
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import done, form_page, one_time_key, posted, refusals_on
from campaign.web.world.forms import ShowForm


@gm_view
def show(request: Request, gm: Viewer, page_id: UUID) -> HttpResponse:
    row = pages.page(gm, page_id)
    form = ShowForm(posted(request), gm, pages.see(gm, row))
    if form.is_valid():
        with refusals_on(form):
            on_screens = form.cleaned_data["on_screens"]
            showing.show(gm, row, form.players(), on_screens=on_screens, key=one_time_key(request))
            readers = pages.readers_in_words(gm, pages.page(gm, page_id))
            return done(request, f"It is in the timeline. Who can read it: {readers}.", row)
    lead = "They can read it from now on, and their timeline says so. The GM's part stays yours."
    title = f"Show {row.name}"
    return form_page(request, "form.html", form, title=title, lead=lead, button="Show it")


@member_view
def handout(request: Request, viewer: Viewer, page_id: UUID) -> HttpResponse:
    row = pages.page(viewer, page_id)
    if pages.may_edit(viewer, row):
        row.text = links.text_to_edit(viewer, row)
    return render(request, "world/handout.html", {"page": pages.see(viewer, row)})


@require_POST
@member_view
def put_away(request: Request, viewer: Viewer) -> HttpResponse:
    showing.put_away(viewer)
    return done(request, "You can find it again under World.", viewer.campaign)
