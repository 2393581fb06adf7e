from django.http import HttpResponse

from campaign.play import campaigns
from campaign.web.new_campaign.forms import NewCampaignForm
from campaign.web.shared.http.guards import Request, not_for_guests
from campaign.web.shared.http.responses import (
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)


@not_for_guests
def new_campaign(request: Request) -> HttpResponse:
    form = NewCampaignForm(posted(request), request.FILES)
    if form.is_valid():
        with refusals_on(form, prefix=form.options_prefix()):
            given = form.cleaned_data
            gm = campaigns.begin(
                request.user,
                given["name"],
                form.rules(),
                form.options(),
                pitch=given["pitch"],
                key=one_time_key(request),
                **form.present(),
            )
            return go_to(request, "", page_of(gm, "campaign"))
    lead = "You will be its GM. The options can be changed later."
    return form_page(
        request,
        "new_campaign/new_campaign.html",
        form,
        title="New campaign",
        lead=lead,
        button="Create the campaign",
    )
