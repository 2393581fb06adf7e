from typing import Any

from django import forms

from campaign.models import Character, Event
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.inputs import MARKDOWN, ItemField, prose
from mechanics.fields import PROSE_LIMIT, Item
from mechanics.state import Audience

_ALL = "all"


class PrivateForm(forms.Form):
    private = forms.BooleanField(label="Keep it between the player and the GM", required=False)

    @property
    def audience(self) -> Audience:
        return Audience.PLAYER if self.cleaned_data["private"] else Audience.EVERYONE


class SomethingElseForm(PrivateForm):
    text = prose("What do they do?", PROSE_LIMIT, rows=5, required=True, help_text=MARKDOWN)

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        bonds = character.bonds.filter(active=True, undone=False).order_by("order")
        self.bonds = {str(bond.id): bond for bond in bonds}
        if self.bonds:
            choices = [Item(id, bond.name) for id, bond in self.bonds.items()]
            self.fields["bond"] = ItemField(
                choices, label="With a bond, if you like", compact=True, required=False
            )
        self.order_fields(["text", "bond"])


class QuestionForm(PrivateForm):
    text = prose("Your question", PROSE_LIMIT, required=True, help_text=MARKDOWN)

    def __init__(self, data: Any, gm: Viewer) -> None:
        super().__init__(data)
        played = gm.characters().filter(hidden=False, left=None).exclude(player=None)
        self.characters = {str(each.id): each for each in played.order_by("order")}
        choices = [
            Item(id, gm.portrayal.name_of(id, each.name)) for id, each in self.characters.items()
        ]
        self.fields["character"] = ItemField(
            [Item(_ALL, "Every player"), *choices], label="Ask", compact=True, initial=_ALL
        )
        self.order_fields(["text", "character"])


class AnswerForm(PrivateForm):
    text = prose("Your answer", PROSE_LIMIT, rows=5, required=True, help_text=MARKDOWN)

    def __init__(self, data: Any, event: Event) -> None:
        """A private one says so itself, so that a reveal meanwhile does not widen the answer."""
        super().__init__(data)
        self.order_fields(["text"])
        if event.audience != Audience.EVERYONE:
            self.fields["private"].widget = forms.HiddenInput()
            self.initial["private"] = True
