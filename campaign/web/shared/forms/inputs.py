"""Django forms for the inputs that a game declares."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.html import escape
from pydantic_core import from_json

from campaign.web.shared.forms.date_fields import DayField
from mechanics import fields as declared
from mechanics import gametime
from mechanics.fields import Item
from mechanics.inputs import Record, defaults_of
from mechanics.view import AnyView
from mechanics.wording import whole_if_possible

_UNITS = {"days": gametime.DAY, "hours": gametime.HOUR, "minutes": 1}
_FEW, _MANY = 4, 12
GAME = "input-"
"""Before the name of a game's input, so that the site's own fields can have any name."""
PEOPLE = "people"
"""The id of the names that `bonds/_suggestions.html` offers."""
MARKDOWN = "Markdown works here, and [[Name]] links to a page or a character."


def encoded(value: object) -> str:
    """A choice as a form sends it."""
    if isinstance(value, tuple | list):
        return "+".join(map(encoded, value)) or "none"
    return value if isinstance(value, str) else json.dumps(value)


def json_object(text: str) -> dict[str, Any] | None:
    """Unlike `json.loads`, this limits nesting, and lets in no NaN and no half of a character."""
    try:
        value = from_json(text, allow_inf_nan=False)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


@dataclass(frozen=True)
class Condition:
    """A field applies only while the field called `name` has one of these values."""

    name: str
    values: Sequence[object]

    @property
    def as_json(self) -> str:
        return json.dumps([encoded(value) for value in self.values])

    def holds(self, cleaned: Mapping[str, Any]) -> bool:
        value = cleaned.get(self.name)
        return any(
            each in self.values for each in (value, *(value if type(value) is tuple else ()))
        )


class Cards(forms.RadioSelect):
    """Drawn by `_cards.html`, with each choice's help."""


class ItemField(forms.ChoiceField):
    """Cleans to the item's own value, whatever its type."""

    default_error_messages = {
        "required": "Choose one.",
        "invalid_choice": "That choice is no longer available. Choose another.",
    }

    def __init__(self, items: Sequence[Item], *, compact: bool = False, **kwargs: Any) -> None:
        self.values = {encoded(item.value): item.value for item in items}
        self.items = [item._replace(value=encoded(item.value)) for item in items]
        self.leading: list[Item] = []
        """Those that `pickers.arrange` has taken from `items`, to be drawn above them."""
        self.is_long = len(items) > _MANY
        choices = [(item.value, item.label) for item in self.items]
        explained = any(item.help for item in items)
        as_cards = not compact and (explained or (len(items) <= _FEW and kwargs.get("required")))
        if kwargs.get("initial") is None:
            choices.insert(0, ("", "Choose…" if kwargs.get("required", True) else "None"))
        else:
            kwargs["initial"] = encoded(kwargs["initial"])
        super().__init__(choices=choices, widget=Cards if as_cards else None, **kwargs)

    @property
    def first(self) -> Item:
        return (self.leading or self.items)[0]

    def clean(self, value: Any) -> Any:
        return self.values.get(super().clean(value))


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends it as two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


def prose(
    label: str, limit: int, *, rows: int = 3, required: bool = False, **more: Any
) -> TextField:
    widget = forms.Textarea({"rows": rows})
    return TextField(label=label, max_length=limit, widget=widget, required=required, **more)


@dataclass(frozen=True)
class _Input:
    key: str
    field: declared.Field
    may_be_none: bool


