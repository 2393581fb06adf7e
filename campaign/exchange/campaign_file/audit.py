"""Checking a campaign file for all that pages and undo will take on trust.

The log is replayed as it is read. Undo can return to any state on the way, so each has to be sound.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from campaign import games
from campaign.exchange import limits
from campaign.exchange.campaign_file import schema
from campaign.exchange.campaign_file.values import Values
from campaign.games import versions
from campaign.games.sentences import sentences
from campaign.models import Event
from mechanics.actions import Kind
from mechanics.engine import flat_state
from mechanics.engine.flat_state import Change, FlatState, Key, PartKind
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Choice
from mechanics.inputs import Record, fields_of
from mechanics.rolls import faces_of
from mechanics.state import inputs_among
from mechanics.view import AnyView

SECTIONS: Mapping[PartKind, str] = {"character": "characters", **flat_state.PARTS}
_UNDOABLE = frozenset(Kind)
_ABOUT_ANOTHER = frozenset({"undo", "redo", "strike", "comment", "flag"})
_DEFAULTS = {
    kind: {
        name: to_jsonable_python(field.get_default(call_default_factory=True))
        for name, field in shape.model_fields.items()
        if not field.is_required()
    }
    for kind, shape in schema.STATES.items()
}
"""What a record has for a field that is newer than its history."""


class Damaged(Exception):
    """Says what is wrong, as a clause."""


@contextmanager
def checking(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        error = invalid.errors()[0]
        path = ", ".join(
            f"number {step + 1}" if isinstance(step, int) else step[:NAME_LIMIT].replace("_", " ")
            for step in error["loc"]
            if "[" not in str(step)
        )
        where = f"{place} ({path})" if path else place
        problem = "Input should be an object" if error["type"] == "model_type" else error["msg"]
        raise Refused(f"This file is damaged in {where}. {problem}.") from None
    except Damaged as damage:
        raise Refused(f"This file is damaged in {place}: {damage}.") from None


class _Versions:
    """The rules that the file carries. Each is built, and so checked, when something uses it."""

    def __init__(self, present: Values) -> None:
        self.texts = {each["digest"]: each["text"] for each in present["rules_versions"]}
        if len(self.texts) < len(present["rules_versions"]) or any(
            versions.digest_of(text) != digest for digest, text in self.texts.items()
        ):
            raise Damaged("a version of its rules is not the one that its digest names")
        self.view = lru_cache(8)(self._view)

    def _view(self, key: str, digest: str) -> AnyView:
        if digest and digest not in self.texts:
            raise Damaged("it refers to a version of the rules that the file does not have")
        if (rules := games.built(self.texts[digest]) if digest else games.find(key)) is None:
            raise Refused(f"This campaign plays “{key}”, a game that this site does not have.")
        return AnyView(rules.begin())

    def of(self, table: Values) -> AnyView:
        return self.view(table["ruleset"], table["rules_version"])


class Audit:
    def __init__(self, present: Values) -> None:
        self.versions = _Versions(present)
        rules = self.versions.of(present["campaign"]).ruleset
        self.present = present
        self.rows: FlatState = {
            (kind, row["id"]): row for kind, name in SECTIONS.items() for row in present[name]
        } | flat_state.table_parts(present["campaign"])
        self.replayed: FlatState = {}
        self.weights: dict[Key, int] = {}
        self.not_yet_created = set(self.rows)
        self.seq = self.submission = self.weight = 0
        # A byte for each event: as sets, millions of them would take too much memory.
        self.undone_by_the_log, self.marked_undone = bytearray(), bytearray()
        lists = [present[name] for name in SECTIONS.values()]
        lists += [present["campaign"][name] for name in flat_state.TABLE_PARTS.values()]
        if len({id for _, id in self.rows}) < sum(map(len, lists)):
            raise Damaged("two records have the same id")
        for row in self.rows.values():
            if "character" in row:
                self._require_row("character", row["character"])
        self.clues = _clues_in(present)
        if any(("bond", each["bond"]) not in self.rows for each in present["timed_letters"]):
            raise Damaged("a letter is from a bond that the file does not have")
        for scene in present["scenes"]:
            # A change of rules leaves in the plan the scenes that it makes unplayable.
            if scene["action"] not in ("", *rules.actions) and not present["rules_versions"]:
                raise Damaged(f"a scene has an action that {rules.name} does not have")
            for target in scene["targets"]:
                if target["character"]:
                    self._require_row("character", target["character"])

    def follow(self, event: Values) -> None:
        """Check the next event, and apply it."""
        self._check_place(event)
        self._check_telling(event)
        for name in schema.EVENT_CHARACTERS:
            if event[name]:
                self._require_row("character", event[name])
        if event["bond"]:
            self._require_row("bond", event["bond"])
        if (event["planned_scene"] or 0) > len(self.present["scenes"]):
            raise Damaged("it plays a scene that the file does not have")
        if event["clue"] and event["clue"] not in self.clues:
            raise Damaged("it tells a clue that the file does not have")
        for change in event["changes"]:
            self._apply(change, event)
        # Only now, since a change of rules alters the version and the sheets together.
        changed = [(change["kind"], change["id"]) for change in event["changes"]]
        new_rules = any("rules_version" in (change["after"] or ()) for change in event["changes"])
        for key in self.replayed if new_rules else filter(self.replayed.__contains__, changed):
            self._check_record(key[0], self.replayed[key])
        is_reversal = event["kind"] == Event.Kind.UNDO
        self.marked_undone.append(event["undone"] and not is_reversal)
        self.undone_by_the_log.append(False)
        if is_reversal:
            self.undone_by_the_log[event["about"] - 1] = event["action"] == "undo"

    def finish(self) -> None:
        """Check that the log has added up to the campaign as the file gives it."""
        stated = {flat_state.CAMPAIGN: self.present["campaign"]} | {
            key: row for key, row in self.rows.items() if not row.get("undone")
        }
        if stated.keys() != self.replayed.keys() or self.not_yet_created:
            raise Damaged("its events do not add up to the campaign as it stands")
        for key, values in self.replayed.items():
            said = {name: stated[key][name] for name in values}
            if self._filled(key[0], said) != self._filled(key[0], values):
                whose = stated[key].get("name", f"a {key[0]}")
                raise Damaged(f"its events do not add up to what it says of {whose}")
        if self.marked_undone != self.undone_by_the_log:
            raise Damaged("the events marked as undone are not those that were undone")

    def _filled(self, kind: PartKind, values: Values) -> Values:
        """Dotted, and with the defaults of whatever the game has gained since they were written."""
        rules = self.versions.of(self.replayed[flat_state.CAMPAIGN]).ruleset
        return flat_state.defaults(rules, kind) | flat_state.dotted(values)

    def _check_place(self, event: Values) -> None:
        self.seq += 1
        if event["seq"] != self.seq:
            raise Damaged("events are missing or out of order")
        if event["submission"] not in (self.seq, self.submission or self.seq):
            raise Damaged("it is apart from the events that it was submitted with")
        self.submission = event["submission"]
        if event["about"] is None:
            if event["action"] in _ABOUT_ANOTHER or event["kind"] == Event.Kind.UNDO:
                raise Damaged("it does not say which event it is about")
        elif not 1 <= event["about"] < self.seq:
            raise Damaged("it is about an event that does not come before it")
        if event["follows"] is not None and not 1 <= event["follows"] < self.seq:
            raise Damaged("it follows an event that does not come before it")

    def _check_telling(self, event: Values) -> None:
        game = self.present["campaign"]["ruleset"]
        rules = self.versions.view(game, event["rules_version"]).ruleset
        try:
            facts, name = event["facts"], event["character_name"]
            told = [sentences(rules, facts, name, veiled=veiled) for veiled in (False, True)]
        except (LookupError, TypeError, ValueError):
            raise Damaged("one of its facts lacks something that its sentence needs") from None
        of_rolls = sum(len(roll["label"]) + len(roll["outcome"]) for roll in event["rolls"])
        if of_rolls + max(sum(map(len, each)) for each in told) > limits.TOLD_IN_AN_EVENT:
            raise Damaged(f"it tells more than {limits.TOLD_IN_AN_EVENT:,} characters")
        for roll in event["rolls"]:
            if any(face not in faces_of(sides) for sides, face, *_ in roll["dice"]):
                raise Damaged("a die shows a face that it does not have")

    def _apply(self, change: Change, event: Values) -> None:
        kind, key = change["kind"], (change["kind"], change["id"])
        standing, before = self.replayed.get(key), change["before"]
        if (standing is None) != (before is None) or not (before or change["after"]):
            raise Damaged(f"it changes a {kind} that is not there, or adds one twice")
        if standing and before:
            was = self._filled(kind, standing)
            all_of_it = self._filled(kind, _DEFAULTS[kind]) | before == was
            if not before.items() <= was.items() or (change["after"] is None and not all_of_it):
                raise Damaged(f"its change to a {kind} does not follow from the events before it")
        try:
            flat_state.apply(self.replayed, [change])
        except TypeError:
            raise Damaged(f"its change to a {kind} is malformed") from None
        values = self.replayed.get(key)
        self._weigh(key, values)
        if values is not None:
            values = self.replayed[key] = _DEFAULTS[kind] | values
            _check_shape(schema.STATES[kind], values)
        if kind == "table":
            self._check_table_change(change, standing, event)
        elif kind in flat_state.TABLE_PARTS:
            if change["character"] or not change["id"]:
                raise Damaged("its change to a clock or a reminder is malformed")
        else:
            self._check_owner(change, standing or values or {})
        self.not_yet_created.discard(key)

    def _weigh(self, key: Key, values: Values | None) -> None:
        """Events can pile up a state far larger than the one that the file ends with."""
        self.weight -= self.weights.pop(key, 0)
        if values is not None:
            weight = self.weights[key] = limits.weight(values)
            self.weight += weight
            when = f"At event {self.seq:,},"
            limits.check_weight(weight, limits.STATE_IN_MEMORY, f"{when} one {key[0]}")
            limits.check_weight(self.weight, limits.CAMPAIGN_IN_MEMORY, f"{when} the campaign")

    def _check_table_change(self, change: Change, was: Values | None, event: Values) -> None:
        now = self.replayed.get(flat_state.CAMPAIGN)
        if now is None or change["id"] or change["character"]:
            raise Damaged("its change to the table is malformed")
        new_game = was is None or was["ruleset"] != now["ruleset"]
        if new_game and (event["kind"] in _UNDOABLE or len(self.replayed) > 1):
            raise Damaged("it changes the game in the middle of play")

    def _check_owner(self, change: Change, values: Values) -> None:
        kind, owner = change["kind"], change["character"]
        if owner != values.get("character", change["id"]):
            raise Damaged(f"it gives a {kind} to the wrong character")
        if change["after"] and ("character", owner) not in self.replayed:
            raise Damaged(f"it gives a {kind} to a character who is not there")
        if kind != "prompt":
            self._require_row(kind, change["id"])

    def _check_record(self, kind: PartKind, values: Values) -> None:
        if flat_state.CAMPAIGN not in self.replayed:
            raise Damaged("the campaign has not begun")
        view = self.versions.of(self.replayed[flat_state.CAMPAIGN])
        rules = view.ruleset
        match kind:
            case "table":
                for name in ("options", "shared", "downtime"):
                    _check_values(getattr(rules, name), values[name], view)
            case "character":
                _check_values(rules.sheet, values["sheet"], view)
                if values["state"] not in (None, *rules.states):
                    raise Damaged(f"a character is in a state that {rules.name} does not have")
            case "disorder":
                if values["details"].keys() != rules.disorder_details.model_fields.keys():
                    raise Damaged(f"a disorder does not have the details of {rules.name}")
                _check_values(rules.disorder_details, values["details"], view)
            case "prompt":
                if values["action"] not in rules.actions:
                    raise Damaged(f"a prompt asks for an action that {rules.name} does not have")
                fixed = inputs_among(values["fixed"]) if values["requested"] else values["fixed"]
                _check_fixed(rules.actions[values["action"]].inputs, fixed, view)

    def _require_row(self, kind: Any, id: str) -> None:
        row = self.rows.get((kind, id))
        if row is None or ("caused_by" in row and not 1 <= row["caused_by"] <= self.seq):
            raise Damaged(f"it refers to a {kind} that the file does not have")


def _clues_in(present: Values) -> dict[str, str]:
    """Each clue's adventure, by their ids."""
    adventures = {each["id"] for each in present["adventures"]}
    clues = {each["id"]: each["adventure"] for each in present["clues"]}
    if len(adventures | clues.keys()) < len(present["adventures"]) + len(present["clues"]):
        raise Damaged("two records have the same id")
    if any(each["adventure"] not in adventures for each in (*present["scenes"], *present["clues"])):
        raise Damaged("a scene or a clue is in an adventure that the file does not have")
    for scene in present["scenes"]:
        if any(clues.get(id) != scene["adventure"] for id in scene["clues"]):
            raise Damaged("a scene has a clue that its adventure does not have")
    return clues


