from typing import Any

from django import forms

from campaign.models import SafetyNote
from campaign.visible.rules import for_listing
from campaign.web.shared.forms.inputs import ItemField, TextField
from mechanics.fields import Item, items
from mechanics.view import AnyView


class SafetyNoteForm(forms.Form):
    kind = ItemField(
        items(dict(SafetyNote.Kind.choices)), label="Kind", initial="line", required=True
    )
    text = TextField(label="Subject", max_length=200)


class RuleOutForm(forms.Form):
    def __init__(self, data: Any, view: AnyView) -> None:
        super().__init__(data)
        for name, (label, subjects) in can_be_ruled_out(view).items():
            if subjects:
                self.fields[name] = forms.MultipleChoiceField(
                    label=label,
                    choices=[(item.value, item.label) for item in subjects],
                    widget=forms.CheckboxSelectMultiple,
                    required=False,
                )

    def clean(self) -> None:
        if not self.errors and not self.keys():
            raise forms.ValidationError("Tick at least one thing to rule out.")

    def keys(self) -> list[str]:
        return [key for ticked in self.cleaned_data.values() for key in ticked]


def can_be_ruled_out(view: AnyView) -> dict[str, tuple[str, list[Item]]]:
    view = for_listing(view)
    rules = view.ruleset
    kinds = [Item(kind.key, kind.name) for kind in rules.disorder_kinds(view) if not kind.custom]
    return {
        "disorders": (f"{rules.disorder_word.capitalize()}s", kinds),
        "threats": (
            "Threats",
            list(rules.threats(view) if callable(rules.threats) else rules.threats),
        ),
    }
