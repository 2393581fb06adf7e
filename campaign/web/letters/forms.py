from typing import Any

from django import forms

from campaign.models import Event
from campaign.models.characters import WRITING_LIMIT
from campaign.web.shared.forms.date_fields import DayAndTimeField
from campaign.web.shared.forms.edit_forms import EditForm
from campaign.web.shared.forms.inputs import MARKDOWN, TextField, prose
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT
from mechanics.state import Audience


class LetterForm(forms.Form):
    title = TextField(
        label="What arrives",
        max_length=NAME_LIMIT,
        help_text="A letter, a voicemail, a note on the fridge. An e-mail about it says only this.",
    )
    text = prose("Their words", WRITING_LIMIT, rows=8, required=True, help_text=MARKDOWN)
    send_at = DayAndTimeField(
        label="When it arrives",
        required=False,
        help_text="Leave it empty to send it now, or choose a real day and time, in your own zone.",
    )


class TimedLetterForm(EditForm, LetterForm):
    pass


class ReplyForm(forms.Form):
    text = prose("Your reply", PROSE_LIMIT, rows=6, required=True, help_text=MARKDOWN)
    private = forms.BooleanField(label="Keep it between me and the GM", required=False)

    def __init__(self, data: Any, letter: Event) -> None:
        """A private one says so itself, so that sharing the letter meanwhile does not widen it."""
        super().__init__(data)
        if letter.audience != Audience.EVERYONE:
            self.fields["private"].widget = forms.HiddenInput()
            self.initial["private"] = True
