"""Asking for a character's pronouns."""

from campaign.web.shared.forms.inputs import TextField
from mechanics.prose import PRONOUNS_LIMIT


def pronouns_field(initial: str = "") -> TextField:
    return TextField(
        label="Pronouns",
        max_length=PRONOUNS_LIMIT,
        required=False,
        initial=initial,
        help_text="Such as she/her, he/him or xe/xem/xyr. Left empty, the history says “they”.",
    )
