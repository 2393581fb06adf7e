"""Giving, changing and ending disorders by hand, including those of the table's own invention."""

from collections.abc import Mapping
from typing import Annotated, Any

from mechanics.actions import Action, Kind, Who
from mechanics.common import facts
from mechanics.common.edits import tell_differences
from mechanics.errors import Refused
from mechanics.fields import LINE_LIMIT, Choice, Flag, Item, Text
from mechanics.game import DisorderKind, Game
from mechanics.inputs import Record
from mechanics.keeping import Keeping
from mechanics.state import Disorder
from mechanics.turn import AnyTurn
from mechanics.view import AnyView

MOST_DISORDERS = 50

Note = Annotated[str, Text("How it shows", 500, keeps_its_readers=True)]


def disorder_items(view: AnyView) -> list[Item]:
    """Every kind that is neither ruled out nor hidden by a house rule."""
    barred = view.state.ruled_out | view.ruleset.hidden_disorders
    return [
        Item(kind.key, kind.name, kind.effect, kind.tag)
        for kind in view.ruleset.disorder_kinds(view)
        if kind.custom or kind.key not in barred
    ]


class NewDisorder(Record):
    kind: Annotated[str, Choice("Kind", disorder_items)]
    name: Annotated[str, Text("Name", LINE_LIMIT, help="Empty keeps the usual name.")] = ""
    note: Note = ""


def attach_disorder(turn: AnyTurn, new: NewDisorder) -> Disorder:
    kind = turn.disorder_kind(new.kind)
    assert kind
    if len(turn.disorders) >= MOST_DISORDERS:
        raise Refused(f"{MOST_DISORDERS} is the most that can be added by hand.")
    if not (kind.custom or kind.repeats) and turn.has(kind.key):
        raise Refused(f"{turn.character.name} already has {kind.name}.", "kind")
    if reason := turn.ruleset.disorder_refusal(turn, kind):
        raise Refused(reason, "kind")
    return turn.add_disorder(kind, new.name, new.note)


@Action(
    "Give a disorder",
    "Gives one from the game's list, or one of the table's own invention. It triggers nothing.",
    kind=Kind.EDIT,
    who=Who.GM,
    section="edits",
)
def add_disorder(turn: AnyTurn, new: NewDisorder) -> None:
    turn.tell(facts.DISORDER_GIVEN, disorder=attach_disorder(turn, new).name)
    turn.ruleset.on_edit(turn)


class DisorderEdit(Record):
    disorder: Annotated[
        str, Choice("Which one", lambda view: [Item(each.id, each.name) for each in view.disorders])
    ]
    name: Annotated[str, Text("Name", LINE_LIMIT, needed=True)] = ""
    note: Note = ""
    remove: Annotated[bool, Flag("End it", help="It stays in the history.")] = False


def _present(view: AnyView, given: Mapping[str, Any]) -> dict[str, Any]:
    found = next((each for each in view.disorders if each.id == given.get("disorder")), None)
    return {"name": found.name, "note": found.note, **found.details} if found else {}


@Action(
    "Edit a disorder",
    "Changes or ends it by hand.",
    kind=Kind.EDIT,
    who=Who.GM,
    section="edits",
    present=_present,
)
def edit_disorder(turn: AnyTurn, edit: DisorderEdit) -> None:
    disorder = next(each for each in turn.disorders if each.id == edit.disorder)
    if edit.remove:
        turn.end_disorder(disorder)
        turn.tell(facts.DISORDER_REMOVED, disorder=disorder.name)
    elif not edit.name:
        raise Refused("It needs a name.", "name")
    else:
        owner = f"{turn.character.name}'s {disorder.name}"
        tell_differences(turn, owner, edit.but(**_present(turn, {"disorder": disorder.id})), edit)
        details = {key: getattr(edit, key) for key in disorder.details}
        turn.update_disorder(disorder, name=edit.name, note=edit.note, details=details)
    turn.ruleset.on_edit(turn)


def ways_to_keep(game: Game) -> dict[str, Keeping]:
    """How each action keeps a new disorder, if the game lists them in a table that takes more."""
    table = next((each for each in game.tables if isinstance(each.new, DisorderKind)), None)
    if table is None:
        return {}
    own = tuple(key for key, kind in table.released.items() if kind.custom)

    def as_given(view: AnyView, new: NewDisorder) -> dict[str, str]:
        return {"name": new.name, "effect": new.note, "tag": view.row(table, new.kind).tag}

    def as_edited(view: AnyView, edit: DisorderEdit) -> dict[str, str]:
        key = next(each.key for each in view.disorders if each.id == edit.disorder)
        return as_given(view, NewDisorder(kind=key, name=edit.name, note=edit.note))

    def is_own(view: AnyView, settled: Mapping[str, Any]) -> bool:
        return any(each.id == settled["disorder"] and each.key in own for each in view.disorders)

    return {
        add_disorder.key: Keeping(table, as_given, shown_with=("kind", own)),
        edit_disorder.key: Keeping(table, as_edited, when=is_own),
    }
