"""The state as flat JSON, and the changes between two states.

Rows, the event log, undo and `verify` all speak in these, so none of them needs to know a game.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any, Literal, TypedDict

from pydantic_core import to_jsonable_python

from mechanics.calendars.calendar import Calendar
from mechanics.game import Game
from mechanics.inputs import Record, defaults_of
from mechanics.state import Character, State, Table

PartKind = Literal["table", "character", "bond", "disorder", "prompt", "progress_clock", "reminder"]
Key = tuple[PartKind, str]
Values = dict[str, Any]
FlatState = dict[Key, Values]

CAMPAIGN: Key = ("table", "")
PARTS: Mapping[PartKind, str] = {"bond": "bonds", "disorder": "disorders", "prompt": "prompts"}
TABLE_PARTS: Mapping[PartKind, str] = {"progress_clock": "progress_clocks", "reminder": "reminders"}
"""Each changes on its own, so that undo can reverse it and leave the rest of the table."""
NOT_VALUES = {"id", *PARTS.values(), *TABLE_PARTS.values()}
NESTED = frozenset({"sheet", "options", "shared", "downtime"})


class Change(TypedDict):
    """The values that differ, with those inside a sheet or the like named as "sheet.trauma".

    `before` is None for a part that is new, and `after` for one that is gone.
    """

    kind: PartKind
    id: str
    character: str
    before: Values | None
    after: Values | None


def flatten(state: State) -> FlatState:
    flat = {key: _values(part, "") for key, part in _table_parts(state.table).items()}
    for character in state.characters.values():
        flat |= {key: _values(part, character.id) for key, part in _parts(character).items()}
    return flat


def restore(
    ruleset: Game,
    flat: FlatState,
    ruled_out: Iterable[str] = (),
    start_date: date | None = None,
    calendar: Calendar | None = None,
) -> State:
    """Validates as it reads, and raises `ValidationError` for what no rule could have written."""
    table = flat[CAMPAIGN]
    shapes = {"options": ruleset.options, "shared": ruleset.shared, "downtime": ruleset.downtime}
    typed = {name: shape.model_validate(table[name]) for name, shape in shapes.items()}
    characters: dict[str, Values] = {
        id: {**values, "id": id, "sheet": ruleset.sheet.model_validate(values["sheet"])}
        for (kind, id), values in flat.items()
        if kind == "character"
    }
    parts = [(kind, {**values, "id": id}) for (kind, id), values in flat.items() if kind in PARTS]
    for kind, part in sorted(parts, key=lambda found: found[1]["order"]):
        characters[part.pop("character")].setdefault(PARTS[kind], []).append(part)
    return State(
        ruleset,
        Table.model_validate(table | typed | table_lists(flat)),
        {id: Character.model_validate(values) for id, values in characters.items()},
        frozenset(ruled_out),
        start_date,
        calendar,
    )


def defaults(ruleset: Game | None, kind: PartKind) -> Values:
    """Dotted. What a record has for a field that is newer than its row or its history."""
    if kind == "character":
        return _defaults(Character) | _defaults(ruleset.sheet if ruleset else Record, "sheet.")
    if kind == "table":
        return _defaults(Table) | _defaults(ruleset.options if ruleset else Record, "options.")
    return {}


def _defaults(shape: type[Record], prefix: str = "") -> Values:
    plain = to_jsonable_python(dict(defaults_of(shape)))
    return {
        prefix + name: value for name, value in plain.items() if prefix or name not in NOT_VALUES
    }


def table_lists(flat: FlatState) -> dict[str, list[Values]]:
    """The progress clocks and the reminders, each in their order."""
    return {
        name: sorted(
            ({**values, "id": id} for (kind, id), values in flat.items() if kind == wanted),
            key=lambda part: part["order"],
        )
        for wanted, name in TABLE_PARTS.items()
    }


def table_parts(lists: Mapping[str, Any]) -> FlatState:
    """The reverse of `table_lists`."""
    return {
        (kind, part["id"]): {name: value for name, value in part.items() if name != "id"}
        for kind, listed in TABLE_PARTS.items()
        for part in lists[listed]
    }


def touched(before: State | None, after: State) -> Iterator[tuple[Key, str, Any, Any]]:
    """Each part that differs: its key, its character's id, and its values before and after."""
    if before is None or before.table is not after.table:
        old, new = _table_parts(before.table) if before else {}, _table_parts(after.table)
        for key in {**old, **new}:
            yield from _if_different(key, "", old.get(key), new.get(key))
    earlier = before.characters if before else {}
    for id in {**earlier, **after.characters}:
        if earlier.get(id) is not after.characters.get(id):
            old, new = _parts(earlier.get(id)), _parts(after.characters.get(id))
            for key in {**old, **new}:
                yield from _if_different(key, id, old.get(key), new.get(key))


def changes_between(before: State | None, after: State) -> list[Change]:
    changes = []
    for (kind, id), character, old, new in touched(before, after):
        old, new = old and dotted(old), new and dotted(new)
        if old and new and old.keys() == new.keys():
            differing = [name for name in new if old[name] != new[name]]
            old, new = ({name: values[name] for name in differing} for values in (old, new))
        changes.append(Change(kind=kind, id=id, character=character, before=old, after=new))
    return changes


def reversed_changes(changes: list[Change]) -> list[Change]:
    return [{**each, "before": each["after"], "after": each["before"]} for each in changes[::-1]]


def apply(flat: FlatState, changes: Iterable[Change]) -> None:
    for change in changes:
        key = (change["kind"], change["id"])
        if change["after"] is None:
            del flat[key]
            continue
        kept = {} if change["before"] is None else dotted(flat[key])
        for name in change["before"] or ():
            kept.pop(name, None)
        flat[key] = _nested(kept | change["after"])


def dotted(values: Values) -> Values:
    flat: Values = {}
    for name, value in values.items():
        if name in NESTED and value:
            flat |= {f"{name}.{inner}": item for inner, item in value.items()}
        else:
            flat[name] = value
    return flat


def _nested(flat: Values) -> Values:
    values: Values = {}
    for name, value in flat.items():
        outer, _, inner = name.partition(".")
        values[outer] = {**values.get(outer, {}), inner: value} if inner else value
    return values


def _if_different(
    key: Key, character: str, old: Record | None, new: Record | None
) -> Iterator[tuple[Key, str, Any, Any]]:
    if old is not new:
        before, after = (part and _values(part, character) for part in (old, new))
        if before != after:
            yield key, character, before, after


def _parts(character: Character | None) -> dict[Key, Record]:
    if character is None:
        return {}
    return {("character", character.id): character, **_held_by(character, PARTS)}


def _table_parts(table: Table) -> dict[Key, Record]:
    return {CAMPAIGN: table, **_held_by(table, TABLE_PARTS)}


def _held_by(owner: Record, kinds: Mapping[PartKind, str]) -> dict[Key, Record]:
    return {(kind, part.id): part for kind, name in kinds.items() for part in getattr(owner, name)}


def _values(part: Record, character_id: str) -> Values:
    values = part.model_dump(mode="json", exclude=NOT_VALUES)
    is_owned = character_id and not isinstance(part, Character)
    return {**values, "character": character_id} if is_owned else values
