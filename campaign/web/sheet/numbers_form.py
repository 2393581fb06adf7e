"""All of a character's skills, or all of their counters, on one form."""

from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import Any

from django import forms
from django.utils.html import escape

from campaign.play.edits import changes_to, fingerprint
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.inputs import TextField
from mechanics.actions import Command
from mechanics.common.counters import remove_counter, set_counter
from mechanics.common.skills import remove_skill, set_skill
from mechanics.fields import NAME_LIMIT
from mechanics.skills import HIGHEST_COUNT, counters_of, find_counter, skills_of, spelling
from mechanics.view import AnyView

_SPARE_SKILLS = 3
_SPARE_COUNTERS = 2


class NumbersForm(RememberingForm):
    """A box is named after its skill or counter, so it survives others' being added or removed."""

    def __init__(self, data: Any, view: AnyView) -> None:
        super().__init__(data)
        self.view = view
        self.present: dict[str, int | None] = {}
        self.ask()
        self.remember(self.present)

    def ask(self) -> None:
        raise NotImplementedError

    def commands(self) -> Iterator[Command]:
        """Commands for what the sender changed. Raises `Conflict` if another has changed it too."""
        raise NotImplementedError

    def command(self, action: str, **inputs: Any) -> Command:
        return Command(action, self.view.character_id, inputs)

    def changes(self) -> dict[str, int | None]:
        opened = self.opened()
        shown = {name: self.cleaned_data[name] for name in self.present if name in opened}
        return changes_to(SimpleNamespace(**self.present), shown, opened)

    def name_box(self, label: str) -> TextField:
        return TextField(label=label, max_length=NAME_LIMIT, required=False)

    def require_both(self, name: str, number: str) -> None:
        given = self.cleaned_data
        if given.get(name) and number not in self.errors and given[number] is None:
            self.add_error(number, "Give its number.")
        elif given.get(number) is not None and given.get(name) == "":
            self.add_error(name, "Give its name.")


class SkillsForm(NumbersForm):
    def ask(self) -> None:
        rules, held = self.view.ruleset.skills, self.view.character.skills
        bases = rules.bases(self.view)
        self.names: dict[str, str] = {}
        for skill in skills_of(self.view):
            if skill.origin != "built_in":
                key, base = f"skill-{_id(skill.name)}", bases.get(spelling(skill.name, bases) or "")
                self.names[key], self.present[key] = skill.name, held.get(skill.name)
                self.fields[key] = _number_box(
                    skill.name, rules.low, rules.high, self.present[key], base
                )
        self.spare = [(f"new-{n}", f"new-{n}-value") for n in range(_SPARE_SKILLS)]
        for name, value in self.spare:
            self.fields[name] = self.name_box("Another skill")
            self.fields[value] = _number_box("Its number", rules.low, rules.high)

    def clean(self) -> None:
        for name, value in self.spare:
            self.require_both(name, value)

    def commands(self) -> Iterator[Command]:
        for key, value in self.changes().items():
            if value is not None and value != self.present[key]:
                yield self.command(set_skill.key, skill=self.names[key], value=value)
            elif value != self.present[key]:
                yield self.command(remove_skill.key, skill=self.names[key])
        for row in self.spare:
            name, number = (self.cleaned_data[key] for key in row)
            if name and self.present.get(f"skill-{_id(name)}") != number:
                yield self.command(set_skill.key, skill=name, value=number)


class CountersForm(NumbersForm):
    def ask(self) -> None:
        held = {each.name: (each.value, each.maximum) for each in counters_of(self.view)}
        usual = [each.name for each in self.view.ruleset.skills.counters]
        lacking = {name: (None, None) for name in usual if not spelling(name, held)}
        self.rows: dict[str, tuple[str, ...]] = {}
        counters: Mapping[str, tuple[int | None, int | None]] = {**held, **lacking}
        for name, numbers in counters.items():
            self.rows[name] = keys = (f"counter-{_id(name)}", f"counter-{_id(name)}-most")
            for key, label, number in zip(keys, (name, f"{name} at most"), numbers, strict=True):
                self.present[key] = number
                self.fields[key] = _number_box(label, 0, HIGHEST_COUNT, number)
        self.spare = [
            (f"new-{n}", f"new-{n}-value", f"new-{n}-most") for n in range(_SPARE_COUNTERS)
        ]
        for name, value, most in self.spare:
            self.fields[name] = self.name_box("Another counter")
            self.fields[value] = _number_box("Now", 0, HIGHEST_COUNT)
            self.fields[most] = _number_box("At most", 0, HIGHEST_COUNT)

    def clean(self) -> None:
        for name, value, _ in self.spare:
            self.require_both(name, value)

    def commands(self) -> Iterator[Command]:
        after = self.present | self.changes()
        for name, keys in self.rows.items():
            was, (value, most) = [self.present[key] for key in keys], (after[key] for key in keys)
            if was == [value, most]:
                continue
            if value is None and was[0] is not None:
                yield self.command(remove_counter.key, counter=name)
            else:  # A new one with only its maximum starts full.
                value = most if value is None else value
                yield self.command(set_counter.key, counter=name, value=value, maximum=most)
        for row in self.spare:
            name, value, most = (self.cleaned_data[key] for key in row)
            if name and find_counter(self.view, name) != (name, value, most):
                yield self.command(set_counter.key, counter=name, value=value, maximum=most)


def _id(name: str) -> str:
    return fingerprint(name.casefold())


def _number_box(
    label: str, low: int, high: int, now: int | None = None, base: int | None = None
) -> forms.IntegerField:
    return forms.IntegerField(
        label=escape(label),
        min_value=low,
        max_value=high,
        initial=now,
        required=False,
        widget=forms.NumberInput({} if base is None else {"placeholder": str(base)}),
    )
