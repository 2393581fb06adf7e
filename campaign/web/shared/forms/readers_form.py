"""A form that asks who can read what it sends."""

from collections.abc import Mapping

from django import forms

from mechanics.state import Audience


class ReadersForm(forms.Form):
    """Its `audience` is drawn beside the button, by `_readers.html`."""

    def offer(self, audiences: Mapping[Audience, str]) -> None:
        self.fields["audience"] = forms.ChoiceField(
            choices=[(audience.value, readers) for audience, readers in audiences.items()],
            initial=next(iter(audiences)).value,
            widget=forms.Select({"class": "form-select form-select-sm"}),
        )

    def visible_fields(self) -> list[forms.BoundField]:
        return [field for field in super().visible_fields() if field.name != "audience"]
