"""A page's earlier versions."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.play import pages as play
from campaign.visible import pages
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, member_view
from campaign.web.shared.http.responses import form_page, go_to, posted, refusals_on
from campaign.world.limits import VERSIONS_KEPT


@member_view
def versions(request: Request, viewer: Viewer, page_id: UUID) -> HttpResponse:
    row = pages.editable(viewer, page_id)
    context = {
        "page": pages.see(viewer, row),
        "versions": pages.versions(viewer, row).values("id", "name", "author_name", "saved_at"),
        "kept": VERSIONS_KEPT,
    }
    return render(request, "world/versions.html", context)


@member_view
def version(request: Request, viewer: Viewer, page_id: UUID, version_id: UUID) -> HttpResponse:
    row, form = pages.editable(viewer, page_id), forms.Form(posted(request))
    earlier = get_object_or_404(pages.versions(viewer, row), id=version_id)
    if form.is_valid():
        with refusals_on(form):
            play.restore(viewer, row, earlier)
            return go_to(request, "That version is restored.", row)
    return form_page(
        request,
        "world/version.html",
        form,
        title=earlier.name,
        button="Restore this version",
        version=earlier,
        held_back=play.as_restored(viewer, row, earlier).held_back,
        page=pages.see(viewer, row),
        readers=pages.readers_in_words(viewer, row),
    )
