from typing import Any

from django import forms

from campaign.models.schedule import MOST_HOURS, MOST_WEEKS
from campaign.web.shared.forms.date_fields import DayAndTimeField
from campaign.web.shared.forms.edit_forms import EditForm
from mechanics.wording import counted


def how_often(weeks: int) -> str:
    return {0: "Never", 1: "Every week"}.get(weeks, f"Every {weeks} weeks")


class NextSessionForm(EditForm):
    next_session_at = DayAndTimeField(
        label="Date and time",
        help_text="Leave it empty if nothing is planned.",
        required=False,
    )
    weeks = forms.TypedChoiceField(
        label="Repeats",
        help_text="It keeps its hour when your clocks change.",
        choices=[(weeks, how_often(weeks)) for weeks in range(MOST_WEEKS + 1)],
        coerce=int,
        required=False,
        empty_value=None,
    )
    hours = forms.TypedChoiceField(
        label="Lasts",
        help_text="For people's calendars.",
        choices=[(hours, counted(hours, "hour")) for hours in range(1, MOST_HOURS + 1)],
        coerce=int,
        required=False,
        empty_value=None,
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name in ("weeks", "hours"):
            if values.get(name) is None:  # A choice that was not sent stays as it is.
                values[name] = self.initial[name]
        undated = not (self.initial["next_session_at"] or values.get("next_session_at", True))
        if undated and values.get("weeks"):
            self.add_error("next_session_at", "Enter the first date, from which it repeats.")
        return values


class MoveForm(EditForm):
    starts_at = DayAndTimeField(
        label="Date and time",
        help_text="The other dates stay as they are. Players are asked afresh about this one.",
    )
