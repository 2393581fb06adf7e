"""Reading an actor of Foundry's Buried Secrets or Blades in the Dark system."""

import re
from collections.abc import Iterator
from typing import Any

from mechanics.creation import FoundryReader, ImportedCharacter, Newcomer
from mechanics.fields import LINE_LIMIT
from mechanics.formats.foundry import FoundryActor, Node, skills_that_fit, some_of
from mechanics.rulesets.buried_secrets import tables
from mechanics.rulesets.buried_secrets.sheet import VICES, View

_SYSTEMS = {"buried-secrets": "Buried Secrets", "blades-in-the-dark": "Blades in the Dark"}
_ACTIONS = {
    "insight": ("hunt", "study", "survey", "tinker"),
    "prowess": ("finesse", "prowl", "skirmish", "wreck"),
    "resolve": ("attune", "command", "consort", "sway"),
}
_TELLING_ACTIONS = {"hunt", "survey", "tinker", "finesse", "prowl"}
"""Games descended from Blades keep most of the other names."""
_VICES = {key: key for key in tables.SOURCES} | VICES
_HARM = {
    "harm_1": ("level1a", "level1b", "light.one", "light.two"),
    "harm_2": ("level2a", "level2b", "medium.one", "medium.two"),
    "harm_3": ("level3", "heavy.one"),
}


def recognise(actor: FoundryActor) -> str | None:
    if any(
        _action(actor, attribute, action).value is not None
        for attribute, actions in _ACTIONS.items()
        for action in _TELLING_ACTIONS.intersection(actions)
    ):
        return _SYSTEMS["buried-secrets" if actor.body["actions"] else "blades-in-the-dark"]
    return _SYSTEMS.get(actor.system)


def read(actor: FoundryActor, view: View) -> ImportedCharacter:
    body = actor.body
    notes: list[str] = []
    sheet: dict[str, Any] = {key: _attribute(actor, key, notes) for key in _ACTIONS}
    stress, most = body["stress"].number or 0, view.options.stress_boxes - 1
    sheet["stress"] = min(stress, most)
    if stress > most:
        notes.append(f"Stress of {stress} is read as {most}, the most that this track holds.")
    sheet |= _harm(body) | _source(actor)
    if deadly := body["harm.deadly.one"].text():
        notes.append(f"Deadly harm is skipped, as this sheet has no box for it: {deadly}.")
    newcomer = Newcomer(
        name=actor.name,
        sheet=sheet,
        bonds=_bonds(body, notes),
        disorders=_conditions(body, view, notes),
        skills=skills_that_fit(_ratings(actor), view, notes),
    )
    notes.append("XP, abilities and gear are skipped.")
    lacks = tuple(key for key in ("source", "detail", "supporter") if key not in sheet)
    return ImportedCharacter(newcomer, tuple(notes), lacks)


def _action(actor: FoundryActor, attribute: str, action: str) -> Node:
    body = actor.body
    return (body["actions"] or body["attributes"][attribute]["skills"])[action]


def _ratings(actor: FoundryActor) -> Iterator[tuple[str, int | None]]:
    for attribute, actions in _ACTIONS.items():
        for action in actions:
            yield action.capitalize(), _action(actor, attribute, action).number


def _attribute(actor: FoundryActor, key: str, notes: list[str]) -> int:
    actions = _ACTIONS[key]
    rating = sum((_action(actor, key, each).number or 0) > 0 for each in actions)
    rating += actor.body["attributes"][key]["bonus"].number or 0
    held = max(0, min(rating, len(actions)))
    if held != rating:
        name = tables.ATTRIBUTES[key]
        notes.append(f"{name} of {rating}, with its bonus, is read as {held}, this sheet's limit.")
    return held


def _bonds(body: Node, notes: list[str]) -> tuple[dict[str, Any], ...]:
    people = {each["name"].text(): each["standing"].value for each in body["acquaintances"]}
    people.pop("", None)
    if rivals := some_of(name for name, standing in people.items() if standing == "rival"):
        notes.append(f"Skipped, as a rival is no bond: {rivals}.")
    return tuple({"name": name} for name, standing in people.items() if standing != "rival")


def _harm(body: Node) -> dict[str, Any]:
    harm = {
        key: [text for slot in slots if (text := body["harm"][slot].text(LINE_LIMIT))]
        for key, slots in _HARM.items()
    }
    harm = {key: texts for key, texts in harm.items() if texts}
    if not harm:
        return {}
    # The last is left over from an older sheet, wherever another exists.
    clocks = (body[path].number for path in ("harm.healing", "healing_clock", "healing-clock"))
    ticks = next((clock for clock in clocks if clock is not None), 0)
    return {**harm, "ticks": min(ticks, tables.CLOCK_TICKS - 1)}


def _source(actor: FoundryActor) -> dict[str, str]:
    """A vice is an item, or words such as "Gambling: cards at the docks"."""
    named = (*(item["name"] for item in actor.items("vice")), actor.body["vice"])
    vices = [text for each in named if (text := each.text(LINE_LIMIT))]
    words = re.findall(r"\w+", " ".join(vices).casefold())
    found = {
        "source": next((_VICES[word] for word in words if word in _VICES), ""),
        "detail": next((vice for vice in vices if vice.casefold() not in tables.SOURCES), ""),
        "supporter": actor.body["vice-purveyor"].text(),
    }
    return {key: value for key, value in found.items() if value}


def _conditions(body: Node, view: View, notes: list[str]) -> tuple[dict[str, Any], ...]:
    conditions: dict[str, dict[str, Any]] = {}
    boxes = body["conditions"] or body["trauma.list"]
    if any(each and isinstance(each.value, dict | list) for each in boxes):
        notes.append(f"Conditions are skipped where {boxes.path} has a layout that is not known.")
    for name in _ticked(boxes):
        key = name.casefold()
        if key in view.state.ruled_out:
            notes.append(f"The condition {name} is skipped: the table has ruled it out.")
        elif key in tables.CONDITIONS.released:
            conditions[key] = {"kind": key}
        else:
            conditions[key] = {"kind": "custom", "name": name}
    return tuple(conditions.values())


def _ticked(boxes: Node) -> list[str]:
    """The names in "cold", ["cold", null] or {"cold": true}. Some write "BITD.TraumaCold"."""
    value = boxes.value
    if isinstance(value, dict):
        value = [key if tick in (True, "true", "on") else tick for key, tick in value.items()]
    elif isinstance(value, str):
        value = boxes.text(LINE_LIMIT).split(",")
    names = (each.text().removeprefix("BITD.Trauma") for each in Node(value))
    return [name for name in names if name not in ("", "false")]


READER = FoundryReader(tuple(_SYSTEMS.values()), recognise, read)
