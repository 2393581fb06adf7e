from datetime import time
from typing import Any

from django import forms

from campaign.forms.inputs import Condition, InputsForm, ItemField, TextField, prose
from campaign.models import Campaign, SafetyNote
from mechanics import gametime
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT, Item, items
from mechanics.inputs import fields_of
from mechanics.registry import RULESETS
from mechanics.state import Phase
from mechanics.view import AnyView, View

_PHASES = {
    Phase.SESSION.value: "In that game session",
    Phase.DOWNTIME.value: "In the downtime after it",
    Phase.PAUSED.value: "Paused on its cliffhanger",
}


def _pitch() -> TextField:
    return prose("Pitch", PROSE_LIMIT, help_text="A line or two that players see when invited.")


def _game(initial: str | None = None) -> ItemField:
    games = [Item(rules.key, rules.name, rules.blurb) for rules in RULESETS.values()]
    return ItemField(games, label="Game", initial=initial, required=True)


class NewCampaignForm(InputsForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.put("name", TextField(label="Name", max_length=NAME_LIMIT))
        self.put("pitch", _pitch())
        self.put("ruleset", _game())
        for key, rules in RULESETS.items():
            options = dict(fields_of(rules.options))
            if not rules.has_activities:
                del options["activities"]
            self.ask_for(
                rules.options,
                options,
                View(rules.begin()),
                prefix=f"{key}-",
                group=f"Options for {rules.name}",
                when=Condition("ruleset", (key,)),
            )
        ongoing = "We are already playing this campaign"
        self.put("ongoing", forms.BooleanField(label=ongoing, required=False))
        present = {
            "week": forms.IntegerField(min_value=1, max_value=5000, initial=1),
            "day": forms.IntegerField(min_value=1, max_value=7, initial=1),
            "session": forms.IntegerField(
                label="Game session", min_value=1, max_value=9999, initial=1
            ),
            "time": forms.TimeField(initial="00:00", widget=forms.TimeInput({"type": "time"})),
            "phase": ItemField(items(_PHASES), label="Right now you are", initial="session"),
        }
        for name, field in present.items():
            self.put(name, field, "Where the story stands", Condition("ongoing", (True,)))

    def options(self) -> dict[str, Any]:
        return self.inputs(f"{self.cleaned_data['ruleset']}-")

    def present(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not given["ongoing"]:
            return {}
        of_day: time = given["time"]
        days = (given["week"] - 1) * 7 + given["day"] - 1
        clock = days * gametime.DAY + of_day.hour * gametime.HOUR + of_day.minute
        return {"clock": clock, "session": given["session"], "phase": given["phase"]}


class DetailsForm(forms.Form):
    name = TextField(max_length=NAME_LIMIT)
    pitch = _pitch()
    start_date = forms.DateField(
        label="The story's first day",
        help_text="With one, game time reads as dates instead of weeks and days.",
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        required=False,
    )


class NextSessionForm(forms.Form):
    next_session_at = forms.DateTimeField(
        label="Date and time",
        help_text="Leave it empty if nothing is planned.",
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        required=False,
    )

    def clean_next_session_at(self) -> Any:
        when = self.cleaned_data["next_session_at"]
        if when and not 2000 <= when.year <= 2200:
            raise forms.ValidationError("That year is too far off.")
        return when


class GameForm(forms.Form):
    def __init__(self, data: Any, present: str) -> None:
        super().__init__(data)
        self.fields["ruleset"] = _game(present)


class DeleteForm(forms.Form):
    name = TextField(label="Type the campaign's name to confirm", max_length=NAME_LIMIT)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> None:
        if self.cleaned_data["name"] != self.campaign.name:
            raise forms.ValidationError("That is not the campaign's name.")


class InvitationForm(forms.Form):
    days = forms.TypedChoiceField(
        label="The link works for",
        choices=[(7, "A week"), (1, "A day"), (30, "A month"), (0, "As long as I leave it")],
        coerce=int,
    )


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
    rules = view.ruleset
    kinds = [Item(kind.key, kind.name) for kind in rules.disorder_kinds(view) if not kind.custom]
    return {
        "disorders": (f"{rules.disorder_word.capitalize()}s", kinds),
        "threats": ("Threats", list(rules.threats)),
    }
