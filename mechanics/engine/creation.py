"""A character joins as they are now. Nothing is triggered by how worn down they arrive."""

from collections.abc import Mapping
from typing import Any

from mechanics.actions import Kind
from mechanics.common import facts
from mechanics.common.bonds import NewBond, attach_bond
from mechanics.common.counters import NewCounter, attach_counter
from mechanics.common.disorders import NewDisorder, attach_disorder
from mechanics.common.skills import attach_skill, new_skill_in
from mechanics.creation import Newcomer
from mechanics.engine.dice import TypedDice
from mechanics.engine.performing import scratch_log
from mechanics.errors import Forbidden, Refused
from mechanics.fields import NAME_LIMIT, Field, Text
from mechanics.inputs import R, fields_of, parse
from mechanics.log import Log
from mechanics.skills import spelling
from mechanics.state import Character
from mechanics.turn import AnyTurn, Turn
from mechanics.view import AnyView, View

MOST_CHARACTERS = 200


def creation_fields(view: AnyView) -> Mapping[str, Field]:
    secrecy = view.ruleset.secrecy if view.veiled else None
    return {
        key: field
        for key, field in fields_of(view.ruleset.sheet).items()
        if (view.actor.gm or not field.gm_only) and (not secrecy or key in secrecy.open_fields)
    }


def create(log: Log, newcomer: Newcomer, activities: int = 0) -> str:
    """Add the character, and give their id."""
    if len(log.state.characters) >= MOST_CHARACTERS:
        raise Refused(f"A campaign can hold {MOST_CHARACTERS} characters at most.")
    if (newcomer.npc or newcomer.hidden) and not log.actor.gm:
        raise Forbidden("Only the GM can keep an NPC.")
    character_id = log.new_id()
    turn = Turn.begin(log, "create", Kind.EDIT, character_id)
    name = Text("The name", NAME_LIMIT).clean(newcomer.name, turn)
    if not name:
        raise Refused("The character needs a name.", "name")
    given = _without_shared(turn, newcomer.sheet)
    if barred := given.keys() & fields_of(turn.ruleset.sheet).keys() - creation_fields(turn).keys():
        raise Forbidden(f"{fields_of(turn.ruleset.sheet)[min(barred)].label} is the GM's to set.")
    sheet = parse(turn.ruleset.sheet, given, turn).settled(turn.options, None, given.keys())
    npc = newcomer.npc or newcomer.hidden
    character = Character(id=character_id, name=name, sheet=sheet, npc=npc, hidden=newcomer.hidden)
    log.state = log.state.with_character(character.but(activities=activities))
    turn.tell(facts.JOINED)
    for bond in newcomer.bonds:
        attach_bond(turn, parse(NewBond, bond, turn))
    for disorder in newcomer.disorders:
        added = attach_disorder(turn, parse(NewDisorder, disorder, turn))
        turn.tell(facts.ARRIVED_WITH, disorder=added.name)
    _attach_skills(turn, newcomer)
    _attach_counters(turn, newcomer)
    turn.ruleset.on_create(turn)
    return character_id


def _attach_skills(turn: AnyTurn, newcomer: Newcomer) -> None:
    if not newcomer.skills:
        return
    shape = new_skill_in(turn.ruleset.skills)
    for name, value in newcomer.skills.items():
        attach_skill(turn, _entry(shape, name, {"skill": name, "value": value}, turn))
    marked = (spelling(name, turn.character.skills) for name in newcomer.marked)
    turn.update_character(marked=tuple(dict.fromkeys(filter(None, marked))))


def _attach_counters(turn: AnyTurn, newcomer: Newcomer) -> None:
    for name, numbers in newcomer.counters.items():
        if not isinstance(numbers, list | tuple) or len(numbers) != 2:
            raise Refused("A counter is its value and its maximum, such as [9, 12] or [80, null].")
        given = {"counter": name, "value": numbers[0], "maximum": numbers[1]}
        attach_counter(turn, _entry(NewCounter, name, given, turn))


def _entry(shape: type[R], name: str, given: Mapping[str, Any], view: AnyView) -> R:
    """One of many, so a refusal says which."""
    try:
        return parse(shape, given, view)
    except Refused as refusal:
        raise Refused(f"“{name[:NAME_LIMIT]}”: {refusal.reason}") from None


def _without_shared(turn: AnyTurn, given: Mapping[str, Any]) -> dict[str, Any]:
    """Scenario files give the crew's numbers with the sheet. Those go to the table."""
    shared = {key: given[key] for key in fields_of(turn.ruleset.shared) if key in given}
    if shared and not turn.actor.gm:
        raise Forbidden("Only the GM can set what the party shares.")
    if shared:
        turn.update_table(shared=parse(turn.ruleset.shared, shared, turn, dict(turn.shared)))
    return {key: value for key, value in given.items() if key not in shared}


def rehearse_arrival(newcomer: Newcomer, view: AnyView) -> AnyView:
    """The character as they would arrive, on scratch state. Raises what `create` would."""
    log = scratch_log(view.state, view.actor, TypedDice())
    id = create(log, newcomer)
    return View(log.state, id, view.actor)
