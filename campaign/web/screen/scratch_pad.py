"""Saving the scratch pad: by its button, or as it is typed in, through `scratch-pad.js`."""

from django import forms
from django.http import HttpResponse, JsonResponse

from campaign.models.campaigns import SCRATCH_PAD_LIMIT
from campaign.play import scratch_pad
from campaign.visible.planned_scenes import scratch_pad_of
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.inputs import TextField, prose
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import form_page, go_to, page_of, posted, refusals_on


class ScratchPadForm(forms.Form):
    text = prose("Scratch pad", SCRATCH_PAD_LIMIT, rows=12, strip=False)
    began_as = TextField(
        max_length=SCRATCH_PAD_LIMIT, strip=False, required=False, widget=forms.HiddenInput
    )


@gm_view
def save(request: Request, gm: Viewer) -> HttpResponse:
    initial = dict.fromkeys(ScratchPadForm.base_fields, scratch_pad_of(gm))
    form, by_script = ScratchPadForm(posted(request), initial=initial), bool(request.htmx)
    if form.is_valid():
        with refusals_on(form):
            saved = scratch_pad.save(gm, **form.cleaned_data)
            if by_script:
                return JsonResponse({"saved": saved})
            return go_to(request, "The scratch pad is saved.", page_of(gm, "screen"))
    if by_script and form.errors:
        reasons = (str(reason) for errors in form.errors.values() for reason in errors)
        return JsonResponse({"refusal": next(reasons)}, status=422)
    return form_page(request, "form.html", form, title="Scratch pad", button="Save")
