"""Making a backup, and taking one away."""

from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from campaign.serving import daily_backups
from campaign.serving.database import sqlite_file
from campaign.web.owner.forms import OwnersForm
from campaign.web.shared.http.guards import Request, owner_view
from campaign.web.shared.http.heavy import heavy, heavy_when_posted
from campaign.web.shared.http.responses import form_page, go_to, refusals_on


@require_POST
@owner_view
@heavy
def back_up_now(request: Request) -> HttpResponse:
    if not (site := sqlite_file()):
        raise Http404
    daily_backups.make(site)
    return go_to(request, "" if daily_backups.problem() else "The backup is made.", "site")


@owner_view
@heavy_when_posted
def download(request: Request, name: str) -> HttpResponseBase:
    backup = next((each for each in daily_backups.kept() if each.file.stem == name), None)
    if backup is None:
        raise Http404
    form = OwnersForm(request)
    if form.is_valid():
        with refusals_on(form):
            disposition = content_disposition_header(as_attachment=True, filename=backup.file.name)
            return StreamingHttpResponse(
                daily_backups.without_logins(backup),
                content_type="application/vnd.sqlite3",
                headers={"Content-Disposition": disposition},
            )
    lead = (
        "It holds everything on the site, every campaign's secrets included, so keep it private. "
        "Logins and the mail password are left out."
    )
    return form_page(
        request,
        "owner/download.html",
        form,
        title="Download a backup",
        lead=lead,
        button="Download",
    )
