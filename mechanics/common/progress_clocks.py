"""Progress clocks: circles of segments that the GM fills, or that fill as game time passes."""

from collections.abc import Mapping
from typing import Annotated, Any

from mechanics.actions import Action, Kind, Who
from mechanics.common.edits import tell_differences
from mechanics.errors import Refused
from mechanics.facts import Mark, Telling
from mechanics.fields import NAME_LIMIT, Choice, Flag, Item, Number, Text, items
from mechanics.inputs import Record, fields_of
from mechanics.log import Log
from mechanics.state import MOST_SEGMENTS, ProgressClock, Unit
from mechanics.turn import AnyTurn, Turn
from mechanics.view import AnyView

MOST_CLOCKS = 30

_STANDING = "{filled} of {segments}"
BEGUN = Telling("clock_begun", f"A {{kind}} begins: “{{clock}}”, at {_STANDING}.", open=True)
TICKED = Telling("clock_ticked", f"The {{kind}} “{{clock}}” ticks to {_STANDING}.", open=True)
WENT_BACK = Telling("clock_back", f"The {{kind}} “{{clock}}” goes back to {_STANDING}.", open=True)
FILLED = Telling("clock_filled", "The {kind} “{clock}” is full.", open=True, mark=Mark.MOMENT)
REVEALED = Telling(
    "clock_revealed", f"The GM reveals a clock: “{{clock}}”, at {_STANDING}.", open=True
)
REMOVED = Telling("clock_removed", "The {kind} “{clock}” is put away.", open=True)

_PACES = {
    "never": "Only when I tick it",
    "hours": "As hours pass",
    "days": "As days pass",
    "weeks": "As weeks pass",
}


class NewClock(Record):
    name: Annotated[str, Text("Name", NAME_LIMIT, needed=True, help="What happens when it fills.")]
    segments: Annotated[int, Number("Segments", 2, MOST_SEGMENTS, group="Its face")] = 4
    filled: Annotated[int, Number("Filled", 0, MOST_SEGMENTS, group="Its face")] = 0
    unit: Annotated[Unit, Choice("It ticks", items(_PACES))] = "never"
    every: Annotated[
        int,
        Number(
            "How many of those make a tick",
            1,
            999,
            help="Counted in game time, from now.",
            shown_with=("unit", ("hours", "days", "weeks")),
        ),
    ] = 1
    secret: Annotated[
        bool, Flag("Secret", help="Players see nothing of it while this is ticked.")
    ] = False


def _clocks(view: AnyView) -> list[Item]:
    return [Item(clock.id, clock.name) for clock in view.table.progress_clocks]


def _has_clocks(view: AnyView) -> bool:
    return bool(view.table.progress_clocks)


class WhichClock(Record):
    clock: Annotated[str, Choice("The clock", _clocks)]


class Tick(WhichClock):
    by: Annotated[
        int, Number("Segments", -MOST_SEGMENTS, MOST_SEGMENTS, help="Below 0, it goes back.")
    ] = 1


class ClockEdit(NewClock, WhichClock):
    remove: Annotated[bool, Flag("Remove this clock", help="It stays in the history.")] = False


@Action(
    "Add a clock",
    "Starts a progress clock, for something that is drawing near.",
    kind=Kind.TIME,
    who=Who.GM,
    for_table=True,
    section="progress-clocks",
    sets_readers=True,
)
def add_clock(turn: AnyTurn, new: NewClock) -> None:
    others = turn.table.progress_clocks
    if len(others) >= MOST_CLOCKS:
        raise Refused(f"A campaign can have {MOST_CLOCKS} clocks at most. Remove one first.")
    _check(new)
    clock = _wound(ProgressClock(**turn.identity(others), **dict(new)), turn.now)
    turn.update_table(progress_clocks=(*others, clock))
    _tell(turn, BEGUN, clock)


