from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.utils.html import escape

from campaign.access import Viewer
from campaign.forms.inputs import MARKDOWN, ItemField, TextField, prose
from campaign.models import Bond, Event
from campaign.models.characters import WRITING_LIMIT
from campaign.play.strikes import Correction
from campaign.play.words import Entry
from campaign.visible.events import AUDIENCES
from campaign.visible.timeline import Filters
from mechanics.actions import Command
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT, Item, items
from mechanics.state import Audience

_SEARCH_LIMIT = 100


class FilterForm(forms.Form):
    q = TextField(label="Search", max_length=_SEARCH_LIMIT, required=False)
    kind = forms.ChoiceField(choices=[("", "Any kind"), *Event.Kind.choices], required=False)
    session = forms.IntegerField(label="Game session", min_value=0, max_value=10**6, required=False)
    key = forms.BooleanField(label="Key moments", required=False)
    before = forms.UUIDField(required=False)
    through = forms.UUIDField(required=False)

    def __init__(self, data: Any, characters: Sequence[tuple[UUID, str]]) -> None:
        super().__init__(data)
        self.fields["character"] = forms.TypedChoiceField(
            choices=[("", "Everyone"), *characters], coerce=UUID, empty_value=None, required=False
        )

    def filters(self) -> Filters:
        given = self.cleaned_data
        return Filters(
            given["character"], given["kind"], given["session"], given["key"], given["q"]
        )


class WordsForm(forms.Form):
    title = TextField(max_length=NAME_LIMIT, required=False)
    text = prose("Text", WRITING_LIMIT, rows=7, required=True, help_text=MARKDOWN)


class EntryForm(WordsForm):
    def __init__(self, data: Any, viewer: Viewer, about: str) -> None:
        super().__init__(data, initial={"about": about})
        characters = viewer.characters().order_by("order")
        bonds = Bond.objects.filter(character__in=characters, active=True, undone=False)
        self.subjects: dict[str, dict[str, Any]] = {}
        choices = []
        for character in characters:
            self.subjects[str(character.id)] = {"character": character}
            choices.append(Item(str(character.id), character.name))
        for bond in bonds.select_related("character").order_by("character__order", "order"):
            self.subjects[str(bond.id)] = {"bond": bond}
            choices.append(Item(str(bond.id), f"{bond.character.name}'s bond with {bond.name}"))
        for number in range(viewer.campaign.session, 0, -1):
            self.subjects[f"session-{number}"] = {"session": number}
            choices.append(Item(f"session-{number}", f"Game session {number}"))
        self.fields["about"] = ItemField(
            choices, label="Attach it to", compact=True, required=False
        )
        audiences = (
            AUDIENCES
            if viewer.is_gm
            else {Audience.EVERYONE: "Everyone", Audience.GM: "The GM and me"}
        )
        self.fields["audience"] = ItemField(
            items({audience.value: label for audience, label in audiences.items()}),
            label="Who can read it",
            initial=Audience.EVERYONE.value,
            required=True,
        )

    def clean(self) -> None:
        subject = self.subjects.get(self.cleaned_data.get("about") or "", {})
        if self.cleaned_data.get("audience") == Audience.PLAYER and not subject.keys() - {
            "session"
        }:
            self.add_error("about", "Attach it to the character whose player is to read it.")

    def entry(self) -> Entry:
        given = self.cleaned_data
        subject = self.subjects.get(given["about"], {})
        return Entry(given["text"], given["title"], Audience(given["audience"]), **subject)


class CommentForm(forms.Form):
    text = prose("Your comment", PROSE_LIMIT, required=True)


class FlagForm(forms.Form):
    text = prose("What went wrong?", PROSE_LIMIT, required=True)


class StrikeForm(forms.Form):
    reason = prose("Why it was a mistake", PROSE_LIMIT, rows=2, required=True)

    def __init__(self, data: Any, corrections: Sequence[Correction]) -> None:
        super().__init__(data)
        self.corrections = corrections
        for each in corrections:
            label = escape(each.label)
            self.fields[each.name] = (
                forms.FloatField(
                    label=label,
                    initial=each.command.inputs[each.input],
                    help_text="Empty leaves it as it is.",
                    required=False,
                )
                if each.input
                else forms.BooleanField(label=label, initial=True, required=False)
            )

    def edits(self) -> list[Command]:
        edits = []
        for each in self.corrections:
            value = self.cleaned_data[each.name]
            if each.input and value not in (None, each.present):
                edits.append(
                    replace(each.command, inputs={**each.command.inputs, each.input: value})
                )
            elif value is True:
                edits.append(each.command)
        return edits
