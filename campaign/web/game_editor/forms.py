from typing import Any

from django import forms

from campaign.web.game_editor.kinds import Kind
from campaign.web.shared.forms.campaign_fields import pitch_field
from campaign.web.shared.forms.inputs import ItemField, TextField
from mechanics.custom.starters import STARTERS
from mechanics.fields import NAME_LIMIT, Item

NOTHING = "nothing"


class NewGameForm(forms.Form):
    name = TextField(label="Name of the game", max_length=NAME_LIMIT)
    start = ItemField(
        [
            Item(NOTHING, "Nothing", "One score, one check and one table make a game."),
            *(Item(key, game.name, game.blurb) for key, game in STARTERS.items()),
        ],
        label="Start from",
        initial=NOTHING,
    )


class NewPartForm(forms.Form):
    def __init__(self, data: Any, kind: Kind) -> None:
        super().__init__(data)
        self.fields["label"] = TextField(
            label="Name",
            help_text=f"Such as {kind.example}.",
            max_length=NAME_LIMIT,
            widget=forms.TextInput({"autofocus": True, "data-focus": True, "autocomplete": "off"}),
        )


class FirstCampaignForm(forms.Form):
    name = TextField(label="Name of the campaign", max_length=NAME_LIMIT)
    pitch = pitch_field()