@Action(
    "Tick a clock",
    "Fills segments of a progress clock, or empties them.",
    kind=Kind.TIME,
    who=Who.GM,
    for_table=True,
    section="progress-clocks",
    relevant=_has_clocks,
    sets_readers=True,
)
def tick_clock(turn: AnyTurn, tick: Tick) -> None:
    was = _found(turn, tick.clock)
    if not tick.by:
        raise Refused("A clock ticks by at least one segment, forward or back.", "by")
    clock = was.but(filled=max(0, min(was.segments, was.filled + tick.by)))
    if clock == was:
        raise Refused(f"“{was.name}” is already {'full' if was.full else 'empty'}.")
    _replace(turn, _wound(clock, turn.now) if was.full else clock)
    _tell(turn, FILLED if clock.full else TICKED if tick.by > 0 else WENT_BACK, clock)


def _settings(clock: NewClock | ProgressClock) -> dict[str, Any]:
    return clock.model_dump(include=set(fields_of(NewClock)))


def _present(view: AnyView, given: Mapping[str, Any]) -> dict[str, Any]:
    chosen = (each for each in view.table.progress_clocks if each.id == given.get("clock"))
    return next(map(_settings, chosen), {})


@Action(
    "Change this clock",
    "Changes, reveals or removes a progress clock.",
    kind=Kind.TIME,
    who=Who.GM,
    for_table=True,
    section="progress-clocks",
    relevant=_has_clocks,
    present=_present,
    sets_readers=True,
)
def edit_clock(turn: AnyTurn, edit: ClockEdit) -> None:
    was = _found(turn, edit.clock)
    if edit.remove:
        kept = tuple(each for each in turn.table.progress_clocks if each is not was)
        turn.update_table(progress_clocks=kept)
        _tell(turn, REMOVED, was)
        return
    _check(edit)
    clock = was.but(**_settings(edit))
    _replace(turn, _wound(clock, turn.now) if was.full or was.pace != clock.pace else clock)
    if was.secret and not clock.secret:
        # What it was called, and how it stood, stay the GM's.
        _tell(turn, REVEALED, clock)
    else:
        before = edit.but(**_settings(was))
        tell_differences(turn, f"The {_kind(was)} “{was.name}”", before, edit)
        turn.keep_secret(clock.secret)
    if clock.full and not was.full:
        _tell(turn, FILLED, clock)


def ticked_until(clock: ProgressClock, minute: int) -> ProgressClock:
    """The clock as game time leaves it, in one step however long that is."""
    if not clock.running or minute < clock.next_tick:
        return clock
    ticks = min(clock.segments - clock.filled, (minute - clock.next_tick) // clock.pace + 1)
    return clock.but(filled=clock.filled + ticks, next_tick=clock.next_tick + ticks * clock.pace)


def tick_with_time(log: Log, clock: ProgressClock, minute: int) -> None:
    """`clock` is as it stands afterwards. Its own entry keeps it out of what others may read."""
    turn = Turn.begin(log, "clock_ticks", Kind.TIME, None, minute=minute)
    _replace(turn, clock)
    _tell(turn, FILLED if clock.full else TICKED, clock)


def in_words(clock: ProgressClock) -> str:
    """What becomes of it, for the agenda."""
    standing = "fills" if clock.full else f"ticks to {clock.filled} of {clock.segments}"
    return f"“{clock.name}” {standing}"


def _check(clock: NewClock) -> None:
    if not clock.name:
        raise Refused("A clock needs a name.", "name")
    if clock.filled > clock.segments:
        raise Refused(f"Only {clock.segments} segments are there to be filled.", "filled")


def _wound(clock: ProgressClock, now: int) -> ProgressClock:
    return clock.but(next_tick=now + clock.pace)


def _found(view: AnyView, id: str) -> ProgressClock:
    return next(clock for clock in view.table.progress_clocks if clock.id == id)


def _replace(turn: AnyTurn, clock: ProgressClock) -> None:
    clocks = (clock if each.id == clock.id else each for each in turn.table.progress_clocks)
    turn.update_table(progress_clocks=tuple(clocks))


def _kind(clock: ProgressClock) -> str:
    return "secret clock" if clock.secret else "clock"


def _tell(turn: AnyTurn, telling: Telling, clock: ProgressClock) -> None:
    turn.keep_secret(clock.secret)
    turn.tell(
        telling, kind=_kind(clock), clock=clock.name, filled=clock.filled, segments=clock.segments
    )
