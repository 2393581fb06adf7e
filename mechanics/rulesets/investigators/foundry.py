"""Reading a character of Foundry's CoC7 system."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mechanics.creation import FoundryReader, ImportedCharacter, Newcomer
from mechanics.errors import Refused
from mechanics.formats.foundry import FoundryActor, Node, counter, skills_that_fit, some_of
from mechanics.rulesets.investigators import tables
from mechanics.rulesets.investigators.sheet import CHARACTERISTICS, Sheet, View
from mechanics.rulesets.investigators.skills import LUCK, RULES
from mechanics.skills import starting_counters

_GAME = "Call of Cthulhu"
_COUNTERS = {"HP": "hp", "MP": "mp", LUCK: "lck"}
_HIDDEN = ("san", "lost_today")
_MYTHOS_ID, _MYTHOS_NAME = "i.skill.cthulhu-mythos", "cthulhu mythos"
_CTHULHU = ("cthulhu", "ктулху", "クトゥルフ", "克苏鲁", "克蘇魯", "크툴루")
"""A translation of the skill's name keeps this word, in its own script."""


def recognise(actor: FoundryActor) -> str | None:
    by_shape = actor.body["characteristics.pow"] and actor.body["attribs.san"]
    return _GAME if actor.system == "CoC7" or (by_shape and not actor.system) else None


def read(actor: FoundryActor, view: View) -> ImportedCharacter:
    body, notes = actor.body, []
    needed = {
        "pow": body["characteristics.pow"].number,
        "int": body["characteristics.int"].number,
        "san": body["attribs.san"].number,
    }
    sheet: dict[str, Any] = {key: value for key, value in needed.items() if value is not None}
    lacks = tuple(key for key in needed if key not in sheet)
    others = {key: body["characteristics"][key].number for key in CHARACTERISTICS}
    sheet |= {key: value for key, value in others.items() if value and key not in needed}
    if skill := _mythos_skill(actor):
        sheet["mythos"] = _value_of(skill.body)
        if not _is_mythos(skill):
            notes.append(f"Mythos is read from the skill “{skill['name'].text()}”.")
    elif actor.items("skill"):
        lacks += ("mythos",)
    else:
        sheet["mythos"] = 0
    if sheet.get("san", 0) > (most := tables.MOST_SAN - sheet.get("mythos", 0)) > 0:
        notes.append(f"SAN {sheet['san']} is lowered to {most}, the most that Mythos leaves.")
        sheet["san"] = most
    if lost := body["attribs.san.dailyLoss"].number:
        sheet["lost_today"] = lost
    if view.veiled:
        sheet = {key: value for key, value in sheet.items() if key not in _HIDDEN}
        lacks = tuple(key for key in lacks if key not in _HIDDEN)
        notes.append("SAN is hidden here, so it starts at POW. Tell the GM if it should be lower.")
    if _has(actor, "indefInsane"):
        sheet["insanity"] = tables.INDEFINITE
    if _has(actor, "tempoInsane"):
        notes.append("The file marks a bout of madness, which is skipped.")

    barred = view.state.ruled_out | view.ruleset.hidden_disorders
    found = list(_disorders(actor))
    if skipped := [each["name"] for each in found if each["kind"] in barred]:
        notes.append(f"Skipped, as this campaign leaves them out: {some_of(skipped)}.")
    items = [each for each in actor.items("skill") if not skill or each.value is not skill.value]
    skills = skills_that_fit(((s["name"].text(), _number(s.body)) for s in items), view, notes)
    notes.append("Gear, spells and the backstory are not brought in.")
    disorders = tuple(each for each in found if each["kind"] not in barred)
    newcomer = Newcomer(
        name=actor.name,
        sheet=sheet,
        disorders=disorders,
        skills=skills,
        marked=tuple(each["name"].text() for each in items if each.body["flags.developement"]),
        counters=_counters(body["attribs"], sheet),
    )
    return ImportedCharacter(newcomer, tuple(notes), lacks)


def _has(actor: FoundryActor, condition: str) -> bool:
    return any(actor.body[place][condition]["value"] for place in ("conditions", "status"))


def _is_mythos(skill: Node) -> bool:
    by_id = skill["flags.CoC7.cocidFlag.id"].value == _MYTHOS_ID
    return by_id or skill["name"].text().casefold() == _MYTHOS_NAME


def _mythos_skill(actor: FoundryActor) -> Node | None:
    """None also where several could be it, so that a person is asked."""
    skills = actor.items("skill")
    if certain := next(filter(_is_mythos, skills), None):
        return certain
    likely = [s for s in skills if any(word in s["name"].text().casefold() for word in _CTHULHU)]
    return likely[0] if len(likely) == 1 else None


def _value_of(skill: Node) -> int:
    if (stored := skill["value"].number) is not None:
        return stored
    # From the system's version 8, the base is one of the adjustments.
    base = [skill["base"]] if skill["adjustments.base"].number is None else []
    return sum(part.number or 0 for part in (*base, *skill["adjustments"]))


def _number(skill: Node) -> int | None:
    """None where the base is still a formula, such as half of DEX. The game's own then stands."""
    with suppress(Refused):
        return _value_of(skill)
    return None


def _counters(attributes: Node, sheet: dict[str, Any]) -> dict[str, tuple[int, int | None]]:
    """A file stores no maximum that it can work out."""
    worked_out = starting_counters(RULES, Sheet.model_construct(**sheet), lambda sides: 1)
    counters: dict[str, tuple[int, int | None]] = {}
    for name, key in _COUNTERS.items():
        if (value := attributes[key].number) is not None:
            counters |= counter(name, value, attributes[key]["max"].number or worked_out[name][1])
    return counters


def _disorders(actor: FoundryActor) -> Iterator[dict[str, str]]:
    for item in actor.items("status"):
        if kind := next((key for key in tables.WITH_A_SUBJECT if item.body["type"][key]), None):
            yield {"kind": kind, "name": item["name"].text()}


READER = FoundryReader((_GAME,), recognise, read)
