from django import forms

from campaign.web.shared.forms.inputs import prose
from mechanics.fields import PROSE_LIMIT
from mechanics.state import Audience


class ReplyForm(forms.Form):
    """It sends the audience that its page named, which a reveal meanwhile must not widen."""

    text = prose("Your reply", PROSE_LIMIT, required=True)
    audience = forms.TypedChoiceField(
        choices=[(each.value, each.value) for each in Audience],
        coerce=Audience,
        widget=forms.HiddenInput,
    )
