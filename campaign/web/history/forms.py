from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms

from campaign.models import Event
from campaign.visible.timeline import Filters
from campaign.web.shared.forms.inputs import TextField

_SEARCH_LIMIT = 100


class FilterForm(forms.Form):
    q = TextField(label="Search", max_length=_SEARCH_LIMIT, required=False)
    kind = forms.ChoiceField(choices=[("", "Any kind"), *Event.Kind.choices], required=False)
    session = forms.IntegerField(label="Game session", min_value=0, max_value=10**6, required=False)
    key = forms.BooleanField(label="Key moments", required=False)
    before = forms.UUIDField(required=False)
    through = forms.UUIDField(required=False)

    def __init__(self, data: Any, characters: Sequence[tuple[UUID, str]]) -> None:
        super().__init__(data)
        self.fields["character"] = forms.TypedChoiceField(
            choices=[("", "Everyone"), *characters], coerce=UUID, empty_value=None, required=False
        )

    def filters(self) -> Filters:
        given = self.cleaned_data
        return Filters(
            given["character"], given["kind"], given["session"], given["key"], given["q"]
        )
