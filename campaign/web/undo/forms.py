from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import escape

from campaign.play.strikes import OVERTAKEN
from campaign.web.shared.forms.inputs import InputsForm, prose
from mechanics.engine.corrections import Correction, Edit
from mechanics.fields import PROSE_LIMIT


class StrikeForm(InputsForm):
    reason = prose("Why it was a mistake", PROSE_LIMIT, rows=2, required=True)
    offered = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, corrections: Mapping[str, Correction]) -> None:
        super().__init__(data)
        self.corrections = corrections
        self.fields |= {name: _field(each) for name, each in corrections.items()}
        self.initial["offered"] = " ".join(corrections)
        seen = corrections if data is None else data.get("offered", "").split()
        unseen = [name for name in corrections if name not in seen]
        self.overtaken = bool(unseen)
        if data is not None:
            # What is new since the form was opened shows its suggestion. The rest stays as typed.
            fresh = {name: self.fields[name].initial for name in unseen}
            self.data = {**data.dict(), **fresh, **self.initial}

    def clean(self) -> dict[str, Any]:
        if self.overtaken:
            raise forms.ValidationError(OVERTAKEN)
        return super().clean()

    def chosen(self) -> dict[str, float]:
        return {
            name: self.cleaned_data[name]
            for name, each in self.corrections.items()
            if self.cleaned_data[name] not in _leaving_it(each)
        }


def _field(correction: Correction) -> forms.Field:
    label = escape(correction.label)
    if isinstance(correction, Edit) and correction.adjustable:
        suggested = correction.command.inputs[correction.adjustable]
        help_text = "Empty leaves it as it is."
        return forms.FloatField(label=label, initial=suggested, help_text=help_text, required=False)
    return forms.BooleanField(label=label, initial=correction.suggested, required=False)


def _leaving_it(correction: Correction) -> tuple[object, ...]:
    if isinstance(correction, Edit) and correction.adjustable:
        return (None, correction.present)
    return (False,)
