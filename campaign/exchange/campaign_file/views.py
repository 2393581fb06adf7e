from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from campaign.exchange import limits
from campaign.exchange.campaign_file import importing
from campaign.exchange.progress import noted_for
from campaign.exchange.transfers import UploadForm
from campaign.web.shared.http.guards import Request, not_for_guests
from campaign.web.shared.http.heavy import heavy_when_posted
from campaign.web.shared.http.responses import form_page, go_to, one_time_key, refusals_on
from campaign.web.shared.http.uploads import takes_files_up_to


@not_for_guests
@takes_files_up_to(limits.CAMPAIGN_FILE)
@require_http_methods(["GET", "POST"])
@heavy_when_posted
def import_campaign(request: Request) -> HttpResponse:
    form = UploadForm(request, ".json", limits.CAMPAIGN_FILE)
    if form.is_valid():
        with refusals_on(form):
            file, key = form.cleaned_data["file"], one_time_key(request)
            progress = noted_for(request, "Importing events")
            gm = importing.import_campaign(
                file, request.user, key=key, progress=progress, is_upload=True
            )
            notice = "Imported. Invite the players to claim their characters."
            return go_to(request, notice, gm.campaign)
    return form_page(request, "exchange/import_campaign.html", form)
