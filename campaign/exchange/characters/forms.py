from collections.abc import Sequence
from typing import Self

from django import forms
from django.core import signing
from django.http import QueryDict
from pydantic import TypeAdapter

from campaign.exchange.characters import parties, stat_blocks
from campaign.exchange.characters.checks import CharacterCheck, Correction
from campaign.visible.known import KnownState
from campaign.web.shared.forms.inputs import TextField, prose
from mechanics.actions import Command
from mechanics.creation import ImportedCharacter, Newcomer
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT

_CARRIED = TypeAdapter(tuple[list[ImportedCharacter], list[str]])


class ConfirmationForm(forms.Form):
    """The whole preview. It carries what was read, so the site keeps no upload.

    A character's values become fields only on request: a large party would have thousands.
    """

    def __init__(
        self,
        party: Sequence[ImportedCharacter],
        notes: list[str],
        known: KnownState,
        data: QueryDict | None = None,
    ) -> None:
        super().__init__(data)
        self.notes, self.known, self.view = notes, known, known.view
        self.taken = parties.taken_names(party, known.view)
        self.checks = [
            (Correction if f"{number}-name" in self.data else CharacterCheck)(
                number, imported, known, self.taken[number], data
            )
            for number, imported in enumerate(party)
        ]

    @classmethod
    def returned(cls, data: QueryDict, known: KnownState) -> Self:
        try:
            carried = signing.loads(data.get("party", ""), salt=known.view.ruleset.key)
        except signing.BadSignature:
            raise Refused(
                "This preview no longer fits the campaign. Upload the file again."
            ) from None
        return cls(*_CARRIED.validate_python(carried), known, data)

    @property
    def carried(self) -> str:
        party = [check.imported for check in self.checks]
        plain = _CARRIED.dump_python((party, self.notes), mode="json")
        return signing.dumps(plain, salt=self.view.ruleset.key, compress=True)

    def clean(self) -> None:
        unready = [check.imported.newcomer.name for check in self.checks if not check.is_valid()]
        if unready and "correct" not in self.data:
            raise forms.ValidationError(f"Nothing was imported. See above, under {unready[0]}.")

    def begin_correcting(self, chosen: str) -> None:
        """Keeps what was typed, and holds back complaints about what has not been yet."""
        for number, check in enumerate(self.checks):
            check.errors.clear()
            if str(number) == chosen and not check.is_correcting:
                opened = Correction(number, check.answered(), self.known, self.taken[number], None)
                opened.initial = check.cleaned_data
                self.checks[number] = opened

    def newcomers(self) -> list[Newcomer]:
        new = (check for check in self.checks if not (check.is_left_out or check.is_an_update))
        return [check.newcomer() for check in new]

    def edits(self) -> list[Command]:
        return [command for check in self.checks for command in check.edits()]


class PasteForm(forms.Form):
    stat_block = prose("Stat block", stat_blocks.LIMIT, rows=7, required=True)
    stat_block.widget.attrs |= {
        "data-no-links": True,
        "placeholder": "Ruth Okafor\nSTR 12 CON 11 …\nSkills: …",
    }
    name = TextField(
        label="Name",
        help_text="Leave it empty to use the block's first line.",
        max_length=NAME_LIMIT,
        required=False,
    )
