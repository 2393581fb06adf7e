"""An effect's verb and its target are one choice, such as "Stress goes up"."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.web.game_editor.kinds import Data, stored_scores
from campaign.web.game_editor.wording import OTHER_AMOUNTS, WITH_AMOUNTS


class Happening(NamedTuple):
    group: str
    value: str
    label: str


def amount_box(verb: str) -> str:
    return verb if verb in OTHER_AMOUNTS else "amount"


def as_asked(effect: Data) -> Data:
    """forms.js takes each side of a plus as chosen, so the verb alone can show a box."""
    verb = effect.get("do", "add")
    asked = {"do": f"{verb}+{effect.get('target', '')}", "amount": ""}
    return effect | asked | {amount_box(verb): effect.get("amount", "")}


def as_stored(asked: Data) -> Data:
    """An amount that was typed for another verb is left behind."""
    verb, _, target = asked["do"].partition("+")
    effect = {k: v for k, v in asked.items() if k not in ("amount", *OTHER_AMOUNTS)}
    amount = asked.get(amount_box(verb), "") if verb in (*WITH_AMOUNTS, *OTHER_AMOUNTS) else ""
    return effect | {"do": verb, "target": target, "amount": amount}


def happenings(game: Data, part: Data) -> list[Happening]:
    """All that an effect in this part can do."""

    def asked(kind: str) -> list[Data]:
        return [each for each in part.get("inputs", ()) if each.get("kind") == kind]

    owable = [each for each in game["actions"] if each.get("available") != "activity"]
    return [
        *_each(
            "Scores",
            stored_scores(game),
            add="{} goes up",
            subtract="{} goes down",
            set="{} becomes",
        ),
        *_each("Tables", game["tables"], table="Roll on {}"),
        *_each("Disorders", asked("new_disorder"), disorder="Gain the one chosen as “{}”"),
        *_each("Disorders", asked("held_disorder"), cure="End the one chosen as “{}”"),
        *_each("Disorders", game["disorders"], disorder="Gain {}", cure="End {}"),
        *_each("What is owed next", owable, owe="Owe {}"),
        *_each(
            "Bonds", asked("bond"), strengthen_bond="Strengthen “{}”", weaken_bond="Weaken “{}”"
        ),
        Happening("The story", "break+", "The character breaks"),
        Happening("The story", "say+", "The history says something"),
        Happening("The story", "retire+", "The character retires"),
        Happening("The story", "die+", "The character dies"),
    ]


def _each(group: str, parts: Iterable[Data], **wordings: str) -> Iterator[Happening]:
    for part in (each for each in parts if each.get("key")):
        for verb, wording in wordings.items():
            yield Happening(group, f"{verb}+{part['key']}", wording.format(part.get("label", "")))


class HappeningSelect(forms.Select):
    """A table can have hundreds of these, and Django draws a template for each option."""

    def __init__(self, offered: Iterable[Happening]) -> None:
        super().__init__()
        self.groups: dict[str, list[Happening]] = {}
        for each in offered:
            self.groups.setdefault(each.group, []).append(each)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        def options(group: list[Happening]) -> SafeString:
            rows = ((h.value, " selected" * (h.value == value), h.label) for h in group)
            return format_html_join("", '<option value="{}"{}>{}</option>', rows)

        groups = ((label, options(group)) for label, group in self.groups.items())
        return format_html(
            '<select name="{}"{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            format_html_join("", '<optgroup label="{}">{}</optgroup>', groups),
        )
