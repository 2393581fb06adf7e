"""Adding, captioning and removing the pictures of a page."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.models import Page
from campaign.play import page_pictures as play
from campaign.store import allowances
from campaign.visible import pages
from campaign.visible.pictures import gallery, placement
from campaign.visible.viewer import Viewer
from campaign.web.pictures.forms import LARGEST_BATCH, CaptionForm, GmCaptionForm, PicturesForm
from campaign.web.shared.http.guards import Request, member_view
from campaign.web.shared.http.heavy import heavy_when_posted
from campaign.web.shared.http.responses import form_page, go_to, page_of, posted, refusals_on
from campaign.web.shared.http.uploads import takes_files_up_to
from mechanics.wording import counted


@takes_files_up_to(LARGEST_BATCH, "No picture was added")
@member_view
@heavy_when_posted
def page_pictures(request: Request, viewer: Viewer, page_id: UUID) -> HttpResponse:
    page, form = pages.editable(viewer, page_id), PicturesForm(request, viewer)
    if form.is_valid():
        with refusals_on(form):
            images, gm_only = form.cleaned_data["pictures"], form.cleaned_data.get("gm_only", False)
            # Never a player's, whose refusal would depend on what the GM keeps hidden.
            if viewer.is_gm:
                size = sum(len(image.whole) for image in images)
                allowances.check_room(viewer.campaign.creator, size)
            play.add(viewer, page, images, gm_only=gm_only)
            return _back(request, viewer, page, f"Saved {counted(len(images), 'picture')}.")
    return form_page(
        request,
        "pictures/on_a_page.html",
        form,
        title=f"Pictures of {page.name}",
        button="Add",
        page=pages.see(viewer, page),
        gallery=gallery(viewer, page.id),
        read_by=pages.readers_in_words(viewer, page),
    )


@member_view
def edit(request: Request, viewer: Viewer, page_id: UUID, picture_id: UUID) -> HttpResponse:
    page = pages.editable(viewer, page_id)
    row = placement(viewer, page, picture_id)
    form = (GmCaptionForm if viewer.is_gm else CaptionForm)(posted(request), row)
    if form.is_valid():
        with refusals_on(form):
            play.edit(viewer, page, picture_id, form.values(), form.opened())
            return _back(request, viewer, page, "Saved.")
    context = {"title": "Edit the picture", "button": "Save", "page_id": page.id}
    return form_page(request, "pictures/edit.html", form, picture_id=picture_id, **context)


@require_POST
@member_view
def put_first(request: Request, viewer: Viewer, page_id: UUID, picture_id: UUID) -> HttpResponse:
    page = pages.editable(viewer, page_id)
    play.put_first(viewer, page, picture_id)
    return _back(request, viewer, page, "")


@require_POST
@member_view
def remove(request: Request, viewer: Viewer, page_id: UUID, picture_id: UUID) -> HttpResponse:
    page = pages.editable(viewer, page_id)
    play.remove(viewer, page, picture_id)
    return _back(request, viewer, page, "The picture is removed.")


def _back(request: Request, viewer: Viewer, page: Page, notice: str) -> HttpResponse:
    return go_to(request, notice, page_of(viewer, "page_pictures", page.id))
