"""The Django field for each field of the schema."""

import re
from typing import Any, get_args

from django import forms
from django.core.validators import RegexValidator

from campaign.web.game_editor.effects import Happening, HappeningSelect
from campaign.web.game_editor.kinds import Data, stored_scores
from campaign.web.game_editor.wording import Question
from campaign.web.shared.forms.inputs import TextField
from mechanics.custom.formulas import MOST_CHARACTERS
from mechanics.custom.schema import Verb

_GONE = "Something that is no longer in the game"
_A_HAPPENING = re.compile(rf"({'|'.join(get_args(Verb))})\+[a-z0-9_]{{0,30}}")
_KEY_RULE = "Use up to 30 small letters, digits and _, starting with a letter."


class NotesField(TextField):
    """Paragraphs, as a list."""

    def __init__(self, question: Question, notes: list[str], **usual: Any) -> None:
        self.most, self.longest = question.spec["maxItems"], question.spec["items"]["maxLength"]
        self.notes = notes
        usual["initial"] = "\n\n".join(notes)
        super().__init__(widget=forms.Textarea({"rows": 5}), **usual)

    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        if text == self.initial:
            return self.notes
        notes = [note.strip() for note in re.split(r"\n\s*\n", text) if note]
        if len(notes) > self.most or any(len(note) > self.longest for note in notes):
            raise forms.ValidationError(
                f"There can be {self.most} notes, of {self.longest} characters each."
            )
        return notes


def field_for(question: Question, present: Any, game: Data, *, needed: bool) -> forms.Field:
    spec = question.spec
    usual: dict[str, Any] = {
        "label": question.label,
        "help_text": question.help,
        "initial": spec.get("default") if present is None else present,
        "required": needed,
    }
    if question.name in ("score", "at_least", "at_most"):
        scores = stored_scores(game) if question.name == "score" else game["scores"]
        choices = {"": "None", **{each["key"]: each["label"] for each in scores}}
        choices.setdefault(present or "", _GONE)
        return forms.ChoiceField(choices=list(choices.items()), **usual)
    if "enum" in spec:
        return forms.ChoiceField(choices=question.choices, **usual)
    match spec["type"]:
        case "boolean":
            return forms.BooleanField(**usual)
        case "integer":
            return forms.IntegerField(min_value=spec["minimum"], max_value=spec["maximum"], **usual)
        case "array":
            return NotesField(question, present or [], **usual)
    if "pattern" in spec:
        return TextField(validators=[RegexValidator(spec["pattern"], _KEY_RULE)], **usual)
    field = TextField(max_length=spec["maxLength"], **usual)
    if spec["maxLength"] > MOST_CHARACTERS or "\n" in (present or ""):
        field.widget = forms.Textarea({"rows": 2})
    elif spec["maxLength"] == MOST_CHARACTERS:
        field.widget.attrs |= {"autocapitalize": "none", "spellcheck": "false"}
    return field


def happening_field(question: Question, offered: list[Happening], present: str) -> forms.Field:
    """What has gone from the game stays chosen, for the check to name as a mistake."""
    if _A_HAPPENING.fullmatch(present) and all(each.value != present for each in offered):
        offered = [Happening("To mend", present, _GONE), *offered]
    return forms.ChoiceField(
        label=question.label,
        initial=present,
        choices=[(each.value, each.label) for each in offered],
        widget=HappeningSelect(offered),
    )
