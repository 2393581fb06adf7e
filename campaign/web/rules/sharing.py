"""A campaign's rules as a file, for another GM."""

from django import forms
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from campaign import games
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import form_page, posted, refusals_on
from campaign.web.shared.http.rules_preview import RulesField, preview_page
from mechanics.formats import rules_file
from mechanics.formats.rules_file import Rules


class UploadForm(forms.Form):
    rules = RulesField()


@gm_view
def download(request: Request, gm: Viewer) -> HttpResponse:
    rules = games.source_of(gm.campaign)
    if not gm.campaign.rules_version:
        rules = Rules(game=games.game_file_of(rules) or rules.game)
    name = f"{rules.key}{'-house-rules' if isinstance(rules.game, str) else ''}.json"
    return HttpResponse(
        rules_file.written(rules),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@gm_view
def upload(request: Request, gm: Viewer) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return preview_page(request, gm, form.cleaned_data["rules"])
    lead = "The file takes the place of this campaign's rules. First you see what that would do."
    return form_page(request, "form.html", form, title="Upload rules", lead=lead, button="Preview")
