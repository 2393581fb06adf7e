from typing import IO

from django import forms
from django.http import HttpRequest

from campaign.models.page_pictures import CAPTION_LIMIT
from campaign.store import images
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.edit_forms import EditForm
from mechanics.errors import Refused

MOST_AT_ONCE = 10
LARGEST_BATCH = 3 * images.LARGEST_UPLOAD

# Given these, an iPhone turns its own HEIC photos into JPEG.
_ACCEPT = {"accept": "image/jpeg,image/png,image/webp,image/gif"}
_HELP = (
    f"JPEG, PNG, WebP or GIF, up to {images.LARGEST_UPLOAD // 10**6} MB. "
    "Where and when a photo was taken is not kept."
)


class _UploadForm(forms.Form):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))


class PictureForm(_UploadForm):
    picture = forms.FileField(required=False, widget=forms.FileInput(_ACCEPT), help_text=_HELP)

    def clean_picture(self) -> images.Encoded | None:
        """None, to remove the picture."""
        if "remove" in self.data:
            return None
        if not self.cleaned_data["picture"]:
            raise forms.ValidationError("Choose a picture.")
        return _encoded(self.cleaned_data["picture"])


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class PicturesForm(_UploadForm):
    pictures = forms.Field(
        label="New pictures",
        widget=_FilesInput(_ACCEPT),
        help_text=f"Up to {MOST_AT_ONCE} at once. {_HELP}",
        error_messages={"required": "Choose a picture."},
    )

    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        super().__init__(request)
        if viewer.is_gm:
            label = "Put them in the GM's part"
            self.fields["gm_only"] = forms.BooleanField(label=label, required=False)

    def clean_pictures(self) -> list[images.Encoded]:
        files = self.cleaned_data["pictures"]
        if len(files) > MOST_AT_ONCE:
            raise forms.ValidationError(f"Choose up to {MOST_AT_ONCE} at once, not {len(files)}.")
        return [_encoded(file, f"{file.name}: ") for file in files]


class CaptionForm(EditForm):
    caption = forms.CharField(max_length=CAPTION_LIMIT, required=False)


class GmCaptionForm(CaptionForm):
    gm_only = forms.BooleanField(
        label="In the GM's part", required=False, help_text="No player ever sees it there."
    )


def _encoded(file: IO[bytes], prefix: str = "") -> images.Encoded:
    try:
        return images.encode(file)
    except Refused as refusal:
        raise forms.ValidationError(prefix + refusal.reason) from None
