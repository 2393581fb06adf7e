from types import SimpleNamespace
from typing import Any

from django import forms

from campaign.play.edits import changes_to
from campaign.web.rules import pasting
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.inputs import GAME, InputsForm, prose
from mechanics.fields import PROSE_LIMIT, Text
from mechanics.inputs import Record
from mechanics.tables import HIDDEN, SECRET, GameTable
from mechanics.view import AnyView

_MOST_PASTED = 100_000


class RowForm(InputsForm, RememberingForm):
    def __init__(self, data: Any, view: AnyView, table: GameTable[Any], key: str | None) -> None:
        super().__init__(data)
        self.table = table
        present = pasting.cells_of(table, view.row(table, key) if key else table.new)
        self.ask_for(Record, table.columns, view, present=present, compact=True)
        for name in filter(table.may_be_empty, table.columns):
            self.fields[GAME + name].required = False
        if key and table.new:
            hidden = forms.BooleanField(
                label="Hide it",
                help_text="It can no longer be chosen or rolled. Whoever has it keeps it.",
                initial=key not in view.rows(table),
                required=False,
            )
            self.put(HIDDEN, hidden)
        if table.takes_secrets and key not in table.released:
            cells = view.ruleset.house_rows.get(table.key, {}).get(key or "", {})
            secret = forms.BooleanField(
                label="Keep it from the players",
                help_text="Only a GM sees it on the rules page.",
                initial=SECRET in cells,
                required=False,
            )
            self.put(SECRET, secret)
        marks = {
            name: self.fields[name].initial for name in (HIDDEN, SECRET) if name in self.fields
        }
        self.present = {GAME + name: present[name] for name in table.columns} | marks
        if key:
            self.remember(self.present)

    def cells(self) -> dict[str, Any]:
        """Raises `Conflict`. A cell that the sender left alone is as the row has it now."""
        empty = {
            name: "" if isinstance(f, Text) else None for name, f in self.table.columns.items()
        }
        sent = {GAME + name: value for name, value in (empty | self.inputs()).items()}
        sent |= {name: self.cleaned_data[name] for name in self.present.keys() - sent.keys()}
        cells = self.present | changes_to(SimpleNamespace(**self.present), sent, self.opened())
        return {name.removeprefix(GAME): value for name, value in cells.items()}


class PasteForm(InputsForm):
    def __init__(self, data: Any, table: GameTable[Any]) -> None:
        super().__init__(data)
        order = " | ".join(field.label for field in pasting.pasted_columns(table).values())
        how = (
            f"One entry a line, as {order}. Tabs from a spreadsheet work too, and a number in "
            "front is passed over. A line with the name of a present row changes that row."
        )
        self.put("lines", prose("Entries", _MOST_PASTED, help_text=how, rows=10, required=True))
        if table.new:
            only = "Hide the rows that are not in my list"
            self.put("only", forms.BooleanField(label=only, required=False))


class NoteForm(InputsForm, RememberingForm):
    def __init__(self, data: Any, note: str) -> None:
        super().__init__(data)
        help = "Everyone in the campaign reads it. Empty it to remove the note."
        self.put("note", prose("Note", PROSE_LIMIT, help_text=help, initial=note))
        self.present = {"note": note}
        self.remember(self.present)

    def text(self) -> str:
        """Raises `Conflict`."""
        sent = {"note": self.cleaned_data["note"]}
        changes = changes_to(SimpleNamespace(**self.present), sent, self.opened())
        return str((self.present | changes)["note"])
