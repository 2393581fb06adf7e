"""Carrying a state over to other rules, with a remark on everything that cannot stay as it is.

Like a change by hand, it sets off no rule.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import ValidationError

from mechanics.actions import Who
from mechanics.engine.flat_state import Change
from mechanics.engine.performing import has_lapsed
from mechanics.errors import Refused
from mechanics.fields import Choice, Field, Number
from mechanics.game import Game
from mechanics.inputs import Record, fields_of
from mechanics.ruleset import RuleSet
from mechanics.state import GM, Audience, Bond, Disorder, Prompt, Sheet, State, inputs_among
from mechanics.tables import OWN
from mechanics.view import AnyView, View
from mechanics.wording import whole_if_possible


class Remark(NamedTuple):
    text: str
    character_id: str | None = None
    audience: Audience = Audience.EVERYONE
    open: bool = True
    """Players may read it while scores are hidden."""


def adapted(state: State, game: RuleSet, version: str) -> tuple[State, list[Remark]]:
    """`version` is what the site calls the new rules."""
    adapter = _Adapter(state, game)
    return adapter.carry_over(version), adapter.remarks


def still_fitting(game: Game, changes: Iterable[Change]) -> Iterator[Change]:
    """An old event's changes, without what would bring back something that the rules have lost."""
    rows = {key for _, key in _rows(game)}

    def is_gone(name: str, value: Any) -> bool:
        match name.partition("."):
            case ("action", _, _):
                return value not in game.actions
            case ("fixed", _, _):
                return any(str(v).startswith(OWN) and v not in rows for v in value.values())
            case ("state", _, _):
                return value is not None and value not in game.states
            case ("sheet", ".", score):
                return score not in game.sheet.model_fields
        return False

    for change in changes:
        before, after = change["before"], change["after"]
        gone = {name for name, value in (before or {}).items() if is_gone(name, value)}
        if not gone:
            yield change
        elif before and after and change["kind"] == "character":
            was, now = (
                {k: v for k, v in each.items() if k not in gone} for each in (before, after)
            )
            yield {**change, "before": was, "after": now}


