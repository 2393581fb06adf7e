from typing import Any

from django import forms

from campaign.models import Adventure, Clue
from campaign.models.adventures import CLUE_LIMIT
from campaign.play import clues
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.inputs import prose
from mechanics.wording import listed


class ClueForm(RememberingForm):
    text = prose("What they learn", CLUE_LIMIT, required=True, help_text="As players will read it.")

    def __init__(self, data: Any, adventure: Adventure, clue: Clue | None = None) -> None:
        super().__init__(data)
        self.titles = {str(id): title for id, title in adventure.scenes.values_list("id", "title")}
        self.fields["scenes"] = forms.MultipleChoiceField(
            label="Where it lies",
            choices=list(self.titles.items()),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        if clue:
            self.initial = clues.parts(clue)
            self.remember(self.initial)

    def values(self) -> dict[str, Any]:
        return {"text": self.cleaned_data["text"], "scenes": sorted(self.cleaned_data["scenes"])}

    def in_words(self, name: str, value: Any) -> str:
        if name == "scenes":
            return listed(title for id, title in self.titles.items() if id in value)
        return super().in_words(name, value)


class HandingForm(forms.Form):
    character = forms.UUIDField(required=False)
    scene = forms.UUIDField(required=False)
