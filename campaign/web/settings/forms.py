from datetime import date
from typing import Any
from unicodedata import normalize

from django import forms

from campaign import games
from campaign.models import Campaign
from campaign.web.shared.forms.action_forms import ActionForm
from campaign.web.shared.forms.campaign_fields import game_field, pitch_field
from campaign.web.shared.forms.date_fields import DayField
from campaign.web.shared.forms.edit_forms import EditForm
from campaign.web.shared.forms.inputs import TextField
from mechanics import gametime
from mechanics.actions import Command
from mechanics.fields import NAME_LIMIT


class DetailsForm(EditForm):
    name = TextField(max_length=NAME_LIMIT)
    pitch = pitch_field()
    start_date = DayField(
        label="The story's first day",
        help_text="With one, game time reads as dates instead of weeks and days.",
        required=False,
        error_messages={
            "invalid": "Enter a date that exists, such as 2026-03-14, in a year from 1 to 9999. "
            "For any other, set up a calendar."
        },
    )
    something_else_costs = forms.BooleanField(
        label="“Something else” costs an activity",
        help_text="In downtime, a player can describe anything else that their character does.",
        required=False,
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, campaign)
        self.clock = campaign.clock
        if campaign.calendar:
            self.fields["start_date"].widget = forms.HiddenInput()
        if not games.rules_of(campaign).has_activities:
            self.fields["something_else_costs"].widget = forms.HiddenInput()

    def clean_start_date(self) -> date | None:
        day: date | None = self.cleaned_data["start_date"]
        if day and "start_date" in self.changed_data and not gametime.has_a_date(self.clock, day):
            raise forms.ValidationError(
                "The story would now be past the year 9999, where game dates end. Choose an "
                "earlier day, or leave this empty."
            )
        return day


class OptionsForm(ActionForm):
    def changes(self) -> list[Command]:
        """Nothing, where the options already are as the sender wants them."""
        [command] = self.commands()
        present = dict(self.view.options).items()
        return [command] if any(each not in present for each in command.inputs.items()) else []


class GameForm(forms.Form):
    def __init__(self, data: Any, present: str) -> None:
        super().__init__(data)
        self.fields["ruleset"] = game_field(present)


class DeleteForm(forms.Form):
    name = TextField(label="Type the campaign's name to confirm", max_length=NAME_LIMIT)
    erase_now = forms.BooleanField(label="Erase it now, with no way back", required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> None:
        """A page shows any run of spaces as one, and an accent alike however it was typed."""
        names = (self.cleaned_data["name"], self.campaign.name)
        typed, stored = (normalize("NFC", name).split() for name in names)
        if typed != stored:
            raise forms.ValidationError("That is not the campaign's name.")
