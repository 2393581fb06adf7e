from django.http import HttpResponse, HttpResponseBase
from django.views.decorators.http import require_GET, require_http_methods

from campaign.exchange import limits
from campaign.exchange.characters import parties, spreadsheets
from campaign.exchange.characters.forms import ConfirmationForm
from campaign.exchange.csv_writing import CSV_TYPE
from campaign.exchange.encoding_form import EncodedUploadForm, rereading
from campaign.exchange.transfers import download
from campaign.play import keys
from campaign.play.actions import create_characters
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, member_view
from campaign.web.shared.http.heavy import heavy_when_posted
from campaign.web.shared.http.responses import form_page, go_to, one_time_key, refusals_on
from campaign.web.shared.http.uploads import takes_files_up_to
from mechanics.wording import counted

_PREVIEW = "exchange/preview.html"


@member_view
@require_GET
def character_template(request: Request, viewer: Viewer) -> HttpResponseBase:
    return download(viewer, "-party.csv", CSV_TYPE, [spreadsheets.template(known_to(viewer).view)])


@takes_files_up_to(limits.CHARACTER_FILE)
@member_view
@require_http_methods(["GET", "POST"])
@heavy_when_posted
def import_characters(request: Request, viewer: Viewer) -> HttpResponse:
    """First the file, then its preview, which carries what was read to the confirmation."""
    view = known_to(viewer.with_stored_names()).view
    if "party" in request.POST:
        returned = ConfirmationForm.returned(request.POST, view)
        if "correct" in request.POST:
            returned.begin_correcting(request.POST["correct"])
            return form_page(request, _PREVIEW, returned)
        return _confirm(request, viewer, returned)
    form = EncodedUploadForm(request, ".json,.csv,.tsv,.txt,.xlsx,.xls,.ods", limits.CHARACTER_FILE)
    if form.is_valid():
        with refusals_on(form):
            decoder = form.decoder()
            party, notes = parties.read_characters(form.cleaned_data["file"], view, decoder)
            preview = ConfirmationForm(party, notes, view)
            return form_page(request, _PREVIEW, preview, rereading=rereading(decoder))
    columns, foundry = spreadsheets.columns(view), viewer.rules.foundry
    context = {"columns": columns, "foundry_games": foundry and foundry.games}
    return form_page(request, "exchange/import_characters.html", form, **context)


def _confirm(request: Request, viewer: Viewer, form: ConfirmationForm) -> HttpResponse:
    key = one_time_key(request)
    # Sent again, the form would take its own characters for namesakes.
    if keys.submitted(viewer, key):
        return go_to(request, "These characters have been imported.", viewer.campaign)
    if form.is_valid():
        if not (newcomers := form.newcomers()):
            return go_to(request, "Everyone was left out, so nobody was imported.", viewer.campaign)
        with refusals_on(form):
            events = create_characters(viewer, newcomers, key=key)
            added = f"Imported {counted(len(events), 'character')}."
            waiting = " Players can now claim them." if viewer.is_gm else ""
            return go_to(request, added + waiting, viewer.campaign)
    return form_page(request, _PREVIEW, form)
