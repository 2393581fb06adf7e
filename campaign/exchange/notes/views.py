from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.exchange.encoding_form import EncodedUploadForm, rereading
from campaign.exchange.notes import limits, reading, saving, vaults
from campaign.exchange.notes.exporting import export_vault
from campaign.exchange.progress import noted_for
from campaign.exchange.transfers import download
from campaign.store import allowances
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.heavy import heavy, heavy_when_posted
from campaign.web.shared.http.responses import form_page, go_to, page_of, refusals_on
from campaign.web.shared.http.uploads import takes_files_up_to


class ConfirmationForm(forms.Form):
    upload = forms.UUIDField()
    update_shared = forms.BooleanField(required=False)


@takes_files_up_to(limits.VAULT)
@gm_view
@require_http_methods(["GET", "POST"])
@heavy_when_posted
def import_notes(request: Request, viewer: Viewer) -> HttpResponse:
    form = EncodedUploadForm(request, ".zip,.md", limits.VAULT)
    form.fields["file"].label = "A zip of your notes, or one note"
    if form.is_valid():
        with refusals_on(form):
            file, decoder = form.cleaned_data["file"], form.decoder()
            allowances.check_room(viewer.campaign.creator, file.size)
            progress = noted_for(request, "Reading notes")
            preview = reading.read(viewer, vaults.in_file(file, file.name, decoder), progress)
            context = {"preview": preview, "rereading": rereading(decoder)}
            return render(request, "exchange/notes_preview.html", context)
    return form_page(request, "exchange/import_notes.html", form, largest=limits.VAULT)


@gm_view
@require_POST
@heavy
def confirm_notes(request: Request, viewer: Viewer) -> HttpResponse:
    form = ConfirmationForm(request.POST)
    if form.is_valid() and saving.waiting(viewer, form.cleaned_data["upload"]).exists():
        progress = noted_for(request, "Making pages")
        notice = str(saving.save(viewer, progress=progress, **form.cleaned_data))
    else:
        notice = (
            "Those notes are no longer waiting: they have been imported, or a later preview took "
            "their place. If any are missing, import them again."
        )
    return go_to(request, notice, page_of(viewer, "world"))


@member_view
@require_GET
@heavy
def vault(request: Request, viewer: Viewer) -> HttpResponseBase:
    parts = export_vault(viewer.with_stored_names())
    return download(viewer, "-notes.zip", "application/zip", parts)
