"""The form of any part of a game, generated from the schema.

A box is named by its path, such as `outcomes-1-effects-0-amount`. A hidden one counts each list.
"""

import json
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS

from campaign.play.edits import Conflict, fingerprint
from campaign.web.game_editor import effects, wording
from campaign.web.game_editor.drafts import Mistake
from campaign.web.game_editor.fields import field_for, happening_field
from campaign.web.game_editor.kinds import Data, key_for
from campaign.web.game_editor.layout import Box, Group, Listing
from campaign.web.game_editor.wording import Question, questions_of
from campaign.web.shared.forms.edit_forms import send_back
from campaign.web.shared.forms.inputs import Condition, prose
from mechanics.custom import schema
from mechanics.custom.checking import Problem
from mechanics.custom.files import MOST_BYTES
from mechanics.custom.schema import Part
from mechanics.errors import Refused

_MOST_GROUPS = 1200


def mark_of(part: Data) -> str:
    return fingerprint(json.dumps(part, sort_keys=True))


class PartForm(forms.Form):
    """It refuses only what could not be kept. The rest is saved, mistakes and all."""

    use_required_attribute = False

    def __init__(self, data: Any, shape: type[Part], part: Data, game: Data) -> None:
        super().__init__(data)
        self.part, self.game = part, game
        self.happenings = effects.happenings(game, part)
        self.room = _MOST_GROUPS
        self.fields["opened"] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=mark_of(part)
        )
        self.root = self._group(shape, "", 0, part)
        if shape is schema.Table:
            label, help_text = wording.PASTED.label, wording.PASTED.help
            pasted = self._put("pasted", prose(label, MOST_BYTES, rows=6, help_text=help_text))
            self.pasting = Box(pasted, None, wording.PASTED)

    def clean(self) -> None:
        """A row can be removed whatever is in it."""
        row = f"{self.data.get('remove')}-"
        for name in [name for name in self.errors if name.startswith(row)]:
            del self.errors[name]
            self.cleaned_data[name] = ""

    def _put(self, name: str, field: forms.Field) -> forms.BoundField:
        styles = {"select": "form-select", "checkbox": "form-check-input"}
        kind = getattr(field.widget, "input_type", "")
        field.widget.attrs["class"] = styles.get(kind, "form-control")
        self.fields[name] = field
        return self[name]

    def _group(self, shape: type[Part], path: str, number: int, present: Data) -> Group:
        group = Group(shape, path, number)
        self.room -= 1
        present = effects.as_asked(present) if shape is schema.Effect else present
        for question in questions_of(shape):
            name, shown_with = _joined(path, question.name), None
            if only_with := wording.ONLY_WITH.get((shape, question.name)):
                shown_with = Condition(_joined(path, only_with[0]), only_with[1])
            if question.holds:
                addition = wording.ADDITIONS.get((shape, question.name), "Add an effect")
                counter, groups = self._list(question, name, present.get(question.name, []))
                group.entries.append(Listing(question, counter, addition, shown_with, groups))
                continue
            if question.name == "do":
                chosen = self.data.get(name, "") if self.is_bound else present["do"]
                built = happening_field(question, self.happenings, chosen)
            else:
                needed = not path and question.spec.get("minLength") == 1
                built = field_for(question, present.get(question.name), self.game, needed=needed)
            group.entries.append(Box(self._put(name, built), shown_with, question))
        return group

    def _list(
        self, question: Question, name: str, present: Sequence[Data]
    ) -> tuple[forms.BoundField, list[Group]]:
        assert question.holds
        most = max(0, min(question.spec["maxItems"], self.room))
        self.fields[name] = counter = forms.IntegerField(
            widget=forms.HiddenInput, min_value=0, max_value=most, initial=len(present)
        )
        try:
            count = counter.clean(self[name].value())
        except forms.ValidationError:
            count = 0
        parts = [*present, *[{}] * count][:count]
        return self[name], [
            self._group(question.holds, f"{name}-{index}", index + 1, part)
            for index, part in enumerate(parts)
        ]

    def value(self) -> Data:
        """The part as it was sent, without what is at its default."""
        asked = {entry.question.name for entry in self.root.entries}
        return {k: v for k, v in self.part.items() if k not in asked} | self._value(self.root)

    def _value(self, group: Group) -> Data:
        part: Data = {}
        for entry in group.entries:
            question = entry.question
            if isinstance(entry, Listing):
                value: Any = [self._value(each) for each in entry.groups]
            else:
                value = self.cleaned_data[entry.bound.name]
            if value not in (None, "", [], question.spec.get("default")):
                part[question.name] = value
        return effects.as_stored({"do": ""} | part) if group.shape is schema.Effect else part

    def keyed(self, siblings: Sequence[Data] = ()) -> Data:
        """Its value, with a short name for whatever has a name but none of those."""
        taken = {each["key"] for name in ("scores", "disorders") for each in self.game[name]}
        part = self.value()
        if self.root.shape in (schema.Score, schema.Disorder):
            _give_keys([part], {each["key"] for each in siblings if each["id"] != part["id"]})
        _give_keys(part.get("inputs", ()), taken)
        for asked in part.get("inputs", ()):
            _give_keys(asked.get("options", ()), set())
        return part

    def refuse_to_replace(self, saved: Data, mine: Data) -> None:
        """What another tab has saved. Having been told of it, the sender may save over it."""
        if mark_of(saved) not in (self.cleaned_data["opened"], mark_of(mine)):
            send_back(self, "opened", mark_of(saved))
            raise Refused(f"{Conflict.REASON} Press again to put yours in its place.")

    def refusals(self) -> list[Mistake]:
        return [
            Mistake(f"“{box.label}”", str(error), f"#{box.auto_id}")
            for box in self
            for error in box.errors
        ]

    def show(self, problems: Sequence[Problem]) -> None:
        """Names the saved part's mistakes at their fields."""
        for path, message in problems:
            name = "-".join(map(str, path)).replace("-target", "-do")
            if name.endswith("-amount"):
                verb = self[name.replace("-amount", "-do")].value().partition("+")[0]
                name = name.replace("amount", effects.amount_box(verb))
            if name.endswith("-key") and not self[name.replace("-key", "-label")].value():
                continue
            place = name if name in self.fields else NON_FIELD_ERRORS
            self.errors.setdefault(place, self.error_class()).append(message)


def _joined(path: str, name: str) -> str:
    return f"{path}-{name}" if path else name


def _give_keys(parts: Sequence[Data], taken: set[str]) -> None:
    for part in parts:
        if "label" in part and "key" not in part:
            part["key"] = key_for(part["label"], {*taken, *(each.get("key", "") for each in parts)})
