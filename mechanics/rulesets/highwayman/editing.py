"""The GM's changes to the four disorder tables."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from mechanics import turn as turns
from mechanics.actions import Action, Kind, Who
from mechanics.common.edits import tell_differences
from mechanics.errors import Refused
from mechanics.fields import Choice, Item, Lines
from mechanics.inputs import Record, differences, parse
from mechanics.pasted import entries_in, name_and_effect
from mechanics.rulesets.highwayman import facts, tables
from mechanics.rulesets.highwayman.disorders import Wording, allowed_entries
from mechanics.rulesets.highwayman.entries import Entry
from mechanics.rulesets.highwayman.sheet import Turn, View
from mechanics.state import Disorder

MOST_ENTRIES = 100


def _check_wording(view: View, wording: Wording, renamed: Entry | None = None) -> None:
    """Names differ, so that a GM who chooses an outcome can tell the entries apart."""
    wording.check()
    taken = (each.name.casefold() for each in view.shared.entries if each != renamed)
    if wording.name.casefold() in taken:
        raise Refused(f"The tables already have “{wording.name}”.", "name")


class _InTier(Record):
    tier: Annotated[str, Choice("Table", tables.TIER_ITEMS)]


class NewEntry(Wording, _InTier):
    pass


@Action(
    "Add to a disorder table",
    "Adds an entry of your own, or one from the game's supplement.",
    kind=Kind.EDIT,
    who=Who.GM,
    for_table=True,
    section="disorders",
)
def add_entry(turn: Turn, new: NewEntry) -> None:
    _check_wording(turn, new)
    entries = turn.shared.entries
    if sum(each.tier == new.tier for each in entries) >= MOST_ENTRIES:
        raise Refused(f"A table can hold {MOST_ENTRIES} entries at most.", "tier")
    turn.update_shared(entries=(*entries, Entry(key=turn.log.new_id(), **dict(new))))
    turn.tell(facts.ENTRY_ADDED, entry=new.name, tier=tables.TIERS[new.tier].name)


class PastedEntries(_InTier):
    lines: Annotated[
        tuple[str, ...],
        Lines("Entries", MOST_ENTRIES, help="One to a line, as “Name: how it plays”."),
    ]


@Action(
    "Paste a disorder table",
    "Adds many entries at once, such as a table from the game's supplement.",
    kind=Kind.EDIT,
    who=Who.GM,
    for_table=True,
    section="disorders",
)
def add_entries(turn: Turn, pasted: PastedEntries) -> None:
    if not pasted.lines:
        raise Refused("Paste at least one entry.", "lines")
    for entry in entries_in(pasted.lines):
        name, effect = name_and_effect(entry.text)
        try:
            new = parse(NewEntry, {"tier": pasted.tier, "name": name, "effect": effect}, turn)
            add_entry.run(turn, new)
        except Refused as refusal:
            raise Refused(f"At “{entry.whole}”: {refusal.reason}", "lines") from None


def _entries(view: View) -> list[Item]:
    return [
        Item(entry.key, entry.name, group=tier.name)
        for tier in tables.TIERS.values()
        for entry in allowed_entries(view, tier.key)
    ]


class ChosenEntry(Record):
    entry: Annotated[str, Choice("Entry", _entries)]


class EntryEdit(Wording, ChosenEntry):
    pass


def _entry(view: View, chosen: ChosenEntry) -> Entry:
    return next(each for each in view.shared.entries if each.key == chosen.entry)


def _present(view: View, given: Mapping[str, Any]) -> dict[str, Any]:
    found = next((each for each in view.shared.entries if each.key == given.get("entry")), None)
    return found.model_dump(include=set(Wording.model_fields)) if found else {}


def _holders(turn: Turn, entry: Entry) -> Iterator[tuple[Turn, Disorder]]:
    """Each gets an event of their own, which keeps a hidden NPC out of the table's."""
    for character_id in turn.state.characters:
        for disorder in turn.of(character_id).disorders:
            if disorder.key == entry.key:
                yield turns.Turn.begin(turn.log, "edit_disorder", Kind.EDIT, character_id), disorder


@Action(
    "Edit a disorder table",
    "Rewrites an entry, also for whoever has that disorder now.",
    kind=Kind.EDIT,
    who=Who.GM,
    for_table=True,
    section="disorders",
    present=_present,
)
def edit_entry(turn: Turn, edit: EntryEdit) -> None:
    entry = _entry(turn, edit)
    _check_wording(turn, edit, entry)
    before = edit.but(**_present(turn, {"entry": entry.key}))
    tell_differences(turn, f"The entry “{entry.name}”", before, edit)
    changes = {key: getattr(edit, key) for key, _ in differences(before, edit)}
    entries = (each.but(**changes) if each is entry else each for each in turn.shared.entries)
    turn.update_shared(entries=tuple(entries))
    for holder, disorder in _holders(turn, entry):
        name = changes.get("name", disorder.name)
        details = {key: changes.get(key, value) for key, value in disorder.details.items()}
        holder.update_disorder(disorder, name=name, details=details)
        holder.tell(facts.FOLLOWS_ENTRY, disorder=name)


@Action(
    "Remove from a disorder table",
    "The entry is rolled no more. Whoever has that disorder keeps it.",
    kind=Kind.EDIT,
    who=Who.GM,
    for_table=True,
    section="disorders",
)
def remove_entry(turn: Turn, chosen: ChosenEntry) -> None:
    entry = _entry(turn, chosen)
    turn.update_shared(entries=tuple(each for each in turn.shared.entries if each is not entry))
    turn.tell(facts.ENTRY_REMOVED, entry=entry.name, tier=tables.TIERS[entry.tier].name)
    for holder, disorder in _holders(turn, entry):
        holder.update_disorder(disorder, note=disorder.note or entry.effect)
        holder.tell(facts.OUTLASTS_ENTRY, disorder=disorder.name)
