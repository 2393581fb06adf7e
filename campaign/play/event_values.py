"""What the engine wrote in its log, as the values of an event."""

from typing import Any
from uuid import UUID

from mechanics.engine.flat_state import changes_between
from mechanics.facts import Mark
from mechanics.log import Entry, Source, Throw
from mechanics.rolls import Modifier
from mechanics.state import State
from mechanics.view import View


def event_values(entry: Entry, after: State, source: Source) -> dict[str, Any]:
    marks = {fact.telling.mark for fact in entry.facts}
    mark = next((mark for mark in Mark if mark in marks), "")
    scores = scores_of(after, entry.character_id)
    if all(throw.source is Source.ROLLED for throw in entry.throws):
        source = Source.ROLLED
    return {
        "kind": entry.kind.value,
        "action": entry.action,
        "character_id": entry.character_id and UUID(entry.character_id),
        "minute": entry.minute,
        "audience": entry.audience,
        "mark": mark,
        "facts": entry.facts,
        "rolls": [roll_values(throw, by_the_site=throw.source != source) for throw in entry.throws],
        "dice_source": source if entry.throws else "",
        "result": entry.result,
        "changes": changes_between(entry.before, after),
        "read_shared": entry.read_shared,
        "scores": scores if mark or scores != scores_of(entry.before, entry.character_id) else [],
        "title": entry.title,
        "text": entry.text,
    }


def scores_of(state: State, character_id: str | None) -> list[list[Any]]:
    if character_id not in state.characters:
        return []
    return [list(score) for score in state.ruleset.scores(View(state, character_id))]


def roll_values(throw: Throw, *, by_the_site: bool = False) -> dict[str, Any]:
    """`by_the_site` marks a roll that the site made in an event whose other dice were typed."""
    roll, faces = throw.roll, throw.faces
    marked = zip(roll.sides, faces, roll.marks(faces), strict=True) if faces else ()
    dice = [[sides, face, *marks] for sides, face, marks in marked]
    modifiers = [*roll.modifiers, *([Modifier("Rolled by the site")] if by_the_site else [])]
    return {
        "label": roll.label,
        "dice": dice,
        "modifiers": [list(modifier) for modifier in modifiers],
        "total": roll.total(roll.read(faces)) if faces else None,
        "target": roll.target(),
        "outcome": roll.outcome(throw.grade),
        "open": roll.open,
        **({"secret": True} if roll.secret else {}),
    }
