"""Reading an actor of Foundry's dnd5e system."""

from collections.abc import Iterator, Mapping
from typing import Any

from mechanics.creation import FoundryReader, ImportedCharacter, Newcomer
from mechanics.fields import LINE_LIMIT
from mechanics.formats.foundry import FoundryActor, Node, counter, skills_that_fit, some_of
from mechanics.rulesets.bright_future import tables
from mechanics.rulesets.bright_future.foundry_effects import Effects, formula, plain_number
from mechanics.rulesets.bright_future.sheet import Sheet, View, modifier
from mechanics.rulesets.bright_future.skills import ABILITY_OF

_GAME = "D&D 5e"
_SAVE_BONUSES = ("bonuses.abilities.save", "abilities.cha.bonuses.save")
_LAST_LEVEL = 20
_SHORT = {
    "itm": "Intimidation",
    "prc": "Perception",
    "prf": "Performance",
    "slt": "Sleight of Hand",
}
_SKILLS = {name[:3].lower(): name for name in ABILITY_OF if name not in _SHORT.values()} | _SHORT
_HALVES = {"0.5": 1, "1": 2, "2": 4}
"""Halves of the proficiency bonus, by a skill's `value`."""
_ALL_SAVES = "flags.dnd5e.diamondSoul"


def recognise(actor: FoundryActor) -> str | None:
    body = actor.body
    # Other d20 games have the six abilities too, and keep their saves apart from them.
    other_d20 = body["saves"] or body["attributes.savingThrows"]
    by_shape = any(body["abilities"][key] for key in ("wis", "cha")) and not other_d20
    return _GAME if actor.system == "dnd5e" or (by_shape and not actor.system) else None


def read(actor: FoundryActor, view: View) -> ImportedCharacter:
    effects = Effects(actor)
    scores = {key: _score(actor, effects, key) for key in tables.ABILITIES}
    sheet: dict[str, Any] = {
        "level": _level(actor),
        "max_hp": _max_hp(actor, effects, scores["con"]),
        **scores,
        "cha_save_proficient": _is_proficient(actor, effects),
        "save_bonus": sum(_bonus(actor, effects, path) for path in _SAVE_BONUSES),
    }
    notes: list[str] = []
    skills = skills_that_fit(_skills(actor, effects, scores, sheet["level"]), view, notes)
    if effects.applied:
        notes.append(f"These values include {some_of(effects.applied)}.")
    if effects.skipped:
        notes.append(f"Skipped, as no plain number: {some_of(effects.skipped)}.")
    bonds = _bonds(actor)
    if bonds:
        notes.append("The file gives the bond no strength, so it gets the usual one.")
    notes.append("Gear, spells and the biography are not brought in.")
    found = {key: value for key, value in sheet.items() if value is not None}
    newcomer = Newcomer(
        name=actor.name,
        pronouns=actor.pronouns,
        sheet=found,
        bonds=bonds,
        skills=skills,
        counters=counter("HP", actor.body["attributes.hp.value"].number, sheet["max_hp"]),
    )
    return ImportedCharacter(
        newcomer, tuple(notes), tuple(key for key in sheet if key not in found)
    )


def _skills(
    actor: FoundryActor, effects: Effects, scores: Mapping[str, int | None], level: int | None
) -> Iterator[tuple[str, int]]:
    """The trained skills. The rest follow their abilities, here as in Foundry."""
    proficiency = Sheet.model_construct(level=level or 1).proficiency
    for key, name in _SKILLS.items():
        skill = actor.body["skills"][key]
        ability, times = skill["ability"].text() or ABILITY_OF[name], formula(skill["value"])
        halves = _HALVES.get(times, 0)
        if (score := scores.get(ability)) and (halves or ability != ABILITY_OF[name]):
            bonus = _bonus(actor, effects, f"skills.{key}.bonuses.check")
            yield name, modifier(score) + halves * proficiency // 2 + bonus


def _level(actor: FoundryActor) -> int | None:
    """Older files also store a total, which goes stale."""
    total = sum(map(_levels_in, actor.items("class")))
    return total or actor.body["details.level"].number or None


def _levels_in(class_: Node) -> int:
    levels = class_.body["levels"].number
    return 1 if levels is None else levels


def _score(actor: FoundryActor, effects: Effects, ability: str) -> int | None:
    stored = actor.body["abilities"][ability].number
    return stored and effects.on(f"abilities.{ability}.value", stored)


def _is_proficient(actor: FoundryActor, effects: Effects) -> bool:
    path = "abilities.cha.proficient"
    in_charisma = effects.on(path, actor.body[path].number or 0)
    return max(in_charisma, effects.on(_ALL_SAVES, bool(actor[_ALL_SAVES]))) > 0


def _bonus(actor: FoundryActor, effects: Effects, path: str) -> int:
    stored = formula(actor.body[path])
    if stored and plain_number(stored) is None:
        effects.skipped.append(f"a bonus of {stored}")
    return effects.on(path, plain_number(stored) or 0)


def _max_hp(actor: FoundryActor, effects: Effects, constitution: int | None) -> int | None:
    """Never the present hit points, since the character may be wounded."""
    most = actor.body["attributes.hp.max"].number
    if not most:
        rolls = [roll for class_ in actor.items("class") for roll in _hit_dice(class_)]
        if constitution is None or not rolls or not all(rolls):
            return None
        each_level = _bonus(actor, effects, "attributes.hp.bonuses.level")
        most = sum(max(1, roll + modifier(constitution)) + each_level for roll in rolls)
        most += _bonus(actor, effects, "attributes.hp.bonuses.overall")
    return effects.on("attributes.hp.max", most)


def _hit_dice(class_: Node) -> list[int]:
    """What each level of the class gave, and 0 where the file does not say."""
    body = class_.body
    sides = plain_number((body["hd.denomination"] or body["hitDice"]).text().lstrip("d")) or 0
    named = {"max": sides, "avg": sides and sides // 2 + 1}
    chosen = next(
        (each["value"] for each in body["advancement"] if each["type"].value == "HitPoints"),
        Node(None),
    )
    levels = range(1, min(_levels_in(class_), _LAST_LEVEL) + 1)
    gains = (formula(chosen[str(level)]) for level in levels)
    return [named.get(gain) or plain_number(gain) or 0 for gain in gains]


def _bonds(actor: FoundryActor) -> tuple[dict[str, Any], ...]:
    """The file's bond is free text. If that is too long for a name, it goes on in the note."""
    bond = actor.body["details.bond"]
    name, whole = bond.text(), bond.text(LINE_LIMIT)
    return ({"name": name, "note": "" if whole == name else whole},) if name else ()


READER = FoundryReader((_GAME,), recognise, read)
