"""Keeping bonds by hand. They have a strength only where the game's rules use one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from mechanics.actions import Action, Kind
from mechanics.common import facts
from mechanics.common.edits import tell_differences
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT, Choice, Flag, Item, Number, Text
from mechanics.inputs import Record
from mechanics.state import Bond
from mechanics.turn import AnyTurn
from mechanics.view import AnyView

MOST_BONDS = 50

_NAME = Text("Bond", NAME_LIMIT, needed=True, help="A person, group, object or place.")
Name = Annotated[str, _NAME]
Note = Annotated[str, Text("What it means to them", keeps_its_readers=True)]
Strength = Annotated[
    int | None,
    Number(
        "Strength",
        0,
        99,
        locked=True,
        blank="The usual",
        when=lambda view: view.ruleset.bonds is not None,
    ),
]


class NewBond(Record):
    name: Annotated[str, replace(_NAME, makes_a_bond=True)]
    strength: Strength = None
    note: Note = ""


def attach_bond(turn: AnyTurn, new: NewBond) -> None:
    if len(turn.bonds) >= MOST_BONDS:
        raise Refused(f"A character can have {MOST_BONDS} bonds at most.")
    _check_name(turn, new.name)
    rules, strength = turn.ruleset.bonds, new.strength
    if rules and strength is None:
        strength = rules.default(turn.sheet)
    elif rules and strength and not turn.actor.gm and strength > rules.maximum(turn.sheet):
        most = rules.maximum(turn.sheet)
        raise Refused(
            f"The bond with {new.name} can have a strength of {most} at most.", "strength"
        )
    turn.add_bond(new.name, strength, new.note)
    if rules and strength is not None:
        turn.tell(facts.BOND_ADDED_AT, bond=new.name, strength=strength)
    else:
        turn.tell(facts.BOND_ADDED, bond=new.name)


@Action("Add a bond", "Records a new bond.", kind=Kind.EDIT, alone=True, section="edits")
def add_bond(turn: AnyTurn, new: NewBond) -> None:
    attach_bond(turn, new)


def _editable(view: AnyView) -> list[Item]:
    return [Item(bond.id, bond.name) for bond in view.bonds if not bond.role]


class BondEdit(Record):
    bond: Annotated[str, Choice("Which bond", _editable)]
    name: Name = ""
    strength: Strength = None
    note: Note = ""
    retire: Annotated[
        bool, Flag("Set this bond aside", help="It stays in the history.", gm_only=True)
    ] = False


def _present(view: AnyView, given: Mapping[str, Any]) -> dict[str, Any]:
    bond = next((bond for bond in view.bonds if bond.id == given.get("bond")), None)
    return bond.model_dump(include={"name", "strength", "note"}) if bond else {}


@Action(
    "Edit a bond",
    "Changes a bond by hand. Only the GM changes its strength.",
    kind=Kind.EDIT,
    alone=True,
    section="edits",
    present=_present,
)
def edit_bond(turn: AnyTurn, edit: BondEdit) -> None:
    bond = next(bond for bond in turn.bonds if bond.id == edit.bond)
    if edit.retire:
        turn.update_bond(bond, active=False)
        turn.tell(facts.BOND_RETIRED, bond=bond.name)
        return
    _check_name(turn, edit.name, bond)
    if turn.ruleset.bonds and edit.strength is None:
        raise Refused("The bond needs a strength.", "strength")
    owner = f"{turn.character.name}'s bond with {bond.name}"
    tell_differences(turn, owner, edit.but(**_present(turn, {"bond": bond.id})), edit)
    turn.update_bond(bond, name=edit.name, strength=edit.strength, note=edit.note)


def _check_name(view: AnyView, name: str, renamed: Bond | None = None) -> None:
    if not name:
        raise Refused("A bond needs a name.", "name")
    if renamed and renamed.name == name:
        return
    others = (bond for bond in view.bonds if not bond.role and bond != renamed)
    if any(bond.name.casefold() == name.casefold() for bond in others):
        raise Refused(f"{view.character.name} already has a bond with {name}.")
