"""One character's part of the preview: the questions about them, or all their values to correct."""

from collections.abc import Mapping, Set
from typing import Any

from django.utils.functional import cached_property
from django.utils.html import escape

from campaign.exchange.characters import parties, updates
from campaign.exchange.characters.spreadsheets import fillable
from campaign.models.characters import WRITING_LIMIT
from campaign.models.users import fold
from campaign.visible.known import KnownState
from campaign.web.shared.forms.inputs import InputsForm, ItemField, TextField, prose
from campaign.web.shared.forms.pronouns import pronouns_field
from mechanics.actions import Command
from mechanics.common.bonds import NewBond
from mechanics.common.disorders import NewDisorder
from mechanics.creation import ImportedCharacter, Newcomer
from mechanics.engine.availability import applying
from mechanics.engine.creation import rehearse_arrival
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Item, Text
from mechanics.inputs import Record, defaults_of, fields_of


class CharacterCheck(InputsForm):
    is_correcting = False

    def __init__(
        self,
        number: int,
        imported: ImportedCharacter,
        known: KnownState,
        taken: Set[str],
        data: Any,
    ) -> None:
        super().__init__(data)
        self.number, self.imported, self.start = number, imported, f"{number}-"
        self.view = known.view
        name = self.data.get(f"{self.start}name", imported.newcomer.name).strip()
        self.namesake = updates.namesake(known, name)
        if fold(name) in taken:
            choices = [Item("skip", "Leave this one out"), Item("add", "Add a second one")]
            if self.namesake:
                changes = updates.changes(self.namesake, imported.newcomer)
                words = "; ".join(each.words for each in changes) or "No number would change"
                choices.insert(0, Item("update", "Update the one who is here", f"{words}."))
            label = escape(f"There is already a character called {name}.")
            field = ItemField(choices, label=label, initial="skip", required=True)
            self.put(f"{self.start}twin", field)
        self.ask()

    def ask(self) -> None:
        for index, question in enumerate(self.imported.questions):
            answers = [Item(place, each.label) for place, each in enumerate(question.answers)]
            field = ItemField(answers, label=escape(question.text), required=True)
            self.put(f"{self.start}question{index}", field)
        sheet = self.view.ruleset.sheet
        lacking = {key: fields_of(sheet)[key] for key in self.imported.lacks}
        empty, group = dict.fromkeys(lacking), "The file does not say"
        self.ask_for(sheet, lacking, self.view, prefix=self.start, present=empty, group=group)
        for key, each in lacking.items():
            self.fields[self.start + key].required = not isinstance(each, Text)

    @cached_property
    def preview(self) -> parties.Preview:
        return parties.preview(self.imported, self.view)

    @property
    def is_left_out(self) -> bool:
        return self.cleaned_data.get(f"{self.start}twin") == "skip"

    @property
    def is_an_update(self) -> bool:
        return self.cleaned_data.get(f"{self.start}twin") == "update"

    def edits(self) -> list[Command]:
        """A box that the file left empty, and that still has its default, changes nothing."""
        if not (self.namesake and self.is_an_update):
            return []
        newcomer, usual = self.newcomer(), defaults_of(self.view.ruleset.sheet)
        given = {*self.imported.newcomer.sheet, *self.imported.lacks}
        sheet = {k: v for k, v in newcomer.sheet.items() if k in given or v != usual.get(k)}
        return [each.command for each in updates.changes(self.namesake, newcomer.but(sheet=sheet))]

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.is_left_out:
            self.errors.clear()
        elif not self.errors:
            self.try_the_rules()
        return self.cleaned_data

    def try_the_rules(self) -> None:
        self.rehearse(self.newcomer(), self.start)

    def rehearse(self, newcomer: Newcomer, prefix: str, otherwise: str | None = None) -> None:
        """Puts a refusal beside its field. Only the first is shown, since the rest may follow."""
        try:
            rehearse_arrival(newcomer, self.view)
        except Refused as refusal:
            name = f"{prefix}{refusal.field}"
            if not self.errors:
                self.add_error(name if name in self.fields else otherwise, refusal.reason)

    def answered(self) -> ImportedCharacter:
        """The character, with as much as has been answered so far."""
        imported = parties.completed(self.imported, self.inputs(self.start))
        newcomer, still_open = imported.newcomer, []
        for index, question in enumerate(imported.questions):
            chosen = self.cleaned_data.get(f"{self.start}question{index}")
            if chosen is None:
                still_open.append(question)
            else:
                newcomer = question.answers[chosen].applied_to(newcomer)
        return imported._replace(newcomer=newcomer, questions=tuple(still_open))

    def newcomer(self) -> Newcomer:
        return self.answered().newcomer


