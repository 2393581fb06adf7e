"""Counters: hit points, ammunition, cash. They go up and down, and trigger nothing."""

from typing import Annotated

from mechanics.actions import Action, Kind
from mechanics.common import facts
from mechanics.common.percentile import AmountText, read_amount
from mechanics.common.skills import REMOVED, Named
from mechanics.errors import Refused, Unchanged
from mechanics.facts import Telling
from mechanics.fields import NAME_LIMIT, Choice, Item, Number, Text, items
from mechanics.inputs import Record
from mechanics.skills import (
    HIGHEST_COUNT,
    MOST_COUNTERS,
    Counter,
    counters_of,
    find_counter,
    spelling,
)
from mechanics.turn import AnyTurn
from mechanics.view import AnyView

ADDED = Telling("counter_added", "{They:have} {counter} at {now}.", open=True)
GAINED = Telling("counter_gained", "{They:gain} {points} {counter} (now {now}).", open=True)
LOST = Telling("counter_lost", "{They:lose} {points} {counter} (now {now}).", open=True)


def _has_counters(view: AnyView) -> bool:
    return bool(view.character.counters)


def _held(view: AnyView) -> list[Item]:
    return [Item(counter.name, counter.name) for counter in counters_of(view)]


def _counter(view: AnyView, name: str) -> Counter:
    counter = find_counter(view, name)
    assert counter
    return counter


def _put(turn: AnyTurn, name: str, value: int, maximum: int | None) -> Counter:
    turn.update_character(counters={**turn.character.counters, name: (value, maximum)})
    return _counter(turn, name)


class NewCounter(Record):
    counter: Annotated[str, Text("Counter", NAME_LIMIT, needed=True, help="Such as HP or Cash.")]
    value: Annotated[int, Number("Now", 0, HIGHEST_COUNT)]
    maximum: Annotated[int | None, Number("Maximum", 0, HIGHEST_COUNT, blank="None")] = None


def attach_counter(turn: AnyTurn, new: NewCounter) -> Counter:
    held = turn.character.counters
    if not new.counter:
        raise Refused("A counter needs a name.", "counter")
    name = spelling(new.counter, held) or new.counter
    if new.maximum is not None and new.value > new.maximum:
        raise Refused(f"{name} cannot be more than its maximum, {new.maximum:,}.", "value")
    if name not in held and len(held) >= MOST_COUNTERS:
        raise Refused(f"A character can have {MOST_COUNTERS} counters at most.")
    return _put(turn, name, new.value, new.maximum)


@Action(
    "Add or change a counter",
    "Puts a counter, such as hit points or ammunition, on the sheet, or replaces it.",
    kind=Kind.EDIT,
    alone=True,
    section="counters",
)
def set_counter(turn: AnyTurn, new: NewCounter) -> None:
    before, after = find_counter(turn, new.counter), attach_counter(turn, new)
    if before == after:
        raise Unchanged
    if before:
        owner, what = turn.character.name, after.name
        turn.tell(facts.CHANGED, owner=owner, what=what, before=str(before), after=str(after))
    else:
        turn.tell(ADDED, counter=after.name, now=str(after))


class HeldCounter(Record):
    counter: Annotated[str, Named("Counter", _held)]


@Action(
    "Remove a counter",
    "Takes a counter off the sheet.",
    kind=Kind.EDIT,
    alone=True,
    section="counters",
    relevant=_has_counters,
)
def remove_counter(turn: AnyTurn, held: HeldCounter) -> None:
    counters = turn.character.counters.items()
    turn.update_character(counters={name: n for name, n in counters if name != held.counter})
    turn.tell(REMOVED, what=held.counter)


class Count(HeldCounter):
    way: Annotated[str, Choice("Which way", items({"lose": "Lose", "gain": "Gain"}))]
    amount: Annotated[
        str, AmountText("Amount", help="A number or dice, such as 1d6.", most=HIGHEST_COUNT)
    ]


@Action(
    "Gain or lose on a counter",
    "Moves a counter by a number or by dice. It stops at 0 and at its maximum.",
    rolls=True,
    may_not_roll=True,
    party=True,
    everyday=True,
    section="counters",
    relevant=_has_counters,
)
def count(turn: AnyTurn, move: Count) -> None:
    name, value, maximum = _counter(turn, move.counter)
    points = read_amount(move.amount, HIGHEST_COUNT).roll(turn, name, open=True)
    if move.way == "gain":
        telling, after = GAINED, min(value + points, HIGHEST_COUNT if maximum is None else maximum)
    else:
        telling, after = LOST, max(0, value - points)
    now = _put(turn, name, after, maximum)
    turn.tell(telling, counter=name, points=f"{abs(after - value):,}", now=str(now))
