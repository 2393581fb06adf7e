from django import forms


class InvitationForm(forms.Form):
    days = forms.TypedChoiceField(
        label="The link works for",
        choices=[(7, "A week"), (1, "A day"), (30, "A month"), (0, "As long as I leave it")],
        coerce=int,
    )
