"""These are pages and not dialogs, since a phone can take longer to send than htmx will wait."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaign.models import Campaign, Character
from campaign.play import pictures
from campaign.store import allowances, images
from campaign.visible.faces import face_for
from campaign.visible.viewer import Viewer
from campaign.web.pictures.forms import PictureForm
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.heavy import heavy_when_posted
from campaign.web.shared.http.responses import form_page, go_to, refusals_on
from campaign.web.shared.http.uploads import takes_files_up_to

_takes_a_picture = takes_files_up_to(images.LARGEST_UPLOAD, "The picture was not changed")


@_takes_a_picture
@member_view
@heavy_when_posted
def portrait(request: Request, viewer: Viewer, character_id: UUID) -> HttpResponse:
    row = viewer.character(character_id)
    viewer.require_control(row)
    title = f"A picture of {viewer.portrayal.name_of(row.id, row.name)}"
    return _change(request, row, title, partial(pictures.set_portrait, viewer, row))


@_takes_a_picture
@gm_view
@heavy_when_posted
def cover(request: Request, gm: Viewer) -> HttpResponse:
    return _change(request, gm.campaign, "The campaign's cover", partial(pictures.set_cover, gm))


def _change(
    request: Request,
    owner: Campaign | Character,
    title: str,
    save: Callable[[images.Encoded | None], None],
) -> HttpResponse:
    present = face_for(owner.name, owner.picture_id)
    form = PictureForm(request)
    if form.is_valid():
        with refusals_on(form):
            image = form.cleaned_data["picture"]
            # Never a player's, whose refusal would depend on what the GM keeps hidden.
            if image and request.viewer.is_gm:
                allowances.check_room(request.viewer.campaign.creator, len(image.whole))
            save(image)
            return go_to(request, f"The picture is {'saved' if image else 'removed'}.", owner)
    context = {"title": title, "present": present, "back": owner.get_absolute_url()}
    return form_page(request, "pictures/change.html", form, button="Save", **context)
