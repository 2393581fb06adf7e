"""An upload whose encoding can be chosen, once its preview has shown that it is not Unicode."""

from django import forms
from django.http import HttpRequest

from campaign.exchange.decoding import ENCODINGS, Decoder, Doubt
from campaign.exchange.transfers import UploadForm


class EncodedUploadForm(UploadForm):
    encoding = forms.ChoiceField(
        choices=[("", "Let Frayed guess"), *ENCODINGS.items()], required=False
    )

    def __init__(self, request: HttpRequest, endings: str, limit: int, sent: bool = True) -> None:
        super().__init__(request, endings, limit, sent)
        if not self.is_bound:  # Nobody is asked until a file has been refused, or is in doubt.
            del self.fields["encoding"]

    def decoder(self) -> Decoder:
        return Decoder(self.cleaned_data["encoding"])


class RereadingForm(forms.Form):
    """Each choice shows what it makes of the file's words. The site has kept no upload."""

    encoding = forms.ChoiceField()
    file = forms.FileField(label="The same file, once more")

    def __init__(self, doubt: Doubt) -> None:
        super().__init__(initial={"encoding": doubt.encoding})
        self.words = doubt.read_as(doubt.encoding)
        readings = {each: ", ".join(doubt.read_as(each))[:40] for each in ENCODINGS}
        self.fields["encoding"] = forms.ChoiceField(
            label="Read it as",
            choices=[(each, f"{words} ({ENCODINGS[each]})") for each, words in readings.items()],
        )


def rereading(decoder: Decoder) -> RereadingForm | None:
    return RereadingForm(decoder.doubt) if decoder.doubt else None
