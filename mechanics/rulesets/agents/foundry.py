"""Reading an agent of Foundry's deltagreen system."""

import re
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from mechanics.creation import FoundryReader, ImportedCharacter, Newcomer
from mechanics.fields import LINE_LIMIT, NAME_LIMIT
from mechanics.formats.foundry import FoundryActor, Node, counter, skills_that_fit, some_of
from mechanics.rulesets.agents import tables
from mechanics.rulesets.agents.sheet import View

_GAME = "Delta Green"
_NEVER_SET = 100
_ROOM_FOR_A_NUMBER = 5

_USUAL_NAMES = {
    "addiction": r"addict\w*|alcoholi\w+",
    "amnesia": r"amnesia\w*",
    "anxiety": r"anxiety|gad",
    "conversion": r"conversion",
    "depersonalization": r"depersonali[sz]\w+",
    "depression": r"depress\w+",
    "dissociation": r"dissociat\w+(?! fugue| amnesia)|multiple personalit\w+|^did$",
    "explosive": r"explosive|ied",
    "fugues": r"fugues?",
    "megalomania": r"megaloman\w+",
    "obsession": r"obsess(?:ion|ed)",
    "compulsion": r"compulsi\w+|ocd",
    "paranoia": r"paranoi\w+",
    "phobia": r"\w*phobi(?:a|as|c)",
    "ptsd": r"ptsd|post.?traumatic",
    "sleep": r"sleep\w*|insomnia\w*|night terrors",
}


def recognise(actor: FoundryActor) -> str | None:
    by_shape = actor.body["statistics.pow"] and actor.body["sanity"]
    return _GAME if actor.system == "deltagreen" or (by_shape and not actor.system) else None


def read(actor: FoundryActor, view: View) -> ImportedCharacter:
    body, notes = actor.body, []
    statistics = {key: body["statistics"][key].number for key in tables.STATISTICS}
    sheet: dict[str, Any] = {
        **statistics,
        "wp": body["wp"].number,
        "unnatural": body["skills.unnatural.proficiency"].number,
        **{source: _marks(body["sanity.adaptations"][source]) for source in tables.ADAPTABLE},
    }
    san = body["sanity"].number
    if san is not None and san < _NEVER_SET:
        sheet |= {"san": san, "breaking_point": body["sanity.currentBreakingPoint"].number}
    else:
        notes.append("SAN was never set, so it and the Breaking Point come from POW.")
    limits = {"san": tables.MOST_SAN - (sheet["unnatural"] or 0), "wp": statistics["pow"]}
    for key, most in limits.items():
        if most and (sheet.get(key) or 0) > most:
            notes.append(f"{key.upper()} was {sheet[key]}, and is lowered to its maximum.")
            sheet[key] = most
    if view.veiled:
        sheet = {key: value for key, value in sheet.items() if key not in tables.HIDDEN_SCORES}
        notes.append("SAN, the Breaking Point and marks are hidden here, and are the GM's to set.")

    motivations = actor.items("motivation")
    held = [each["name"].text(LINE_LIMIT) for each in motivations if not each.body["crossedOut"]]
    sheet["motivations"] = held[: tables.MOST_MOTIVATIONS]
    if extra := held[tables.MOST_MOTIVATIONS :]:
        notes.append(f"Skipped, as more motivations than an agent can have: {some_of(extra)}.")
    listed = list(_skills(body))
    skills = skills_that_fit(((name, s["proficiency"].number) for name, s in listed), view, notes)
    notes.append("Gear and the biography are not brought in.")
    newcomer = Newcomer(
        name=actor.name,
        sheet={key: value for key, value in sheet.items() if value is not None},
        bonds=_bonds(actor),
        disorders=_disorders(motivations, view),
        skills=skills,
        marked=tuple(name for name, skill in listed if skill["failure"]),
        counters=counter("HP", body["health"].number, body["health.max"].number),
    )
    lacks = tuple(key for key, score in statistics.items() if score is None)
    return ImportedCharacter(newcomer, tuple(notes), lacks)


def _skills(body: Node) -> Iterator[tuple[str, Node]]:
    """The sheet has its own place for Unnatural."""
    usual = body["skills"].value
    for key in usual if isinstance(usual, dict) else ():
        if key != "unnatural":
            skill = Node(usual[key], "skills")
            yield (skill["label"] or Node(key.replace("_", " ").title())).text(), skill
    for skill in body["typedSkills"]:
        group, label = skill["group"].text(), skill["label"].text()
        yield Node(f"{group} ({label})" if group and label else group or label).text(), skill


def _marks(adaptation: Node) -> int:
    return sum(bool(adaptation[f"incident{n + 1}"]) for n in range(tables.MARKS_TO_ADAPT))


def _bonds(actor: FoundryActor) -> tuple[dict[str, Any], ...]:
    """Ready-made agents have several bonds of one name, which are numbered."""
    bonds: dict[str, dict[str, Any]] = {}
    numbers: dict[str, Iterator[int]] = {}
    for item in actor.items("bond"):
        written = item["name"].text(NAME_LIMIT - _ROOM_FOR_A_NUMBER, markup=False) or "Bond"
        numbered = (f"{written} {n}" for n in numbers.setdefault(written, count(2)))
        name = next(each for each in chain([written], numbered) if each not in bonds)
        score, note = item.body["score"].number, item.body["relationship"].text(LINE_LIMIT)
        bonds[name] = {"name": name, "strength": score and max(0, score), "note": note}
    return tuple(bonds.values())


def _disorders(motivations: list[Node], view: View) -> tuple[dict[str, Any], ...]:
    """Each keeps the player's own words as its name."""
    free = set(view.rows(tables.DISORDERS)) - view.state.ruled_out
    disorders = []
    for each in motivations:
        if (name := each.body["disorder"].text()) and not each.body["disorderCured"]:
            kinds = (
                k for k, usual in _USUAL_NAMES.items() if re.search(rf"(?i)\b({usual})\b", name)
            )
            kind = next((key for key in kinds if key in free), tables.CUSTOM)
            free.discard(kind)
            disorders.append({"kind": kind, "name": name})
    return tuple(disorders)


READER = FoundryReader((_GAME,), recognise, read, actor_type="agent")
