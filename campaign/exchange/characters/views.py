from django.http import HttpResponse, HttpResponseBase
from django.views.decorators.http import require_GET, require_http_methods

from campaign.exchange import limits
from campaign.exchange.characters import parties, spreadsheets
from campaign.exchange.characters.forms import ConfirmationForm, PasteForm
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

_ENDINGS = ".json,.csv,.tsv,.txt,.xlsx,.xls,.ods"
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
    known = known_to(viewer.with_stored_names())
    if "party" in request.POST:
        returned = ConfirmationForm.returned(request.POST, known)
        if "correct" in request.POST:
            returned.begin_correcting(request.POST["correct"])
            return form_page(request, _PREVIEW, returned)
        return _confirm(request, viewer, returned)
    view, is_pasted = known.view, "stat_block" in request.POST
    paste = PasteForm(
        request.POST if is_pasted else None, initial={"name": request.GET.get("name")}
    )
    form = EncodedUploadForm(request, _ENDINGS, limits.CHARACTER_FILE, sent=not is_pasted)
    if paste.is_valid():
        with refusals_on(paste):
            party = [parties.read_pasted(view, **paste.cleaned_data)]
            return form_page(request, _PREVIEW, ConfirmationForm(party, [], known))
    if form.is_valid():
        with refusals_on(form):
            decoder = form.decoder()
            party, notes = parties.read_characters(form.cleaned_data["file"], view, decoder)
            preview = ConfirmationForm(party, notes, known)
            return form_page(request, _PREVIEW, preview, rereading=rereading(decoder))
    columns, foundry = spreadsheets.columns(view), viewer.rules.foundry
    context = {"paste": paste, "columns": columns, "foundry_games": foundry and foundry.games}
    return form_page(request, "exchange/import_characters.html", form, **context)


def _confirm(request: Request, viewer: Viewer, form: ConfirmationForm) -> HttpResponse:
    key = one_time_key(request)
    # Sent again, the form would take its own characters for namesakes.
    if keys.submitted(viewer, key):
        return go_to(request, "These characters have been imported.", viewer.campaign)
    if form.is_valid():
        if all(check.is_left_out for check in form.checks):
            return go_to(request, "Everyone was left out, so nobody was imported.", viewer.campaign)
        with refusals_on(form):
            newcomers, edits = form.newcomers(), form.edits()
            if not (newcomers or edits):
                return go_to(request, "Those numbers are on the sheet already.", viewer.campaign)
            create_characters(viewer, newcomers, key=key, edits=edits)
            updated = len({command.character for command in edits})
            return go_to(request, _in_words(viewer, len(newcomers), updated), viewer.campaign)
    return form_page(request, _PREVIEW, form)


def _in_words(viewer: Viewer, added: int, updated: int) -> str:
    sentences = [f"Updated {counted(updated, 'character')}."] if updated else []
    if added:
        sentences += [f"Imported {counted(added, 'character')}."]
        sentences += ["Players can now claim them."] if viewer.is_gm else []
    return " ".join(sentences)
