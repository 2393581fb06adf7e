from django import forms


class InvitationForm(forms.Form):
    days = forms.TypedChoiceField(
        label="The link works for",
        choices=[(7, "A week"), (1, "A day"), (30, "A month"), (0, "As long as I leave it")],
        coerce=int,
    )


class IdentityForm(forms.Form):
    """It names the player whom its page asked about, since the character can change hands."""

    player = forms.IntegerField(min_value=1, max_value=2**31 - 1)
    person = forms.ChoiceField(choices=[("same", "The same person"), ("other", "Someone else")])
