from typing import Any

from django import forms

from campaign.play.free_rolls import FreeRoll, as_typed
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.inputs import TextField
from campaign.web.shared.forms.readers_form import ReadersForm
from mechanics.fields import LINE_LIMIT
from mechanics.state import Audience


class DiceForm(ReadersForm):
    dice = TextField(
        max_length=LINE_LIMIT,
        help_text="Such as 2d6+1, 4dF, d100, or 2d20kh1 to keep the higher.",
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false", "data-focus": ""}),
    )
    reason = TextField(
        label="What for",
        max_length=LINE_LIMIT,
        help_text="Or type it after the dice: 3d6 for the lock.",
        required=False,
    )

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data)
        in_private = "The GM alone" if viewer.is_gm else "The GM and me"
        self.offer({Audience.EVERYONE: "Everyone", Audience.GM: in_private})

    def roll(self) -> FreeRoll:
        given = self.cleaned_data
        return as_typed(given["dice"], given["reason"], Audience(given["audience"]))
