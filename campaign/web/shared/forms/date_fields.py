"""Dates are read year first and no other way, since 03/04 is two different days."""

from datetime import UTC, datetime
from typing import Any, cast

from django import forms
from django.forms.fields import BaseTemporalField
from django.utils import timezone

_TIMES = ("%H:%M", "%I%p", "%I %p", "%I:%M%p", "%I:%M %p")


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": "Enter a date that exists, such as 2026-03-14."}


class DayAndTimeField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%d %H:%M")
    input_formats = [
        "%Y-%m-%dT%H:%M",
        *(f"%Y-%m-%d {at}{time}" for at in ("", "at ") for time in _TIMES),
    ]
    default_error_messages = {
        "invalid": "Enter a date that exists and a time, such as 2026-03-14 19:30."
    }

    def to_python(self, value: Any) -> datetime | None:
        """Django's own would take a date without its time for midnight, and refuse a doubled hour.

        Here that hour is its first, as it is in a series.
        """
        if value in self.empty_values:
            return None
        typed = cast(datetime, BaseTemporalField.to_python(self, value))
        if not 2000 <= typed.year <= 2200:
            raise forms.ValidationError("That year is too far off.")
        moment = timezone.make_aware(typed).astimezone(UTC)
        if timezone.make_naive(moment) != typed:
            raise forms.ValidationError("The clocks go forward that night, and skip that time.")
        return moment
