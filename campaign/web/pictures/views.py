from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaign.visible.pictures import picture_for
from campaign.web.shared.http.guards import Request

# A picture never changes, so its reader's browser may keep it. No shared cache may.
_KEPT = {"Cache-Control": "private, max-age=31536000, immutable"}


@require_safe
def picture(request: Request, picture_id: UUID) -> HttpResponse:
    return HttpResponse(picture_for(request.user, picture_id).whole, "image/webp", headers=_KEPT)


@require_safe
def thumbnail(request: Request, picture_id: UUID) -> HttpResponse:
    small = picture_for(request.user, picture_id).thumbnail
    return HttpResponse(small, "image/webp", headers=_KEPT)
