from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any

from django import forms
from django.utils.html import escape

from campaign.models import Membership, User
from campaign.models.characters import WRITING_LIMIT
from campaign.web.shared.forms.edit_forms import send_back
from campaign.web.shared.forms.inputs import GAME, MARKDOWN, InputsForm, ItemField, TextField, prose
from campaign.web.shared.forms.players import CLAIMABLE, chosen_player, player_items
from campaign.web.shared.forms.pronouns import pronouns_field
from mechanics.common.bonds import MOST_BONDS, NewBond
from mechanics.common.disorders import NewDisorder
from mechanics.creation import Newcomer
from mechanics.engine.availability import applying
from mechanics.engine.creation import creation_fields, rehearse_arrival
from mechanics.errors import Forbidden, Refused
from mechanics.fields import NAME_LIMIT, Item
from mechanics.inputs import Record, fields_of
from mechanics.skills import HIGHEST_COUNT, UsualCounter, starting_counters
from mechanics.view import AnyView


class CharacterForm(InputsForm):
    """Bonds and disorders come in rows. A button asks for one more, and keeps what was typed."""

    def __init__(self, data: Any, view: AnyView, members: Sequence[Membership]) -> None:
        super().__init__(data)
        self.members, self.view = members, view
        self.put("name", TextField(label="Name", max_length=NAME_LIMIT))
        self.put("pronouns", pronouns_field())
        if view.actor.gm:
            npcs = [
                Item("npc", "The GM: an NPC that players see"),
                Item("hidden", "The GM: a hidden NPC"),
            ]
            choices = [CLAIMABLE, *player_items(members), *npcs]
            self.put(
                "keeper", ItemField(choices, label="Played by", initial="claim", required=False)
            )
        self.ask_for(view.ruleset.sheet, applying(creation_fields(view), view), view)
        self._ask_for_counters()
        word = view.ruleset.disorder_word.capitalize()
        self.bonds = self._rows("bond", NewBond, view, "Bond", least=1)
        self.disorders = self._rows("disorder", NewDisorder, view, word, least=0)
        self.put("biography", prose("Biography", WRITING_LIMIT, help_text=MARKDOWN))
        self.game = " ".join((view.table.ruleset, *self._sheet_fields()))
        self.put(
            "game", forms.CharField(widget=forms.HiddenInput, initial=self.game, required=False)
        )
        self.is_stale = self.data.get("game", self.game) != self.game
        if self.is_stale:
            self._start_from_the_new_sheet()

    def _ask_for_counters(self) -> None:
        for name, usual in self._usual_counters.items():
            field = forms.IntegerField(
                label=escape(usual.name),
                min_value=0,
                max_value=usual.maximum or HIGHEST_COUNT,
                required=False,
                widget=forms.NumberInput({"placeholder": "Worked out" if usual.start else "None"}),
                help_text=escape(usual.hint),
            )
            self.put(name, field, "Counters")

    @property
    def _usual_counters(self) -> dict[str, UsualCounter]:
        return {
            f"{GAME}counter-{n}": each for n, each in enumerate(self.view.ruleset.skills.counters)
        }

    @property
    def folded_groups(self) -> set[str]:
        """The untouched groups that hold only present scores, or what the game works out."""
        scores = {GAME + key for key, field in creation_fields(self.view).items() if field.locked}
        groups, wanted = set(), set()
        for box in self.visible_fields():
            groups.add(group := vars(box.field)["group"])
            can_wait = box.name in scores or box.field.widget.attrs.get("placeholder")
            is_touched = self.is_bound and (box.errors or box.name in self.changed_data)
            if is_touched or not can_wait:
                wanted.add(group)
        return groups - wanted

    def with_counters(self, seed: str) -> Newcomer:
        """One that was left empty is worked out. A form that is sent twice rolls the same."""
        newcomer, random = self.newcomer(), Random(seed or None)
        sheet = rehearse_arrival(newcomer, self.view).sheet
        counters = starting_counters(self.view.ruleset.skills, sheet, partial(random.randint, 1))
        for name, usual in self._usual_counters.items():
            if (typed := self.cleaned_data[name]) is not None:
                counters[usual.name] = (typed, usual.maximum or typed)
        return newcomer.but(counters=counters)

    def _sheet_fields(self) -> list[str]:
        return [name for name in self.fields if name.startswith(GAME)]

    def _start_from_the_new_sheet(self) -> None:
        """Another game's number of the same name means something else, so it is not kept."""
        ruleset, _, asked = self.data["game"].partition(" ")
        kept = asked.split() if ruleset == self.view.table.ruleset else []
        for name in self._sheet_fields():
            if name not in kept:
                usual = self.fields[name].initial
                send_back(self, name, "" if usual is None else str(usual))
        send_back(self, "game", self.game)

    def clean(self) -> dict[str, Any]:
        if self.is_stale:
            self.add_error(
                None,
                "The game was changed while you had this open, so nothing is saved yet. "
                f"Check the sheet for {self.view.ruleset.name}, and send it again.",
            )
        return super().clean()

    def newcomer(self) -> Newcomer:
        keeper = self.cleaned_data.get("keeper")
        return Newcomer(
            name=self.cleaned_data.get("name", "Unnamed"),
            sheet=self.inputs(),
            bonds=tuple(self._filled(self.bonds).values()),
            disorders=tuple(self._filled(self.disorders).values()),
            npc=keeper == "npc",
            hidden=keeper == "hidden",
            biography=self.cleaned_data.get("biography", ""),
            pronouns=self.cleaned_data.get("pronouns", ""),
        )

    def player(self) -> User | None:
        return chosen_player(self.members, self.cleaned_data.get("keeper", ""))

    @contextmanager
    def refusals_by_row(self) -> Iterator[None]:
        """The engine names a field but not its row, and every row has a `name`."""
        try:
            yield
        except Forbidden:
            raise
        except Refused:
            self._rehearse_row_by_row()
            raise

    def _rehearse_row_by_row(self) -> None:
        so_far = self.newcomer().but(bonds=(), disorders=())
        rehearse_arrival(so_far, self.view)
        for kind, prefixes in (("bonds", self.bonds), ("disorders", self.disorders)):
            for prefix, row in self._filled(prefixes).items():
                so_far = so_far.but(**{kind: (*getattr(so_far, kind), row)})
                try:
                    rehearse_arrival(so_far, self.view)
                except Refused as refusal:
                    names = [name for name in self.fields if name.startswith(prefix)]
                    named = f"{prefix}{refusal.field}"
                    raise Refused(refusal.reason, named if named in names else names[0]) from None

    def _filled(self, prefixes: Sequence[str]) -> dict[str, dict[str, Any]]:
        return {prefix: row for prefix in prefixes if any((row := self.inputs(prefix)).values())}

    def _rows(
        self, kind: str, record: type[Record], view: AnyView, heading: str, least: int
    ) -> list[str]:
        begun = {name.partition("-")[0] for name in self.data}
        sent = max((n + 1 for n in range(MOST_BONDS) if f"{kind}{n}" in begun), default=0)
        count = min(MOST_BONDS, max(least, sent) + (self.data.get("more") == kind))
        prefixes = [f"{kind}{number}-" for number in range(count)]
        fields = applying(fields_of(record), view)
        for number, prefix in enumerate(prefixes, 1):
            group = f"{heading} {number}"
            self.ask_for(record, fields, view, prefix=prefix, group=group)
            for field in (self.fields[prefix + key] for key in fields):
                field.required = False
                if isinstance(field, ItemField):
                    field.items.append(Item("", "None after all"))
        if self.data.get("more") == kind:
            self.fields[prefixes[-1] + next(iter(fields))].widget.attrs["autofocus"] = True
        return prefixes
