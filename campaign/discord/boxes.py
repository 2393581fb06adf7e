"""An action's inputs as the boxes of a Discord form, and what was filled in as its inputs."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from campaign.discord.replies import MOST_BOXES, menu_box, text_box
from campaign.notices.discord.components import OPTIONS_IN_A_MENU, Json, Option
from mechanics.actions import Action
from mechanics.engine.availability import asked_fields
from mechanics.errors import Refused
from mechanics.fields import LINE_LIMIT, Choice, Field, Flag, Item, Lines, Number, Text
from mechanics.inputs import defaults_of
from mechanics.view import AnyView
from mechanics.wording import number


def token(*parts: object) -> str:
    """Short enough for an id. What it stands for is found again among what is offered then."""
    return sha256(repr(parts).encode()).hexdigest()[:10]


def items_of(field: Field, view: AnyView) -> list[Item]:
    if isinstance(field, Flag):
        return [Item(True, field.yes), Item(False, field.no)]
    return list(field.on_forms(view)) if isinstance(field, Choice) else []


def as_input(item: Item) -> Any:
    return list(item.value) if isinstance(item.value, tuple) else item.value


class Boxes:
    """The inputs that are still open, once some are `settled`."""

    def __init__(self, action: Action, view: AnyView, settled: Mapping[str, Any]) -> None:
        self.view, self.settled, self.defaults = view, settled, defaults_of(action.inputs)
        self.asked = asked_fields(action.inputs, view)
        self.suggested = {
            **self.defaults,
            **(action.assume(view) if action.assume and view.prompt else {}),
        }
        self.open = {
            key: field
            for key, field in self.asked.items()
            if key not in settled
            and self._applies(field, settled)
            and (items_of(field, view) or not isinstance(field, Choice))
        }

    @property
    def shown(self) -> dict[str, Field]:
        """Of too many, the required come first, and then a choice with those that depend on it."""
        linked = {
            name
            for key, field in self.open.items()
            if field.shown_with
            for name in (key, field.shown_with[0])
        }
        ranked = sorted(self.open, key=lambda key: (not self._is_required(key), key not in linked))
        first = ranked[:MOST_BOXES]
        return {key: field for key, field in self.open.items() if key in first}

    @property
    def fit(self) -> bool:
        return bool(self.open) and sum(map(self._is_required, self.open)) <= MOST_BOXES

    @property
    def need_filling(self) -> bool:
        """Something has to be given, or the settled choice asks for more."""
        return any(
            self._is_required(key) or (field.shown_with and field.shown_with[0] in self.settled)
            for key, field in self.open.items()
        )

    def drawn(self) -> list[Json]:
        return [self._box(key, field) for key, field in self.shown.items()]

    def inputs(self, filled_in: Mapping[str, str]) -> dict[str, Any]:
        """The engine checks them. What was left empty is left out."""
        values = dict(self.settled)
        for key, field in self.shown.items():
            if self._applies(field, {**self.defaults, **values}) and (typed := filled_in.get(key)):
                values[key] = self._read(field, typed)
        return values

    def _applies(self, field: Field, values: Mapping[str, Any]) -> bool:
        if not (field.shown_with and field.shown_with[0] in self.asked.keys() & values.keys()):
            return True
        value = values[field.shown_with[0]]
        given = value if isinstance(value, list | tuple) else [value]
        return any(each in field.shown_with[1] for each in given)

    def _is_required(self, key: str) -> bool:
        field = self.open[key]
        depends = field.shown_with and field.shown_with[0] in self.open
        return not depends and (
            key not in self.defaults or (isinstance(field, Text) and field.needed)
        )

    def _box(self, key: str, field: Field) -> Json:
        required, usual = self._is_required(key), self.suggested.get(key)
        help = f"{field.help} {field.remark(self.view) if field.remark else ''}"
        items = items_of(field, self.view)
        if 0 < len(items) <= OPTIONS_IN_A_MENU:
            options = {token(e.value): Option(e.label, token(e.value), e.help) for e in items}
            chosen = token(usual) if key in self.suggested else None
            return menu_box(
                key, field.label, [*options.values()], help, chosen=chosen, required=required
            )
        limit = LINE_LIMIT
        if items:
            help = f"Type its name, such as {items[0].label}. {help}"
        elif isinstance(field, Number):
            empty = field.blank or (
                key in self.defaults and field.display(self.defaults[key], self.view)
            )
            span = f"From {number(field.low)} to {number(field.high)}."
            help = f"{span} {f'Empty: {empty}.' if empty else ''} {help}"
        elif isinstance(field, Text):
            limit = field.limit
        elif isinstance(field, Lines):
            limit, help = field.most * (LINE_LIMIT + 1), help.strip() or "One to a line."
        return text_box(
            key, field.label, help, limit=limit, required=required, long=limit > LINE_LIMIT
        )

    def _read(self, field: Field, typed: str) -> Any:
        if items := items_of(field, self.view):
            for item in items:
                names = (token(item.value), item.label.casefold(), str(item.value).casefold())
                if typed.casefold() in names:
                    return as_input(item)
            if len(items) <= OPTIONS_IN_A_MENU:
                raise Refused(f"{field.label}: that choice is no longer available.")
        elif isinstance(field, Number):
            try:
                return float(typed.replace("−", "-"))
            except ValueError:
                raise field.refuse("must be a number") from None
        return typed.splitlines() if isinstance(field, Lines) else typed