def _check_shape(shape: type[BaseModel], values: Values) -> None:
    """Changes are stored as they come, so a "2" will not do where pydantic would read it as 2."""
    if not values.items() <= shape.model_validate(values).model_dump(mode="json").items():
        raise Damaged("a value is not of the kind that the rules keep there")


def _check_values(shape: type[Record], values: Values, view: AnyView) -> None:
    _check_shape(shape, values)
    _check_fields(shape, values, view)


def _check_fixed(inputs: type[Record], fixed: Values, view: AnyView) -> None:
    """A prompt fixes some of its action's inputs, and all of those that nobody can type."""
    shapes, typed = inputs.model_fields, fields_of(inputs)
    needed = {name for name in shapes if name not in typed and shapes[name].is_required()}
    if not needed <= fixed.keys() <= shapes.keys():
        raise Damaged("a prompt does not have the inputs of its action")
    try:
        inputs.model_validate(fixed)
    except ValidationError as invalid:
        if any(error["type"] != "missing" for error in invalid.errors()):
            raise Damaged("an input of a prompt is not of the right kind") from None
    _check_fields(inputs, fixed, view)


def _check_fields(shape: type[Record], values: Values, view: AnyView) -> None:
    """Choices that depend on the state cannot be judged here: it has moved on since."""
    for name, field in fields_of(shape).items():
        fixed_range = not (isinstance(field, Choice) and callable(field.among))
        if fixed_range and values.get(name) is not None:
            try:
                field.clean(values[name], view)
            except Refused as refusal:
                raise Damaged(refusal.reason.removesuffix(".")) from None
