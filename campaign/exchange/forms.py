from collections.abc import Iterator, Sequence
from typing import Any, Self

from django import forms
from django.core import signing
from django.http import HttpRequest, QueryDict
from pydantic import TypeAdapter

from campaign.exchange import cells, characters, limits
from mechanics.creation import Newcomer
from mechanics.errors import Refused
from mechanics.fields import Choice, Field, Text
from mechanics.foundry import Reading
from mechanics.inputs import fields_of
from mechanics.view import AnyView

_CARRIED = TypeAdapter(tuple[list[Reading], list[str]])


class UploadForm(forms.Form):
    file = forms.FileField(error_messages={"required": "Choose a file."})

    def __init__(self, request: HttpRequest, endings: str, limit: int) -> None:
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))
        self.fields["file"].widget.attrs["accept"] = endings
        self.fields["file"].help_text = f"Up to {limits.in_words(limit)}."


class ConfirmationForm(forms.Form):
    """Asks for what the file lacked. It carries what was read, so the site keeps no upload."""

    party = forms.CharField(widget=forms.HiddenInput)

    def __init__(
        self, party: Sequence[Reading], notes: list[str], view: AnyView, data: Any = None
    ) -> None:
        carried = _CARRIED.dump_python((list(party), notes), mode="json")
        signed = signing.dumps(carried, salt=view.ruleset.key, compress=True)
        super().__init__(data, initial={"party": signed})
        self.readings, self.notes, self.view = party, notes, view
        sheet = fields_of(view.ruleset.sheet)
        for number, reading in enumerate(party):
            for key in reading.lacks:
                self.fields[f"{number}-{key}"] = _Question(sheet[key], view)

    @classmethod
    def returned(cls, data: QueryDict, view: AnyView) -> Self:
        try:
            carried = signing.loads(data.get("party", ""), salt=view.ruleset.key)
        except signing.BadSignature:
            raise Refused(
                "This preview no longer fits the campaign. Upload the file again."
            ) from None
        return cls(*_CARRIED.validate_python(carried), view, data)

    def previews(self) -> Iterator[tuple[characters.Preview, list[forms.BoundField]]]:
        for number, reading in enumerate(self.readings):
            questions = [self[f"{number}-{key}"] for key in reading.lacks]
            yield characters.preview(reading, self.view), questions

    def newcomers(self) -> list[Newcomer]:
        return [
            characters.completed(
                reading, {key: self.cleaned_data[f"{number}-{key}"] for key in reading.lacks}
            ).newcomer
            for number, reading in enumerate(self.readings)
        ]


class _Question(forms.CharField):
    """Takes what a spreadsheet's cell would."""

    def __init__(self, field: Field, view: AnyView) -> None:
        required = not isinstance(field, Text)
        super().__init__(label=field.label, help_text=field.help, required=required)
        self.field, self.view = field, view
        if isinstance(field, Choice):
            choices = [(item.value, item.label) for item in field.offered(view)]
            self.widget = forms.Select(choices=[("", "Choose…"), *choices])

    def clean(self, value: Any) -> Any:
        try:
            return cells.value_of(self.field, super().clean(value), self.view)
        except Refused as refusal:
            raise forms.ValidationError(refusal.reason) from None