class InputsForm(forms.Form):
    """Collects any number of sets of inputs, each under its own prefix.

    It checks only what it can say better than the engine, which checks everything again.
    """

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self._inputs: dict[str, list[_Input]] = defaultdict(list)
        self._conditions: dict[str, Condition] = {}
        self._needed: list[str] = []
        self._not_to_be_emptied: list[str] = []

    def put(
        self, name: str, field: forms.Field, group: str = "", when: Condition | None = None
    ) -> None:
        self.fields[name] = field
        vars(field).update(group=group, shown_with=when)
        if when:
            self._conditions[name] = when
            self._needed += [name] if field.required else []
            field.required = False

    def ask_for(
        self,
        record: type[Record],
        fields: Mapping[str, declared.Field],
        view: AnyView,
        *,
        prefix: str = GAME,
        present: Mapping[str, Any] | None = None,
        group: str = "",
        when: Condition | None = None,
        compact: bool = False,
    ) -> None:
        defaults = defaults_of(record)
        for key, field in fields.items():
            self._inputs[prefix].append(_Input(key, field, defaults.get(key, ...) is None))
            shown = when
            if field.shown_with and field.shown_with[0] in fields:
                shown = Condition(prefix + field.shown_with[0], field.shown_with[1])
            if isinstance(field, declared.Minutes):
                self.put_span(prefix + key, field.label, shown)
                continue
            usual = None if field.blank else defaults.get(key)
            initial = (present or {}).get(key, field.opens_on(view) if field.opens_on else usual)
            required = key not in defaults or field.opens_on is not None
            built = _build(field, view, initial, required, compact)
            self.put(prefix + key, built, group or field.group, shown)

    @property
    def suggests_people(self) -> bool:
        return any(field.widget.attrs.get("list") == PEOPLE for field in self.fields.values())

    def put_span(self, name: str, label: str, when: Condition | None = None) -> None:
        for unit, minutes in _UNITS.items():
            most = gametime.CENTURY // minutes
            field = forms.IntegerField(
                label=unit.title(), min_value=0, max_value=most, required=False
            )
            self.put(f"{name}_{unit}", field, label, when)

    def insist_on_numbers(self) -> None:
        """In an edit, an empty box has no default to fall back on, whatever its hint said."""
        for each in self._inputs[GAME]:
            field = self.fields.get(GAME + each.key)
            if field and isinstance(each.field, declared.Number) and not each.may_be_none:
                field.widget.attrs.pop("placeholder", None)
                self._not_to_be_emptied.append(GAME + each.key)

    def span(self, name: str) -> int:
        return sum((self.cleaned_data.get(f"{name}_{u}") or 0) * n for u, n in _UNITS.items())

    def clean(self) -> dict[str, Any]:
        for name, condition in self._conditions.items():
            if not condition.holds(self.cleaned_data):
                self.cleaned_data.pop(name, None)
                self.errors.pop(name, None)
            elif name in self._needed and self.cleaned_data.get(name, ...) in (None, ""):
                self.add_error(name, "This field is required.")
        for name in self._not_to_be_emptied:
            if name in self.data and self.cleaned_data.get(name, ...) is None:
                self.add_error(name, "Enter a number. It cannot be left empty.")
        return self.cleaned_data

    def inputs(self, prefix: str = GAME) -> dict[str, Any]:
        """The inputs as a scenario file would give them. What was left empty is left out."""
        values: dict[str, Any] = {}
        for each in self._inputs[prefix]:
            name = prefix + each.key
            if isinstance(each.field, declared.Minutes):
                values[each.key] = self.span(name)
            elif name in self.cleaned_data:
                value = _plain(each.field, self.cleaned_data[name])
                if value is not None or each.may_be_none:
                    values[each.key] = value
        return values


def _build(
    field: declared.Field, view: AnyView, initial: Any, required: bool, compact: bool
) -> forms.Field:
    remark = field.remark(view) if field.remark else ""
    usual: dict[str, Any] = {
        "label": escape(field.label),
        "help_text": escape(f"{field.help} {remark}".strip()),
        "initial": initial,
        "required": required,
    }
    if isinstance(field, declared.Number):
        low, high = whole_if_possible(field.low), whole_if_possible(field.high)
        step = 0.5 if field.halves else 1
        widget = forms.NumberInput({"placeholder": field.blank or False, "step": step})
        usual["initial"] = initial if initial is None else whole_if_possible(initial)
        kind: Any = forms.FloatField if field.halves else forms.IntegerField
        number: forms.Field = kind(min_value=low, max_value=high, widget=widget, **usual)
        return number
    if isinstance(field, declared.Choice):
        return ItemField(field.on_forms(view), compact=compact, **usual)
    if isinstance(field, declared.Flag):
        if required:
            return ItemField([Item(True, field.yes), Item(False, field.no)], **usual)
        return forms.BooleanField(**usual)
    if isinstance(field, declared.Text):
        usual["required"] = field.needed
        if field.limit > declared.LINE_LIMIT:
            return prose(limit=field.limit, rows=2, **usual)
        box = forms.TextInput({"list": field.makes_a_bond and PEOPLE})
        return TextField(max_length=field.limit, widget=box, **usual)
    if isinstance(field, declared.Lines):
        usual |= {
            "initial": "\n".join(initial or ()),
            "help_text": usual["help_text"] or "One to a line.",
        }
        return prose(limit=field.most * (declared.LINE_LIMIT + 1), **usual)
    return DayField(**usual)


def _plain(field: declared.Field, value: Any) -> Any:
    if isinstance(field, declared.Lines):
        return [line.strip() for line in value.splitlines() if line.strip()]
    if isinstance(field, declared.Day):
        return value and value.isoformat()
    return list(value) if isinstance(value, tuple) else value
