from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.play import pins
from campaign.visible import pages
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import done, page_of


@require_POST
@gm_view
def pin(request: Request, gm: Viewer, page_id: UUID) -> HttpResponse:
    page = pages.page(gm, page_id)
    pins.pin(gm, page)
    return done(request, f"{page.name} is pinned.", f"{page_of(gm, 'screen')}?page={page.id}")


@require_POST
@gm_view
def unpin(request: Request, gm: Viewer, page_id: UUID) -> HttpResponse:
    page = pages.page(gm, page_id)
    pins.unpin(gm, page)
    return done(request, f"{page.name} is unpinned.", f"{page_of(gm, 'screen')}?page={page.id}")
