import re
from dataclasses import replace
from itertools import takewhile
from typing import Any

from django import forms

from campaign.models import Campaign
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.inputs import ItemField, TextField, prose
from campaign.web.shared.http.responses import refusals_on
from mechanics import gametime
from mechanics.calendars.calendar import Calendar
from mechanics.calendars.dates import read_date
from mechanics.calendars.lines import read_year, write_year
from mechanics.calendars.parts import LEAP_FIELDS, LONGEST_CYCLE, LONGEST_NAME, Date, folded
from mechanics.errors import Refused
from mechanics.fields import LINE_LIMIT, Item
from mechanics.wording import listed

_LONGEST_LIST = 8000
_GROUPS = {
    "Leap years": LEAP_FIELDS,
    "Eras": ("era", "era_before"),
    "Where the story stands": ("start", "is_today", "weekday"),
}


def _years(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=2, max_value=LONGEST_CYCLE, required=False)


class CalendarForm(RememberingForm):
    parts = prose(
        "The year, in order",
        _LONGEST_LIST,
        rows=18,
        required=True,
        help_text="A line for each month, with its days: <b>Thaw 30</b>. A name alone is a day "
        "outside any month. After either you can add <b>(no weekday)</b> or <b>(leap years "
        "only)</b>, and after a month <b>(31 in leap years)</b>.",
    )
    weekdays = prose(
        "Days of the week",
        _LONGEST_LIST,
        rows=2,
        help_text="In order, with commas between them. Leave it empty if days have no names.",
    )
    leap_every = _years("Every … years")
    leap_except = _years("Except every")
    leap_still = _years("But still every")
    era = TextField(help_text="It follows the year.", max_length=LONGEST_NAME, required=False)
    era_before = TextField(
        label="Era before the year 1",
        help_text="Its years count backwards, like BC. Without one, they are 0, −1, −2.",
        max_length=LONGEST_NAME,
        required=False,
    )
    start = TextField(
        label="The campaign's first day",
        help_text="The day, the month and the year, which can be negative.",
        max_length=LINE_LIMIT,
    )
    is_today = ItemField(
        [Item(False, "The campaign's first day"), Item(True, "Today, in the story")],
        label="That date is",
        initial=False,
        required=False,
    )
    weekday = TextField(
        label="Its weekday",
        help_text="Only needed if the preview has the wrong one.",
        max_length=LONGEST_NAME,
        required=False,
    )

    def __init__(self, data: Any, campaign: Campaign, opening: Calendar) -> None:
        super().__init__(data, initial=_as_typed(opening))
        self.remember({"calendar": campaign.calendar})
        self.calendar = opening
        """What the form says, once it is valid."""
        self.days_gone = campaign.clock // gametime.DAY
        for group, names in _GROUPS.items():
            for name in names:
                vars(self.fields[name])["group"] = group
        if self.days_gone:
            self.fields["start"].label = "Date"
        else:
            del self.fields["is_today"]

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with refusals_on(self):
                self.calendar = self._dated(self._undated())
        return self.cleaned_data

    def show_saved(self, name: str, theirs: Any) -> None:
        self.add_error(
            None,
            "The calendar was changed while you had this open, so nothing is saved yet. Save again "
            "to put yours in its place.",
        )

    def _undated(self) -> Calendar:
        given = self.cleaned_data
        parts = read_year(given["parts"])
        weekdays = (" ".join(each.split()) for each in re.split("[,\n]", given["weekdays"]))
        return Calendar(
            parts,
            start=Date(1, next((place for place, part in enumerate(parts) if part.days), 0)),
            weekdays=tuple(filter(None, weekdays)),
            leap_rule=self._leap_rule(),
            era=given["era"],
            era_before=given["era_before"],
        )

    def _leap_rule(self) -> tuple[int, ...]:
        numbers = [self.cleaned_data[name] for name in LEAP_FIELDS]
        rule = tuple(takewhile(bool, numbers))
        if any(numbers[len(rule) :]):
            raise Refused("Fill this in, or empty what follows it.", LEAP_FIELDS[len(rule)])
        return rule

    def _dated(self, calendar: Calendar) -> Calendar:
        try:
            calendar = replace(calendar, start=read_date(calendar, self.cleaned_data["start"]))
        except Refused as refusal:
            raise Refused(refusal.reason, "start") from None
        if weekday := self.cleaned_data["weekday"]:
            week = [folded(each) for each in calendar.weekdays]
            if folded(weekday) not in week:
                choices = listed(calendar.weekdays, "or") or "nothing, since days have no names"
                raise Refused(f"That is not a day of the week. Write {choices}.", "weekday")
            calendar = calendar.with_weekday(calendar.start, week.index(folded(weekday)))
        if self.cleaned_data.get("is_today"):
            return replace(calendar, start=calendar.date_on(-self.days_gone))
        return calendar


def _as_typed(calendar: Calendar) -> dict[str, Any]:
    turned = calendar.first_weekday != 0
    return {
        "parts": write_year(calendar.parts),
        "weekdays": ", ".join(calendar.weekdays),
        **dict(zip(LEAP_FIELDS, calendar.leap_rule, strict=False)),
        "era": calendar.era,
        "era_before": calendar.era_before,
        "start": calendar.written(calendar.start),
        "weekday": calendar.weekdays[calendar.place_in_week(calendar.start)] if turned else "",
    }
