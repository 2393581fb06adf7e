from collections.abc import Sequence
from typing import Any

from campaign.models import Character, Membership, User
from campaign.models.characters import WRITING_LIMIT
from campaign.web.shared.forms.edit_forms import EditForm, RememberingForm
from campaign.web.shared.forms.inputs import MARKDOWN, ItemField, prose
from campaign.web.shared.forms.players import CLAIMABLE, chosen_player, player_items
from campaign.web.shared.forms.pronouns import pronouns_field
from mechanics.fields import Item


class WordsForm(EditForm):
    pronouns = pronouns_field()
    biography = prose("Biography", WRITING_LIMIT, rows=8, help_text=MARKDOWN)


class GMWordsForm(WordsForm):
    gm_notes = prose("Notes that only a GM sees", WRITING_LIMIT, rows=6)


class GearForm(EditForm):
    gear = prose("Gear and notes", WRITING_LIMIT, rows=12, help_text="Plain text, kept as typed.")
    gear.widget.attrs["data-no-links"] = True

    def __init__(self, data: Any, row: Character) -> None:
        super().__init__(data, row)
        self.remember_in_full("gear", row.gear)


class HandOverForm(RememberingForm):
    def __init__(self, data: Any, members: Sequence[Membership], keeper: str) -> None:
        super().__init__(data)
        self.remember({"keeper": keeper})
        self.members = members
        choices = [*player_items(members), CLAIMABLE, Item("nobody", "Nobody, for now")]
        self.fields["keeper"] = ItemField(choices, label="Played by", required=True)

    def player(self) -> User | None:
        return chosen_player(self.members, self.cleaned_data["keeper"])

    def claimable(self) -> bool:
        return bool(self.cleaned_data["keeper"] == CLAIMABLE.value)
