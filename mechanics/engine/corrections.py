"""What would offset an old event today, worked out from its stored changes for any game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mechanics.actions import Command, Kind
from mechanics.engine import flat_state, restorations, skill_corrections
from mechanics.engine.effects import are_numbers, net_changes
from mechanics.engine.flat_state import Change, FlatState, Values
from mechanics.engine.performing import drop_stale_prompts, perform, refusal_of
from mechanics.engine.restorations import Restoration
from mechanics.fields import Field, Lines, Number
from mechanics.inputs import Record, fields_of
from mechanics.log import Log
from mechanics.state import GM, Audience, State
from mechanics.turn import Turn
from mechanics.view import AnyView, View
from mechanics.wording import listed, number

_TABLE_EDITS = (
    ("edit_shared", "shared.", "The party"),
    ("set_options", "options.", "Options"),
    ("set_downtime", "downtime.", "This downtime"),
)


@dataclass(frozen=True)
class Edit:
    """A correction that the GM could also make by hand."""

    label: str
    command: Command
    adjustable: str = ""
    """The input of `command` that the GM can change, if it sets a number."""
    present: Any = None
    """The value that it replaces."""
    suggested: bool = True


Correction = Edit | Restoration


def corrections(state: State, changes: Sequence[Change]) -> list[Correction]:
    """Numbers go back by as much as they moved, what was begun ends, and what was ended resumes."""
    now, found = flat_state.flatten(state), list[Correction]()
    by_character = defaultdict(list)
    for change in net_changes(changes):
        by_character[change["character"]].append(change)
    for change in by_character.pop("", []):
        for action, prefix, owner in _TABLE_EDITS:
            found += _values(View(state), change, prefix, owner, Command(action), now)
        found += restorations.notes(change, "shared.", state.table.shared, "The party", now)
    for id in [id for id in by_character if id in state.characters]:
        view: AnyView = View(state, id)
        restored = restorations.for_character(view, by_character[id], now)
        taken = {change["id"] for each in restored for change in each.changes}
        for change in by_character[id]:
            if change["before"] is not None:
                found += _edits(view, change, now)
            elif change["id"] not in taken:
                found += _endings(view, change["id"])
        found += restored
    return found


def correct(log: Log, chosen: Sequence[Correction], audience: Audience) -> None:
    edits = _merged([each.command for each in chosen if isinstance(each, Edit)], audience)
    restored = [each for each in chosen if isinstance(each, Restoration)]
    # A game's `on_edit` starts the timers that a sheet needs, so it must find theirs in place.
    for restoration in restored:
        restorations.restore(log, restoration, audience)
    for edit in edits:
        if not _is_done(log.state, edit):
            perform(log, edit)
    for id in dict.fromkeys(entry.character_id for entry in log.entries if entry.character_id):
        log.state.ruleset.on_edit(Turn.begin(log, "restore", Kind.EDIT, id, audience=audience))
    drop_stale_prompts(log)


def _is_done(state: State, edit: Command) -> bool:
    """An earlier correction can take a prompt along, as clearing a track does its timer."""
    if edit.action != "cancel_prompt":
        return False
    owed = state.characters[str(edit.character)].prompts
    return all(prompt.id != edit.inputs["prompt"] for prompt in owed)


def _edits(view: AnyView, change: Change, now: FlatState) -> Iterator[Correction]:
    id, name, who = change["id"], view.character.name, view.character.id
    if change["kind"] == "character":
        yield from _values(view, change, "sheet.", name, Command("edit_sheet", who), now)
        yield from _values(view, change, "", name, Command("edit_profile", who), now)
        offsets = (
            *skill_corrections.skills(view, change),
            *skill_corrections.counters(view, change),
        )
        for label, command, present in offsets:
            yield Edit(label, command, "" if present is None else "value", present)
        yield from skill_corrections.marks(view, change)
    for bond in (each for each in view.bonds if each.id == id and not each.role):
        edit = Command("edit_bond", who, {"bond": id})
        yield from _values(view, change, "", bond.name, edit, now)
    for disorder in (each for each in view.disorders if each.id == id):
        edit = Command("edit_disorder", who, {"disorder": id})
        yield from _values(view, change, "", disorder.name, edit, now)


def _endings(view: AnyView, id: str) -> Iterator[Edit]:
    name, who = view.character.name, view.character.id
    for bond in (each for each in view.bonds if each.id == id and not each.role):
        end = Command("edit_bond", who, {"bond": id, "retire": True})
        yield Edit(f"Set aside {name}'s bond with {bond.name}", end)
    for disorder in (each for each in view.disorders if each.id == id):
        end = Command("edit_disorder", who, {"disorder": id, "remove": True})
        yield Edit(f"End {name}'s {disorder.name}", end)
    for prompt in (each for each in view.character.prompts if each.id == id):
        label = f"Cancel “{view.ruleset.actions[prompt.action].label}” for {name}"
        yield Edit(label, Command("cancel_prompt", who, {"prompt": id}))


def _values(
    view: AnyView, change: Change, prefix: str, owner: str, edit: Command, now: FlatState
) -> Iterator[Edit]:
    """An edit for each input of the command's action that the change moved."""
    action = view.ruleset.actions.get(edit.action)
    fields = fields_of(action.inputs if action else Record)
    standing = flat_state.dotted(now[change["kind"], change["id"]])
    before, after, present = (
        _inputs(values or {}, prefix) for values in (change["before"], change["after"], standing)
    )
    wanted = {
        key: _offset(field, before[key], after[key], present[key])
        for key, field in fields.items()
        if key in before and key in after
    }
    for key, value in _as_far_as_allowed(view.state, edit, present, wanted).items():
        field, command = fields[key], replace(edit, inputs={**edit.inputs, key: value})
        if are_numbers(value, present[key]) and isinstance(field, Number):
            label = f"{owner}: {field.label} (now {number(present[key])})"
            yield Edit(label, command, key, present[key])
        else:
            label = f"{owner}: {field.label} {_described(field, present[key], value, view)}"
            yield Edit(label, command, present=present[key])


