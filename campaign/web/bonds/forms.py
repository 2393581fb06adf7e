from typing import Any

from django import forms

from campaign.models import Page
from campaign.visible.bonds import Suggestion
from campaign.web.shared.forms.inputs import ItemField, prose
from mechanics.fields import PROSE_LIMIT, Item


class PersonForm(forms.Form):
    def __init__(self, data: Any, people: list[Suggestion], double: Page | None) -> None:
        """`double` is the page that the bond points at now, if the viewer may merge it."""
        super().__init__(data)
        choices = [Item(each.id, f"{each.name} ({each.what})") for each in people]
        self.fields["person"] = ItemField(choices, compact=True, label="Who it is")
        if double:
            self.fields["merge"] = forms.BooleanField(
                label="They are the same person, so merge them",
                help_text="You will be shown what happens to the present page first.",
                required=False,
            )


class MergeForm(forms.Form):
    """It sends the same choice again, now confirmed."""

    person = forms.CharField(widget=forms.HiddenInput)
    merge = forms.CharField(widget=forms.HiddenInput, initial="on")
    confirmed = forms.CharField(widget=forms.HiddenInput, initial="on")


class FateForm(forms.Form):
    def __init__(self, data: Any, page: Page) -> None:
        super().__init__(data)
        fates = [
            Item("dead", "Dead"),
            Item("lost", "Lost", "Missing, taken, or gone for good."),
            Item("back", "Not gone after all"),
        ]
        choices = [each for each in fates if each.value != (page.fate or "back")]
        self.fields["fate"] = ItemField(choices, label="They are", required=True)
        self.fields["text"] = prose("What happened", PROSE_LIMIT)

    def fate(self) -> str:
        chosen: str = self.cleaned_data["fate"]
        return chosen if chosen in Page.Fate.values else ""
