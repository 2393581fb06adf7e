from django import forms
from django.http import HttpRequest

from campaign.store import images
from mechanics.errors import Refused


class PictureForm(forms.Form):
    picture = forms.FileField(
        required=False,
        # Given these, an iPhone turns its own HEIC photos into JPEG.
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        help_text=(
            f"JPEG, PNG, WebP or GIF, up to {images.LARGEST_UPLOAD // 10**6} MB. "
            "Where and when a photo was taken is not kept."
        ),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))

    def clean_picture(self) -> images.Encoded | None:
        """None, to remove the picture."""
        if "remove" in self.data:
            return None
        if not self.cleaned_data["picture"]:
            raise forms.ValidationError("Choose a picture.")
        try:
            return images.encode(self.cleaned_data["picture"])
        except Refused as refusal:
            raise forms.ValidationError(refusal.reason) from None
