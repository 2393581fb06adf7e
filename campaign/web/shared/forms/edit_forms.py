"""A form that edits a row, and saves only what its sender changed."""

from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.http import QueryDict

from campaign.play.edits import IN_FULL, Conflict, Opened, fingerprint

_OPENED = "opened-"


class RememberingForm(forms.Form):
    """It carries a fingerprint of each value that it was opened with."""

    def remember(self, present: Mapping[str, Any]) -> None:
        for name, value in present.items():
            self.fields[_OPENED + name] = forms.CharField(
                widget=forms.HiddenInput, required=False, initial=fingerprint(value)
            )

    def remember_in_full(self, name: str, text: str) -> None:
        """Remember the whole text, so that changes to different paragraphs of it can be merged."""
        self.fields[_OPENED + name + IN_FULL] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=text
        )

    def opened(self) -> Opened:
        return {
            name.removeprefix(_OPENED): mark
            for name, mark in self.cleaned_data.items()
            if name.startswith(_OPENED) and mark
        }

    def show_conflict(self, conflict: Conflict) -> None:
        """Having seen what is saved now, the sender may save over it."""
        for name, theirs in conflict.theirs.items():
            self.show_saved(name, theirs)
            send_back(self, _OPENED + name, fingerprint(theirs))

    def show_saved(self, name: str, theirs: Any) -> None:
        vars(self.fields[name])["theirs"] = self.in_words(name, theirs)
        self.add_error(name, f"{Conflict.REASON} Save again to put yours in its place.")

    def in_words(self, name: str, value: Any) -> str:
        field = self.fields[name]
        if isinstance(field, forms.ChoiceField):
            words = dict(field.choices).get(value, value)  # type: ignore[arg-type]
        else:
            words = field.widget.format_value(field.prepare_value(value))
        return words or ""


class EditForm(RememberingForm):
    """Name each declared field after an attribute of `row`.

    Hand `values()` and `opened()` to a write that calls `edits.changes_to`, inside `refusals_on`.
    """

    def __init__(self, data: Any, row: object) -> None:
        present = {name: getattr(row, name) for name in self.base_fields}
        super().__init__(data, initial=present)
        self.remember(present)

    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.base_fields}


def send_back(form: forms.BaseForm, name: str, value: str) -> None:
    """Draw the form again with this value in place of the one that it came with."""
    form.data = data = cast(QueryDict, form.data).copy()
    data[name] = value
