"""The form of any action, for one character, for several, or for the table."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple

from django import forms
from django.forms import BoundField
from django.utils.html import escape

from campaign.play import keeping
from campaign.play.edits import Conflict, changes_to
from campaign.visible.events import AUDIENCES
from campaign.visible.known import KnownState
from campaign.visible.odds import Preview, previews
from campaign.web.shared.drawing.offers import everyone
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.inputs import (
    GAME,
    Condition,
    InputsForm,
    ItemField,
    TextField,
    prose,
)
from mechanics.actions import Action, Command, Kind
from mechanics.engine.availability import asked_fields, downtime_conditions
from mechanics.engine.performing import MOST_REPEATS, WHAT_HAPPENED, prose_in, refusal_of
from mechanics.fields import NAME_LIMIT, Field, items
from mechanics.inputs import defaults_of, fields_of
from mechanics.keeping import Keeping
from mechanics.state import Audience
from mechanics.view import AnyView
from mechanics.wording import listed, whole_if_possible


class ActionForm(InputsForm, RememberingForm):
    """For one character, or for the table."""

    def __init__(
        self,
        data: Any,
        action: Action,
        view: AnyView,
        settled: Mapping[str, Any] | None = None,
        filled: Mapping[str, Any] | None = None,
    ) -> None:
        """`settled` inputs were chosen before the form was opened. `filled` ones can be changed."""
        super().__init__(data)
        self.action, self.view, self.settled = action, view, settled or {}
        self.is_offer = bool(view.prompt and view.prompt.optional)
        # The form opens on the answer that a forecast expects, since a default may be ruinous.
        assumed = action.assume(view) if action.assume and view.prompt else {}
        self.suggested = {**self.conditions(view), **assumed, **(filled or {})}
        self.apart = {"audience", "what_happened"}
        self.present: dict[str, Any] = {}
        self.ask_for_inputs()
        if action.keeps and view.actor.gm and not view.prompt:
            self.offer_to_keep(action.keeps)
        if not (prose_in(action) or action.sets_readers):
            self.put("what_happened", prose(WHAT_HAPPENED.label, WHAT_HAPPENED.limit, rows=2))
        if view.prompt and view.prompt.count > 1:
            count = min(view.prompt.count, MOST_REPEATS)
            label = f"Do the same for {'both' if count == 2 else f'all {count}'}"
            help_text = "It stops early if a disorder comes or goes, or the choice stops working."
            self.put("repeat", forms.BooleanField(label=label, help_text=help_text, required=False))
        if view.actor.gm and not (action.for_table or view.prompt or self.is_for_a_hidden_npc()):
            self.put("audience", audience_field("The sheet still shows whatever changes."))
        if self.may_ask:
            self._offer_to_conceal()

    @property
    def may_ask(self) -> bool:
        """The roll can be left to the players."""
        action, view = self.action, self.view
        return (
            view.actor.gm and action.rolls and not (action.owed or action.for_table or view.prompt)
        )

    def is_for_a_hidden_npc(self) -> bool:
        return self.view.character_id is not None and self.view.character.hidden

    def offer_to_keep(self, keeps: Keeping) -> None:
        if keeps.when and not keeps.when(self.view, self.settled):
            return
        cells = listed(f"“{field.label}”" for field in keeps.table.columns.values())
        readers = f"Every player can then read its {cells} on the rules page"
        if keeps.table.takes_secrets:
            readers += ", unless this is secret or scores are hidden"
        tick = forms.BooleanField(
            label="Keep it for next time",
            help_text=escape(f"It joins {keeps.table.label} as a house rule. {readers}."),
            required=False,
        )
        own = keeps.shown_with and Condition(GAME + keeps.shown_with[0], keeps.shown_with[1])
        self.put("keep", tick, when=own if own and own.name in self.fields else None)
        if keeps.asks_name:
            name = TextField(
                label="Keep it as",
                help_text="Empty uses what you wrote.",
                max_length=NAME_LIMIT,
                required=False,
            )
            self.put(keeping.NAME, name, when=Condition("keep", (True,)))

    @property
    def keep_as(self) -> str | None:
        """None unless it is to be kept."""
        return self.cleaned_data.get(keeping.NAME, "") if self.cleaned_data.get("keep") else None

    def _offer_to_conceal(self) -> None:
        label = "If I ask for the roll, conceal the stakes"
        help_text = "Until they have rolled, the player gets no difficulty and no odds."
        self.put("conceal", forms.BooleanField(label=label, help_text=help_text, required=False))
        if "audience" in self.fields:
            self.fields["audience"].help_text += (
                " A player who is asked sees their roll and what comes of it. With “The GM alone”"
                " they never get your description, and the stakes are concealed."
            )

    @property
    def readers(self) -> str:
        """Who will read about it, where the form has no choice of that."""
        if "audience" in self.fields or self.action.sets_readers:
            return ""
        prompt = self.view.prompt
        audience = prompt.audience if prompt else Audience(self.initial.get("audience", "everyone"))
        if self.is_for_a_hidden_npc():
            return AUDIENCES[Audience.GM]
        if audience is not Audience.EVERYONE and not self.view.actor.gm:
            return "The GM and me"
        return AUDIENCES[audience]

    def visible_fields(self) -> list[BoundField]:
        """Those that are `apart` are drawn beside the rest."""
        return [field for field in super().visible_fields() if field.name not in self.apart]

    def conditions(self, view: AnyView) -> Mapping[str, Any]:
        return downtime_conditions(self.action.inputs, view)

    def ask_for_inputs(self) -> None:
        action, view = self.action, self.view
        asked = asked_fields(action.inputs, view).items()
        fields = {key: field for key, field in asked if key not in self.settled}
        present = action.present(view, self.settled) if action.present else self.suggested
        self.ask_for(action.inputs, fields, view, present=present)
        if action.present:
            self.insist_on_numbers()
            shown = {**defaults_of(action.inputs), **present}
            self.present = _by_field({key: shown.get(key) for key in fields})
            self.remember(self.present)

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.present and not self.errors:
            try:
                self._changes()
            except Conflict as conflict:
                self.show_conflict(conflict)
        return self.cleaned_data

    def in_words(self, name: str, value: Any) -> str:
        if name not in self.present:
            return super().in_words(name, value)
        return fields_of(self.action.inputs)[name.removeprefix(GAME)].display(value, self.view)

    def _changes(self) -> dict[str, Any]:
        return changes_to(SimpleNamespace(**self.present), _by_field(self.inputs()), self.opened())

    def commands(self) -> list[Command]:
        """An edit sends only what the reader changed, so a stale form overwrites nothing."""
        changed = self._changes()
        inputs = {key: value for key, value in self.inputs().items() if GAME + key in changed}
        return [self.command(self.view.character_id, {**inputs, **self.settled})]

    def previewed(self) -> list[Command]:
        return self.commands()

    def untouched(self) -> list[Command]:
        """What a form that nobody has filled in would do, if it asks for nothing."""
        view = self.view
        prompt = view.prompt.id if view.prompt else None
        command = Command(self.action.key, view.character_id, self.suggested, prompt=prompt)
        if self.action.kind is Kind.EDIT or refusal_of(view.state, view.actor, command):
            return []
        return [command]

    def previews(self, known: KnownState) -> list[Preview]:
        if not self.is_bound:
            return previews(known, self.untouched())
        return previews(known, self.previewed()) if self.is_valid() else []

    def command(self, character_id: str | None, inputs: Mapping[str, Any]) -> Command:
        return Command(
            self.action.key,
            character_id,
            inputs,
            prompt=self.view.prompt.id if self.view.prompt else None,
            audience=Audience(self.cleaned_data.get("audience") or Audience.EVERYONE),
            repeat=self.cleaned_data.get("repeat", False),
            text=self.cleaned_data.get("what_happened", ""),
        )


class Target(NamedTuple):
    id: str
    name: str
    aside: str
    ticked: bool
    fields: list[BoundField]


class PartyForm(ActionForm):
    """The GM ticks characters, and sets some inputs for each."""

    def __init__(
        self,
        data: Any,
        action: Action,
        views: Sequence[AnyView],
        opening: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        """`opening` has the characters to tick at first, each with their inputs."""
        self.views = views
        self.opening = opening or {view.character.id: {} for view in everyone(views)}
        super().__init__(data, action, views[0])

    def is_for_a_hidden_npc(self) -> bool:
        return False

    def ask_for_inputs(self) -> None:
        inputs = self.action.inputs
        shared: dict[str, Field] = {}
        for view in self.views:
            fields = asked_fields(inputs, view)
            present = {**self.conditions(view), **self.opening.get(view.character.id, {})}
            shared |= {key: field for key, field in fields.items() if not field.each}
            own = {key: field for key, field in fields.items() if field.each}
            self.ask_for(inputs, own, view, prefix=_prefix(view), present=present, compact=True)
        self.apart |= set(self.fields)
        present = {**self.suggested, **next(iter(self.opening.values()), {})}
        self.ask_for(inputs, shared, self.view, present=present)
        self.fields["characters"] = forms.MultipleChoiceField(
            choices=[(view.character.id, view.character.name) for view in self.views],
            initial=list(self.opening),
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "Someone you ticked can no longer do this. Check the list.",
            },
        )
        self.apart.add("characters")

    def clean(self) -> dict[str, Any]:
        """Nothing is asked of those who are not ticked."""
        cleaned = super().clean()
        ticked = self["characters"].value() or ()
        left_out = tuple(_prefix(view) for view in self.views if view.character_id not in ticked)
        for name in [name for name in self.errors if name.startswith(left_out)]:
            del self.errors[name]
        return cleaned

    def untouched(self) -> list[Command]:
        return []

    @cached_property
    def targets(self) -> list[Target]:
        ticked = self["characters"].value() or ()
        return [
            Target(
                character.id,
                character.name,
                "away" if character.away else "NPC" if character.npc else "",
                character.id in ticked,
                [field for field in self if field.name.startswith(_prefix(view))],
            )
            for view in self.views
            for character in [view.character]
        ]

    def commands(self) -> list[Command]:
        return [
            self.command(view.character_id, self.inputs() | self.inputs(_prefix(view)))
            for view in self.views
            if view.character_id in self.cleaned_data["characters"]
        ]


def audience_field(help_text: str = "") -> ItemField:
    field = ItemField(
        items({audience.value: label for audience, label in AUDIENCES.items()}),
        label="Who can read it",
        help_text=help_text,
        initial=Audience.EVERYONE.value,
        required=False,
    )
    field.widget.attrs["class"] = "form-select form-select-sm"
    return field


def _by_field(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """By each field's name, and written alike whether they come from the state or from a form."""

    def plain(value: Any) -> Any:
        if isinstance(value, float):
            return whole_if_possible(value)
        return list(value) if isinstance(value, tuple) else value

    return {GAME + key: plain(value) for key, value in inputs.items()}


def _prefix(view: AnyView) -> str:
    return f"{view.character_id}-"