def _inputs(values: Values, prefix: str) -> Values:
    """Stored values under the names that an edit has for them."""
    spread = values | values.get("details", {})
    return {name.removeprefix(prefix): v for name, v in spread.items() if name.startswith(prefix)}


def _offset(field: Field, was: Any, became: Any, now: Any) -> Any:
    if isinstance(field, Number) and are_numbers(was, became, now):
        return min(field.high, max(field.low, now + was - became))
    if now == became:
        return was
    if isinstance(field, Lines):
        return [*_without(now, _without(became, was)), *_without(was, became)]
    return now


def _without(lines: Sequence[str], unwanted: Sequence[str]) -> list[str]:
    """The lines less the unwanted ones. Of two alike, one stays."""
    kept = list(lines)
    for line in unwanted:
        if line in kept:
            kept.remove(line)
    return kept


def _described(field: Field, now: Any, wanted: Any, view: AnyView) -> str:
    if isinstance(field, Lines):
        moves = {"loses": _without(now, wanted), "gets back": _without(wanted, now)}
        if told := [f"{verb} {field.display(each, view)}" for verb, each in moves.items() if each]:
            return listed(told)
    return f"goes back to {field.display(wanted, view)}"


def _as_far_as_allowed(state: State, edit: Command, present: Values, wanted: Values) -> Values:
    """Points that have been regained since cannot all be given back again."""
    while wanted := {key: value for key, value in wanted.items() if value != present[key]}:
        refusal = refusal_of(state, GM, replace(edit, inputs={**edit.inputs, **wanted}))
        if refusal is None:
            break
        if (key := refusal.field or "") not in wanted:
            return {}
        if are_numbers(present[key], wanted[key]):
            wanted[key] += min(1, max(-1, present[key] - wanted[key]))
        else:
            del wanted[key]
    return wanted


def _merged(edits: Sequence[Command], audience: Audience) -> list[Command]:
    """Values of one sheet change in one edit, since they can depend on each other."""
    merged: dict[object, Command] = {}
    for edit in edits:
        part = [edit.inputs.get(kind) for kind in (*flat_state.PARTS, "skill", "counter")]
        same = (edit.action, edit.character, *part)
        inputs = {**merged[same].inputs, **edit.inputs} if same in merged else edit.inputs
        merged[same] = Command(edit.action, edit.character, inputs, audience=audience)
    return list(merged.values())
