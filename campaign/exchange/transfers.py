"""What every upload and download needs."""

from collections.abc import Iterable

from django import forms
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from campaign.exchange import limits
from campaign.text.file_names import file_stem
from campaign.visible.viewer import Viewer


class UploadForm(forms.Form):
    file = forms.FileField(error_messages={"required": "Choose a file."})

    def __init__(self, request: HttpRequest, endings: str, limit: int, sent: bool = True) -> None:
        """`sent` is false where the request is from another form on the same page."""
        is_bound = sent and request.method == "POST"
        super().__init__(*((request.POST, request.FILES) if is_bound else ()))
        self.fields["file"].widget.attrs["accept"] = endings
        self.fields["file"].help_text = f"Up to {limits.in_words(limit)}."


def download(
    viewer: Viewer, ending: str, kind: str, parts: Iterable[str | bytes]
) -> HttpResponseBase:
    name = (file_stem(viewer.campaign.name) or "campaign") + ending
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return StreamingHttpResponse(
        parts, content_type=kind, headers={"Content-Disposition": disposition}
    )
