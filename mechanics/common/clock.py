"""Moving the game clock. What falls due on the way happens in order, each at its own time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from sys import maxsize
from typing import Annotated, NamedTuple

from mechanics import gametime
from mechanics.actions import Action, Kind, Who
from mechanics.common import facts, progress_clocks, reminders
from mechanics.errors import Refused
from mechanics.fields import Minutes
from mechanics.game import Cycle
from mechanics.inputs import Record
from mechanics.log import LikeliestDice, Log
from mechanics.state import ProgressClock, Prompt, Reminder, State, Table
from mechanics.turn import AnyTurn, Turn
from mechanics.view import AnyView, View

MOST_DUE = 900
"""The most that can fall due in one move, so that one undo can reverse it."""


class Coming(NamedTuple):
    minute: int
    character_id: str
    """Empty for a progress clock or a reminder."""
    label: str
    prompt: Prompt | None = None
    times: int = 1
    every: int = 0
    """Minutes between those times."""
    part: ProgressClock | Reminder | None = None
    """A progress clock is as it will stand by then."""


class Span(Record):
    minutes: Annotated[int, Minutes("Time that passes")]


def _what_falls_due(view: AnyView, span: Span) -> str:
    state, end = view.state, view.now + span.minutes
    runs: dict[tuple[str, str], list[Coming]] = defaultdict(list)
    for due in falling_due(view, end):
        cause = due.prompt or due.part
        runs[due.character_id, cause.id if cause else due.label].append(due)
    lines = [_in_words(run, state) for run in runs.values()]
    heading = "This falls due on the way:" if lines else "Nothing falls due on the way."
    return "\n".join([f"It will be {state.moment(end)}. {heading}", *lines])


def _in_words(run: list[Coming], state: State) -> str:
    first, last = run[0], run[-1]
    character = state.characters.get(first.character_id)
    what = f"{character.name}: {first.label}" if character else first.label
    since = state.moment(first.minute)
    if (times := sum(each.times for each in run)) == 1:
        return f"{what} ({since})"
    until = state.moment(last.minute + (last.times - 1) * last.every)
    return f"{what}, {times:,} times (from {since} to {until})"


@Action(
    "Move the clock",
    "Lets game time pass. Whatever falls due on the way happens in order.",
    kind=Kind.TIME,
    who=Who.GM,
    for_table=True,
    section="time",
    outlook=_what_falls_due,
)
def wait(turn: AnyTurn, span: Span) -> None:
    start, end = turn.now, turn.now + span.minutes
    _rehearse(turn, end)
    turn.update_table(clock=end)
    turn.entry.minute = end
    turn.tell(facts.TIME_PASSED, span=gametime.duration(span.minutes))
    _pass_time(turn.log, start, end)
    _catch_up(turn.log, end)


def agenda(state: State) -> list[Coming]:
    """What will fall due, soonest first.

    A cycle is listed for its next tick only, and a progress clock for its last.
    """
    now = state.table.clock
    prompts = [
        Coming(prompt.due, character.id, action.label, prompt)
        for character in state.characters.values()
        for prompt in character.prompts
        if (action := state.ruleset.actions[prompt.action]).is_timer or prompt.due > now
    ]
    ticks = [
        Coming(_next_tick(cycle, now), id, cycle.label)
        for cycle in state.ruleset.cycles
        for id in _subjects(state, cycle)
    ]
    return sorted(
        prompts + ticks + _of_the_table(state.table, maxsize), key=lambda coming: coming.minute
    )


def falling_due(view: AnyView, end: int) -> list[Coming]:
    """All that a move to `end` would bring, soonest first. Raises what the move would."""
    for_people = [
        due
        for due in agenda(view.state)
        if due.prompt and due.minute <= end and not _is_timer(view.state, due.prompt)
    ]
    found = _rehearse(view, end) + for_people + _of_the_table(view.table, end)
    return sorted(found, key=lambda coming: coming.minute)


def fire_timers(log: Log, until: int) -> None:
    """Each timer, progress clock and reminder that is due by then gets an entry."""
    while timer := _next_timer(log.state, until):
        _fire(log, timer)
    _catch_up(log, until)


def _of_the_table(table: Table, until: int) -> list[Coming]:
    """What the progress clocks and the reminders bring by then, soonest first."""
    ticks = [
        Coming(after.next_tick - after.pace, "", progress_clocks.in_words(after), part=after)
        for clock in table.progress_clocks
        if (after := progress_clocks.ticked_until(clock, until)) is not clock
    ]
    told = [Coming(r.due, "", r.text, part=r) for r in table.reminders if r.due <= until]
    return sorted(ticks + told, key=lambda coming: coming.minute)


def _catch_up(log: Log, until: int) -> None:
    """No rule reads these. They come last, so that a secret one alters no entry of anyone else."""
    for due in _of_the_table(log.state.table, until):
        if isinstance(due.part, ProgressClock):
            progress_clocks.tick_with_time(log, due.part, due.minute)
        elif due.part:
            reminders.remind(log, due.part)


def _rehearse(view: AnyView, end: int) -> list[Coming]:
    """The move on scratch state, so that it is refused before any die is thrown."""
    first_day = view.state.start_date
    if first_day and not (view.state.calendar or gametime.has_a_date(end, first_day)):
        raise Refused(
            "That would pass the year 9999, where game dates end. To go further, make the story's "
            "first day earlier in Settings, or set up a calendar there.",
            "minutes",
        )
    state = view.state.with_table(view.table.but(clock=end))
    ids = (f"rehearsed-{number}" for number in count())
    return _pass_time(Log(state, view.actor, LikeliestDice(), ids.__next__), view.now, end)


def _pass_time(log: Log, start: int, end: int) -> list[Coming]:
    happened: list[Coming] = []
    for due in _happenings(log, start, end):
        # However much shares the first minute goes through, since no shorter move could part it.
        if len(happened) >= MOST_DUE and due.minute > max(happened[0].minute, start + 1):
            raise Refused(
                f"More than {MOST_DUE} things would fall due on the way. Move the clock by "
                f"{gametime.duration(due.minute - 1 - start)} at most, and then again.",
                "minutes",
            )
        happened.append(due)
    return happened


def _happenings(log: Log, now: int, end: int) -> Iterator[Coming]:
    """Makes each thing happen, leaping over the time in which prompts only pile up."""
    while now < end:
        stop = max(now + 1, min(_stops(log.state, now, end)))
        yield from _run_cycles(log, now, stop - 1)
        while timer := _next_timer(log.state, stop):
            _fire(log, timer)
            yield timer
        yield from _run_cycles(log, stop - 1, stop)
        now = stop


def _stops(state: State, now: int, end: int) -> Iterator[int]:
    """The next minutes at which a rule runs."""
    yield end
    if timer := _next_timer(state, end):
        yield timer.minute
    for cycle in state.ruleset.cycles:
        if not cycle.owes and any(_subjects(state, cycle)):
            yield _next_tick(cycle, now)


def _run_cycles(log: Log, after: int, until: int) -> Iterator[Coming]:
    for cycle in log.state.ruleset.cycles:
        ticks = range(_next_tick(cycle, after), until + 1, cycle.minutes)
        for id in log.state.characters if ticks else ():
            if _applies(log.state, cycle, id):
                turn = Turn.begin(log, "cycle", Kind.PLAY, id, minute=ticks[0])
                if cycle.owes:
                    turn.owe_again(cycle.owes, every=cycle.minutes, times=len(ticks))
                else:
                    cycle.rule(turn)
                yield Coming(ticks[0], id, cycle.label, times=len(ticks), every=cycle.minutes)


def _subjects(state: State, cycle: Cycle) -> Iterator[str]:
    return (id for id in state.characters if _applies(state, cycle, id))


def _applies(state: State, cycle: Cycle, character_id: str) -> bool:
    return not state.characters[character_id].left and cycle.applies(View(state, character_id))


def _next_tick(cycle: Cycle, now: int) -> int:
    return (now // cycle.minutes + 1) * cycle.minutes


def _is_timer(state: State, prompt: Prompt) -> bool:
    return state.ruleset.actions[prompt.action].is_timer


def _next_timer(state: State, until: int) -> Coming | None:
    soonest = None
    for character in state.characters.values():
        for prompt in character.prompts:
            if prompt.due <= until and _is_timer(state, prompt):
                label = state.ruleset.actions[prompt.action].label
                soonest, until = Coming(prompt.due, character.id, label, prompt), prompt.due - 1
    return soonest


def _fire(log: Log, due: Coming) -> None:
    timer = due.prompt
    assert timer
    action = log.state.ruleset.actions[timer.action]
    turn = Turn.begin(
        log,
        action.key,
        action.kind,
        due.character_id,
        audience=timer.audience,
        minute=timer.due,
        prompt=timer,
    )
    turn.drop([timer])
    action.run(turn, action.inputs.model_validate(timer.fixed))
