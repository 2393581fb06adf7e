from typing import Any

from django import forms
from django.utils.html import escape

from campaign.web.shared.forms.action_forms import ActionForm
from campaign.web.shared.forms.inputs import GAME, Condition, TextField
from mechanics import gametime
from mechanics.actions import Command
from mechanics.calendars.moments import read_moment
from mechanics.calendars.starters import gregorian_from
from mechanics.errors import Refused
from mechanics.fields import LINE_LIMIT


class DatedForm(ActionForm):
    """The form of an action whose `minutes` count from now, so that a date can stand in."""

    end: int | None = None
    """The minute of the date, if one was given."""

    def put_span(self, name: str, label: str, when: Condition | None = None) -> None:
        super().put_span(name, label, when)
        state, now = self.view.state, self.view.now
        self.calendar = state.calendar
        if state.start_date and not state.calendar:
            self.calendar = gregorian_from(state.start_date)
        help_text = (
            f"It is now {state.moment(now)}. Write another like that. Without a time it is 08:00"
            + (", and the weekday and year can be left out." if self.calendar else ".")
        )
        until = TextField(
            label="Or until", help_text=escape(help_text), max_length=LINE_LIMIT, required=False
        )
        self.put("until", until, label, when)
        # A date with no year is read from here, or a second tab would take it for next year's.
        opened = forms.IntegerField(widget=forms.HiddenInput, initial=now, required=False)
        self.put("opened_at", opened)

    def clean(self) -> dict[str, Any]:
        super().clean()
        if typed := self.cleaned_data.get("until"):
            try:
                self.end = self._end(typed)
            except Refused as refusal:
                self.add_error("until", refusal.reason)
        return self.cleaned_data

    def _end(self, typed: str) -> int:
        if self.span(f"{GAME}minutes"):
            raise Refused("Give either a length of time or a date, and empty the other.")
        state, now, opened_at = self.view.state, self.view.now, self.cleaned_data.get("opened_at")
        end = read_moment(typed, self.calendar, now if opened_at is None else opened_at)
        if end <= now:
            raise Refused(f"It is already {state.moment(now)}. Give a later date or time.")
        if end - now > gametime.CENTURY:
            most = gametime.duration(gametime.CENTURY)
            raise Refused(f"{state.moment(end)} is too far off. The most is {most} from now.")
        return end

    def previewed(self) -> list[Command]:
        """A time that has yet to be typed is no mistake."""
        return super().previewed() if self.span(f"{GAME}minutes") else []

    def span(self, name: str) -> int:
        return super().span(name) if self.end is None else self.end - self.view.now