class _Adapter:
    def __init__(self, before: State, game: RuleSet) -> None:
        self.before, self.old, self.new = before, before.ruleset, game
        self.blank: AnyView = View(game.begin())
        self.removed_rows = {key for _, key in _rows(self.old) - _rows(game)}
        self.remarks: list[Remark] = []

    def carry_over(self, version: str) -> State:
        old: AnyView = View(self.before)
        settings = {name: self._settings(old, name) for name in ("options", "shared", "downtime")}
        table = self.before.table.but(rules_version=version, **settings)
        self.state = replace(self.before, ruleset=self.new, table=table)
        # Each step may read, from any character, what the steps before it have made fit.
        for step in (
            self._sheet,
            self._skills,
            self._bonds,
            self._disorders,
            self._prompts,
            self._requests,
        ):
            for id in self.before.characters:
                changes = step(old.of(id))
                self.state = self.state.with_character(self.state.characters[id].but(**changes))
        for id in self.before.characters:
            self._end_state(old.of(id))
        return self.state

    def _say(self, old: AnyView, text: str, **more: Any) -> None:
        self.remarks.append(Remark(text, old.character_id, **more))

    def _settings(self, old: AnyView, name: str) -> Record:
        record, shape = getattr(old.table, name), getattr(self.new, name)
        # What was left as the old rules had it follows the new ones.
        chosen = record.model_dump(exclude_defaults=name != "shared")
        fitted: Record = shape.model_validate(self._fitting(chosen, shape))
        self._compare(old, "The campaign", record, fitted, frozenset())
        return fitted

    def _sheet(self, old: AnyView) -> dict[str, Any]:
        values = self._fitting(old.sheet.model_dump(), self.new.sheet)
        sheet: Sheet = self.new.sheet.model_validate(values)
        if self.new.sheet is not self.old.sheet:
            sheet = sheet.settled(self.state.table.options, sheet, frozenset())
        secrets = [game.secrecy.open_fields for game in (self.old, self.new) if game.secrecy]
        keys = {*fields_of(self.old.sheet), *fields_of(self.new.sheet)}
        self._compare(old, old.character.name, old.sheet, sheet, keys.intersection(*secrets))
        return {"sheet": sheet}

    def _skills(self, old: AnyView) -> dict[str, Any]:
        rules, had = self.new.skills, old.character.skills
        fitted = {name: min(max(value, rules.low), rules.high) for name, value in had.items()}
        for name in sorted(name for name in had if had[name] != fitted[name]):
            self._say(
                old, f"{old.character.name}: {name} changes from {had[name]} to {fitted[name]}."
            )
        return {"skills": fitted}

    def _fitting(self, values: Mapping[str, Any], shape: type[Record]) -> dict[str, Any]:
        """Those that the shape still has room for, with numbers brought into range."""
        fields, kept = fields_of(shape), {}
        for key in values.keys() & shape.model_fields.keys():
            field, value = fields.get(key), values[key]
            if isinstance(field, Number) and isinstance(value, int | float):
                value = whole_if_possible(min(max(value, field.low), field.high))
            if field is None or self._allows(field, value):
                kept[key] = value
        return kept

    def _allows(self, field: Field, value: object) -> bool:
        if isinstance(field, Choice) and callable(field.among):
            return not self._is_removed(value)
        try:
            return value is None or field.clean(value, self.blank) is not None
        except Refused:
            return False

    def _is_removed(self, value: object) -> bool:
        return isinstance(value, str) and value in self.removed_rows

    def _compare(self, old: AnyView, owner: str, was: Record, now: Record, open: Set[str]) -> None:
        had, has = fields_of(type(was)), fields_of(type(now))
        for key, field in {**had, **has}.items():
            before = had[key].display(getattr(was, key), old) if key in had else ""
            if key not in has:
                text = f"{owner} no longer has {field.label}, which was {before}."
            elif key not in had:
                after = field.display(getattr(now, key), self.blank)
                text = f"{owner} now has {field.label}, starting at {after}."
            elif getattr(was, key) != getattr(now, key):
                after = field.display(getattr(now, key), self.blank)
                text = f"{owner}: {field.label} changes from {before} to {after}."
            else:
                continue
            self._say(old, text, open=key in open)

    def _bonds(self, old: AnyView) -> dict[str, Any]:
        if self.new.bonds is self.old.bonds:
            return {}
        return {"bonds": tuple(self._bond(old, bond) for bond in old.character.bonds)}

    def _bond(self, old: AnyView, bond: Bond) -> Bond:
        rules, sheet, strength = self.new.bonds, self._now(old).sheet, None
        if rules:
            usual = rules.default(sheet) if bond.strength is None else bond.strength
            strength = min(usual, rules.maximum(sheet))
        if strength != bond.strength and bond.active:
            was, now = ("none" if each is None else each for each in (bond.strength, strength))
            whose = f"{old.character.name}'s bond with {bond.name}"
            self._say(old, f"The strength of {whose} changes from {was} to {now}.")
        return bond.but(strength=strength)

    def _disorders(self, old: AnyView) -> dict[str, Any]:
        return {"disorders": tuple(self._disorder(old, each) for each in old.character.disorders)}

    def _disorder(self, old: AnyView, held: Disorder) -> Disorder:
        view, shape, name = self._now(old), self.new.disorder_details, old.character.name
        was, now = old.disorder_kind(held.key), view.disorder_kind(held.key)
        held = held.but(details=shape(**self._fitting(held.details, shape)).model_dump())
        if was is None or (now and held.name != was.name) or (now and now.name == was.name):
            return held
        own = [kind for kind in self.new.disorder_kinds(view) if kind.custom]
        if now:
            text, changed = f"{name}'s {held.name} is now called {now.name}.", {"name": now.name}
        elif kind := next((each for each in own if each.tag == was.tag), own[0] if own else None):
            text = f"{name} keeps {held.name}, though the rules no longer list it."
            changed = {"key": kind.key, "note": held.note or was.effect}
        else:
            text = f"{name} no longer has {held.name}, which is gone from the rules."
            return self._ended(old, held, text)
        if held.active:
            self._say(old, text)
        return held.but(**changed)

    def _ended(self, old: AnyView, held: Disorder, text: str) -> Disorder:
        if held.active:
            self._say(old, text)
        return held.but(active=False)

    def _prompts(self, old: AnyView) -> dict[str, Any]:
        return self._without(old, [each for each in old.character.prompts if not self._fits(each)])

    def _fits(self, prompt: Prompt) -> bool:
        action, fixed = self.new.actions.get(prompt.action), inputs_among(prompt.fixed)
        if action is None or any(map(self._is_removed, fixed.values())):
            return False
        if action.inputs is self.old.actions[prompt.action].inputs:
            return True  # A rule may fix a value that nobody could type.
        untyped = action.inputs.model_fields.keys() - fields_of(action.inputs).keys()
        try:
            action.inputs.model_validate(fixed)
        except ValidationError as invalid:
            if any(e["type"] != "missing" or e["loc"][0] in untyped for e in invalid.errors()):
                return False
        return self._fitting(fixed, action.inputs) == fixed

    def _requests(self, old: AnyView) -> dict[str, Any]:
        return self._without(old, list(self._lapsed(self._now(old))))

    def _lapsed(self, view: AnyView) -> Iterator[Prompt]:
        for prompt in view.character.prompts:
            moot = self.new.actions[prompt.action].moot
            if prompt.requested:
                if has_lapsed(self.state, view.character.id, prompt):
                    yield prompt
            elif moot and moot(View(self.state, view.character.id, GM, prompt)):
                yield prompt

    def _without(self, old: AnyView, dropped: list[Prompt]) -> dict[str, Any]:
        for prompt in dropped:
            action = self.old.actions[prompt.action]
            text = f"“{action.label}”, which was waiting for {old.character.name}, is dropped."
            # A player has not been told of what the GM or the clock owes.
            known = prompt.requested or action.who is Who.PLAYER
            self._say(old, text, audience=prompt.audience if known else Audience.GM, open=False)
        return {"prompts": tuple(p for p in self._now(old).character.prompts if p not in dropped)}

    def _end_state(self, old: AnyView) -> None:
        """One that the rules no longer have, or that only a dropped prompt would have ended."""
        now, was = self._now(old).character, old.present_state
        held_before, held_now = (
            any(now.state in game.actions[prompt.action].holds for prompt in character.prompts)
            for game, character in ((self.old, old.character), (self.new, now))
        )
        if was and (now.state not in self.new.states or (held_before and not held_now)):
            self._say(old, f"This ends for {now.name}: {was.label}.")
            self.state = self.state.with_character(now.but(state=None))

    def _now(self, old: AnyView) -> AnyView:
        return View(self.state, old.character_id)


def _rows(game: Game) -> set[tuple[str, str]]:
    return {(table, key) for table, rows in game.in_force.items() for key in rows.every}
