"""Bringing a character who is already here up to date with a file or a stat block."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from campaign.models.users import fold
from campaign.visible.known import KnownState
from mechanics.actions import Command
from mechanics.common.counters import set_counter
from mechanics.common.edits import edit_sheet
from mechanics.common.skills import set_skill
from mechanics.creation import Newcomer
from mechanics.engine.availability import asked_fields
from mechanics.engine.creation import rehearse_arrival
from mechanics.fields import Number
from mechanics.skills import counters_of, find_counter, find_skill
from mechanics.view import AnyView


class Change(NamedTuple):
    words: str
    command: Command


def namesake(known: KnownState, name: str) -> AnyView | None:
    """The one character of that name whom this person may change."""
    found = [
        view
        for view in known.characters
        if fold(view.character.name) == fold(name) and known.controls(view)
    ]
    return found[0] if len(found) == 1 else None


def changes(view: AnyView, newcomer: Newcomer) -> list[Change]:
    """Statistics, skills and counters. The state of mind is kept here, and nothing is removed."""
    return [*_statistics(view, newcomer), *_skills(view, newcomer), *_counters(view, newcomer)]


def _change(view: AnyView, words: str, action: str, inputs: dict[str, Any]) -> Change:
    return Change(words, Command(action, view.character_id, inputs))


def _statistics(view: AnyView, newcomer: Newcomer) -> Iterator[Change]:
    fields = asked_fields(view.ruleset.sheet, view)
    changed = {
        key: value
        for key, value in newcomer.sheet.items()
        if isinstance(field := fields.get(key), Number)
        and not field.locked
        and value != getattr(view.sheet, key)
    }
    if changed:
        words = (f"{fields[k].label} {getattr(view.sheet, k)} → {v}" for k, v in changed.items())
        yield _change(view, "; ".join(words), edit_sheet.key, changed)


def _skills(view: AnyView, newcomer: Newcomer) -> Iterator[Change]:
    for name, value in newcomer.skills.items():
        now, written = find_skill(view, name), view.ruleset.skills.write(value)
        if now is None or now.value != value:
            words = f"{name} {now.written} → {written}" if now else f"{name} {written}"
            yield _change(view, words, set_skill.key, {"skill": name, "value": value})


def _counters(view: AnyView, newcomer: Newcomer) -> Iterator[Change]:
    for new in counters_of(rehearse_arrival(newcomer, view)):
        now = find_counter(view, new.name)
        if now is None or (now.value, now.maximum) != (new.value, new.maximum):
            words = f"{new.name} {now} → {new}" if now else f"{new.name} {new}"
            inputs = {"counter": new.name, "value": new.value, "maximum": new.maximum}
            yield _change(view, words, set_counter.key, inputs)
