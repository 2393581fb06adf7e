"""Striking an old scene: its events are marked and corrected, and everything since is kept."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import chain

from campaign.models import Campaign, Event
from campaign.play import overdue
from campaign.play.ledger import Ledger, once
from campaign.store import indexes, strike_marks
from campaign.visible.viewer import Viewer
from mechanics.actions import Kind
from mechanics.common import facts
from mechanics.engine import corrections
from mechanics.engine.adapting import still_fitting
from mechanics.engine.corrections import Correction, Edit
from mechanics.engine.dice import TypedDice
from mechanics.engine.flat_state import Change
from mechanics.errors import Refused
from mechanics.facts import Fact
from mechanics.state import Audience, State

OVERTAKEN = "Play has moved on since this was opened. Check the corrections again."
_ONLY_UNDONE = (Event.STRIKE, "create", "change_rules")

Doomed = dict[Event, list[Event]]
"""All that a strike would take: each event that it names, and the answers to that one."""


def may_strike(event: Event) -> bool:
    strikable = event.kind in (Kind.PLAY, Kind.EDIT) and event.action not in _ONLY_UNDONE
    return strikable and not event.undone and not event.struck


def plan(campaign: Campaign, event: Event, *, alone: bool = False) -> Doomed:
    """The event's scene from there on. `alone` keeps to its own character's share."""
    struck = set(campaign.events.filter(struck=True).values_list("id", flat=True))
    named = [e for e in _done_with(event) if not alone or e.character_id == event.character_id]
    doomed: Doomed = {}
    taken: set[Event] = set()
    for each in named:
        if may_strike(each) and each not in taken:
            found = strike_marks.with_answers(
                campaign, each, before=campaign.last_seq + 1, struck=struck
            )
            doomed[each] = [e for e in found[1:] if not e.struck and e not in taken]
            taken.update(found)
            named += Event.objects.filter(follows__in=found).order_by("seq")
    return doomed


def events_in(doomed: Doomed) -> list[Event]:
    return sorted(chain(doomed, *doomed.values()), key=lambda event: event.seq)


def on_offer(state: State, doomed: Doomed) -> dict[str, Correction]:
    """Each under a name that changes with what it would overwrite, so a stale choice shows."""
    changes = [
        change
        for event in events_in(doomed)
        for change in still_fitting(state.ruleset, event.changes)
        if not _is_own_timer(state, event, change)
    ]
    found = corrections.corrections(state, changes)
    return {f"fix-{sha256(repr(each).encode()).hexdigest()[:16]}": each for each in found}


def strike(
    gm: Viewer,
    event: Event,
    reason: str,
    chosen: Mapping[str, float],
    *,
    alone: bool = False,
    key: str = "",
) -> list[Event]:
    """`chosen` has names from `on_offer`, each with its number if it is adjustable."""

    def write(ledger: Ledger) -> None:
        event.refresh_from_db()
        if not may_strike(event):
            raise Refused("That event cannot be struck.")
        doomed = plan(ledger.campaign, event, alone=alone)
        offered = on_offer(ledger.state, doomed)
        if any(name not in offered for name in chosen):
            raise Refused(OVERTAKEN)
        indexes.mark_struck(events_in(doomed), struck=True)
        for named, text in _announcements(doomed, reason):
            ledger.add(
                facts=[Fact(facts.STRUCK, {})],
                kind=Event.Kind.EDIT,
                action=Event.STRIKE,
                about=named,
                text=text,
            )
        _correct(ledger, doomed, [_adjusted(offered[name], chosen[name]) for name in chosen])
        overdue.fire_timers(ledger)

    gm.require_gm()
    # Not the corrections: a second click finds them made, and so sends none.
    return once(gm, key, (event.id, reason), write)


def follow_undo(campaign: Campaign, events: Sequence[Event]) -> None:
    """Mark again what the strikes among these took, now that they are undone or reinstated."""
    if changed := [event for event in events if event.action == Event.STRIKE]:
        standing = set(strike_marks.standing(campaign).select_related("about"))
        taken = strike_marks.taken_by(campaign, standing)
        freed = strike_marks.taken_by(campaign, standing.union(changed)) - taken
        indexes.mark_struck(freed, struck=False)
        indexes.mark_struck([event for event in taken if not event.struck], struck=True)


def _done_with(event: Event) -> list[Event]:
    """One action's events. What a move of the clock or an undo sets off has no scene in common."""
    together = list(Event.objects.filter(submission=event.submission_id).order_by("seq"))
    one_action = all(each.kind in (Kind.PLAY, Kind.EDIT) and not each.about_id for each in together)
    return together if one_action else [event]


def _announcements(doomed: Doomed, reason: str) -> Iterator[tuple[Event, str]]:
    """Whoever read only the answer to a secret learns that it is struck, but not why."""
    for named, answers in doomed.items():
        yield named, reason
        if named.audience != Audience.EVERYONE or named.secret:
            firsts = {_readers(answer): answer for answer in reversed(answers)}
            yield from ((e, "") for readers, e in firsts.items() if readers != _readers(named))


def _readers(event: Event) -> tuple[int, bool]:
    """It sorts from the most readers to the fewest."""
    return Audience(event.audience).privacy, event.secret


def _correct(ledger: Ledger, doomed: Doomed, wanted: Sequence[Correction]) -> None:
    """Each character's corrections go with the most private of their struck events."""
    for owner in dict.fromkeys(map(_owner, wanted)):
        own = [each for each in doomed if str(each.character_id) == owner]
        named, first = max(own or doomed, key=_readers), len(ledger.events)
        with ledger.playing(TypedDice()) as log:
            theirs = [each for each in wanted if _owner(each) == owner]
            corrections.correct(log, theirs, Audience(named.audience))
        for correction in ledger.events[first:]:
            # Taking away what never happened is no cure, and no moment in the story.
            correction.about, correction.mark = named, ""
            # Which edits were needed would tell what a secret event had done.
            correction.secret |= named.secret


def _owner(correction: Correction) -> str:
    if isinstance(correction, Edit):
        return correction.command.character or ""
    return correction.changes[0]["character"]


def _adjusted(correction: Correction, value: float) -> Correction:
    if not (isinstance(correction, Edit) and correction.adjustable):
        return correction
    inputs = {**correction.command.inputs, correction.adjustable: value}
    return replace(correction, command=replace(correction.command, inputs=inputs))


def _is_own_timer(state: State, event: Event, change: Change) -> bool:
    """Put back, the timer that made this event would only make it again."""
    action = (change["before"] or {}).get("action")
    return action == event.action and state.ruleset.actions[event.action].is_timer