class Correction(CharacterCheck):
    is_correcting = True

    def ask(self) -> None:
        given, view, start = self.imported.newcomer, self.view, self.start
        name = TextField(label="Name", max_length=NAME_LIMIT, initial=given.name)
        name.widget.attrs["autofocus"] = not self.is_bound
        self.put(f"{start}name", name)
        self.put(f"{start}pronouns", pronouns_field(given.pronouns))
        fields = fillable(view)
        present = dict.fromkeys(self.imported.lacks) | given.sheet
        self.ask_for(view.ruleset.sheet, fields, view, prefix=f"{start}sheet-", present=present)
        for key, each in fields.items():
            is_needed = key in self.imported.lacks and not isinstance(each, Text)
            self.fields[f"{start}sheet-{key}"].required = is_needed
        word = view.ruleset.disorder_word.capitalize()
        self.rows = {
            "bonds": self._rows("bond", NewBond, given.bonds, "Bond"),
            "disorders": self._rows("disorder", NewDisorder, given.disorders, word),
        }
        self.put(f"{start}biography", prose("Biography", WRITING_LIMIT, initial=given.biography))

    def try_the_rules(self) -> None:
        so_far = self.newcomer().but(bonds=(), disorders=())
        self.rehearse(so_far, f"{self.start}sheet-")
        for kind in self.rows:
            for prefix, row in self._filled(kind).items():
                so_far = so_far.but(**{kind: (*getattr(so_far, kind), row)})
                self.rehearse(so_far, prefix, f"{prefix}name")

    def newcomer(self) -> Newcomer:
        asked = fillable(self.view)
        kept = {k: value for k, value in self.imported.newcomer.sheet.items() if k not in asked}
        return self.imported.newcomer.but(
            name=self.cleaned_data[f"{self.start}name"],
            sheet=kept | self.inputs(f"{self.start}sheet-"),
            bonds=tuple(self._filled("bonds").values()),
            disorders=tuple(self._filled("disorders").values()),
            biography=self.cleaned_data[f"{self.start}biography"],
            pronouns=self.cleaned_data[f"{self.start}pronouns"],
        )

    def _filled(self, kind: str) -> dict[str, dict[str, Any]]:
        """A row that was read is dropped by emptying its first field. The spare counts if used."""
        rows = {prefix: self.inputs(prefix) for prefix in self.rows[kind]}
        first, spare = "name" if kind == "bonds" else "kind", self.rows[kind][-1]
        return {
            prefix: row
            for prefix, row in rows.items()
            if (any(row.values()) if prefix == spare else row.get(first))
        }

    def _rows(
        self, kind: str, record: type[Record], given: tuple[Mapping[str, Any], ...], heading: str
    ) -> list[str]:
        """One for each that was read, and one to spare."""
        fields, prefixes = applying(fields_of(record), self.view), []
        for number, row in enumerate((*given, {}), 1):
            prefixes.append(prefix := f"{self.start}{kind}{number}-")
            group = f"{heading} {number}" if row else f"Add a {heading.lower()}"
            self.ask_for(
                record, fields, self.view, prefix=prefix, present=row, group=group, compact=True
            )
            for each in (self.fields[prefix + key] for key in fields):
                each.required = False
                if isinstance(each, ItemField):
                    each.choices = [("", "None"), *((i.value, i.label) for i in each.items)]
        return prefixes
