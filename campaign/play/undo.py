"""Undo appends reversals, which put back the values that events saved. No rule runs again.

The state is always the sum of the standing actions, in order. So an action can go only together
with every later one that depended on it. What an undo leaves overdue follows its reversals, in the
same submission.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaign import games
from campaign.games.sentences import sentences
from campaign.models import Campaign, Event
from campaign.play import overdue, staging, strikes
from campaign.play.ledger import Ledger, once
from campaign.store import indexes, periods
from campaign.visible.viewer import Viewer
from mechanics.actions import Kind
from mechanics.common import facts
from mechanics.engine import flat_state
from mechanics.engine.flat_state import Change
from mechanics.errors import Refused
from mechanics.facts import Fact, Telling

MOST_REVERSED = 1000
FURTHEST_BACK = 10_000

EVERYTHING = "everything"
"""The scope of the clock, the phase and the options, on which every later action depends."""
SHARED = "shared"
_UNTOLD = {Event.SET_SCENE: "The GM sets the scene.", Event.LEARN_CLUE: "A clue is found."}
"""For what is all words. An undo does not quote them, since they can still be withdrawn."""


class Reach(StrEnum):
    ACTION = "action"
    """The event's whole submission."""
    CHARACTER = "character"
    """Only its character's share of a party-wide action."""
    SINCE = "since"
    """Everything after its submission."""


def standing_actions(campaign: Campaign) -> QuerySet[Event]:
    return campaign.events.filter(kind__in=list(Kind), undone=False)


def latest(campaign: Campaign, character_id: UUID | None = None) -> Event | None:
    """The newest action still standing. Making a character is undone only from its own event."""
    actions = standing_actions(campaign).exclude(action="create")
    actions = actions.exclude(_submitted_with(kind=Event.Kind.UNDO))
    if character_id:
        actions = actions.filter(character=character_id)
    return actions.order_by("-seq").first()


def has_actions_after(event: Event) -> bool:
    later = standing_actions(event.campaign).filter(seq__gt=event.seq)
    return later.exclude(submission=event.submission_id).exists()


def plan(campaign: Campaign, event: Event, reach: Reach) -> list[Event]:
    """All that has to be reversed, newest first."""
    if reach is not Reach.SINCE and overdue.follows_an_undo(event):
        raise Refused("That followed from an undo. Take the undo back, or strike this instead.")
    first = min(each.seq for each in event.submission.events.only("seq", "submission"))
    if campaign.last_seq - first > FURTHEST_BACK:
        raise Refused(f"Undo reaches back {FURTHEST_BACK:,} events. Strike this one instead.")
    if campaign.events.filter(action="change_game", seq__gt=first).exists():
        raise Refused("The campaign has changed its game since then.")
    actions = standing_actions(campaign).filter(seq__gte=first).order_by("seq")
    chosen: list[Event] = []
    tainted: set[str] = set()
    for submission_id, group in groupby(actions, key=lambda each: each.submission_id):
        events = list(group)
        inseparable = any(
            EVERYTHING in _scopes(each) or each.action == Event.STRIKE for each in events
        )
        if submission_id == event.submission_id:
            whole = reach is Reach.ACTION or inseparable
            wanted = [e for e in events if whole or e.character_id == event.character_id]
            if reach is Reach.SINCE:
                tainted.add(EVERYTHING)
                continue
        else:
            # A move of game time stands without its ticks, which are then overdue and come again.
            binding = (each for each in events if not _is_of_table_parts(each))
            wanted = events if inseparable and any(_depends(e, tainted) for e in binding) else []
        wanted_ids = {each.id for each in wanted}
        for each in events:
            if each.id in wanted_ids or _depends(each, tainted):
                chosen.append(each)
                tainted |= _scopes(each)
    if not chosen:
        raise Refused("There is nothing to undo there.")
    if len(chosen) > MOST_REVERSED:
        raise Refused(f"That would undo over {MOST_REVERSED:,} events. Strike this one instead.")
    return chosen[::-1]


def undo(
    gm: Viewer, event: Event | None, reach: Reach = Reach.ACTION, *, key: str = "", seen: str = ""
) -> list[Event]:
    """Undo from `event`, or the latest action. `seen` is `fingerprint` of the previewed plan."""

    def write(ledger: Ledger) -> None:
        target = event or latest(ledger.campaign)
        if target is None:
            raise Refused("There is nothing to undo.")
        doomed = plan(ledger.campaign, target, reach)
        if seen and seen != fingerprint(doomed):
            raise Refused("More has happened since this preview. Check the list again.")
        _replay(ledger, doomed, undone=True)
        overdue.fire_timers(ledger)
        overdue.grant_missed_activities(ledger, doomed)

    gm.require_gm()
    return once(gm, key, ("undo", event and event.id, reach), write)


def fingerprint(events: Sequence[Event]) -> str:
    return f"{len(events)}-{events[0].id}"


def may_take_back(event: Event) -> bool:
    """Taking an undo back reverses what followed from it, and that is no undo of the GM's."""
    stands = event.action == "undo" and not event.undone
    return (
        stands and not Event.objects.filter(submission=event.submission_id, action="redo").exists()
    )


def reinstatable(campaign: Campaign, reversal: Event) -> list[Event]:
    """What taking this undo back would restore, oldest first."""
    if not may_take_back(reversal):
        raise Refused("That is not an undo that still stands.")
    reversals = list(reversal.submission.events.select_related("about").order_by("-seq"))
    scopes = set().union(*map(_scopes, reversals))
    later = campaign.events.filter(seq__gt=reversals[0].seq).exclude(changes=[])
    # An undo and its taking back cancel out. Anything else has built on the undone state.
    cancelled = _submitted_with(action="redo") | _submitted_with(action="undo", undone=True)
    for each in later.exclude(cancelled).iterator():
        if _depends(each, scopes) or EVERYTHING in _scopes(each):
            raise Refused("Play has moved on since that undo, so it can no longer be taken back.")
    return [each.about for each in reversals if each.about]


def take_back(gm: Viewer, reversal: Event, *, key: str = "") -> list[Event]:
    def write(ledger: Ledger) -> None:
        reversal.refresh_from_db()
        restored, together = reinstatable(ledger.campaign, reversal), reversal.submission.events
        followed = together.filter(kind__in=list(Kind), undone=False).order_by("-seq")
        _replay(ledger, list(followed), undone=True)
        _replay(ledger, restored, undone=False)
        together.update(undone=True)
        periods.resume(reversal, ledger.campaign.last_seq)
        for each in ledger.events:
            each.session, each.in_downtime = reversal.session, reversal.in_downtime

    gm.require_gm()
    return once(gm, key, ("redo", reversal.id), write)


def _submitted_with(**lookups: object) -> Exists:
    return Exists(Event.objects.filter(submission=OuterRef("submission"), **lookups))


def _replay(ledger: Ledger, events: Sequence[Event], *, undone: bool) -> None:
    values = flat_state.flatten(ledger.state)
    for event in events:
        changes = flat_state.reversed_changes(event.changes) if undone else event.changes
        flat_state.apply(values, changes)
        _echo(ledger, event, facts.UNDONE if undone else facts.REINSTATED, changes)
        event.undone = undone
    rules = games.rules_at(ledger.campaign, values[flat_state.CAMPAIGN]["rules_version"])
    ledger.state = flat_state.restore(
        rules, values, ledger.state.ruled_out, ledger.state.start_date, ledger.state.calendar
    )
    Event.objects.filter(id__in=[event.id for event in events]).update(undone=undone, flagged=False)
    indexes.refresh_points(events)
    strikes.follow_undo(ledger.campaign, events)
    staging.follow_undo(events)


def _echo(ledger: Ledger, event: Event, telling: Telling, changes: list[Change]) -> None:
    """One event for each that is reversed, for the same readers, so that none learns of more."""

    rules = games.rules_telling(ledger.campaign, event)
    pronouns = ledger.loaded.pronouns.get(str(event.character_id), "")

    def opening(veiled: bool) -> str:
        told = sentences(rules, event.facts, event.character_name, veiled=veiled, pronouns=pronouns)
        return told[0] if told else _UNTOLD.get(event.action, "")

    ledger.add(
        facts=[Fact(telling, {"what": opening(veiled=False), "veiled": opening(veiled=True)})],
        kind=Event.Kind.UNDO,
        action="undo" if telling is facts.UNDONE else "redo",
        about=event,
        changes=changes,
    )


def _scopes(event: Event) -> set[str]:
    scopes = {str(event.character_id)} if event.character_id else set()
    for change in event.changes:
        if change["kind"] == "table":
            scopes |= _table_scopes(change["after"])
        else:
            scopes.add(change["character"] or change["id"])
    return scopes


def _is_of_table_parts(event: Event) -> bool:
    kinds = {change["kind"] for change in event.changes}
    return bool(kinds) and kinds <= flat_state.TABLE_PARTS.keys()


def _table_scopes(names: Iterable[str]) -> set[str]:
    return {SHARED if name.startswith("shared") else EVERYTHING for name in names}


def _depends(event: Event, tainted: set[str]) -> bool:
    read = {SHARED} if event.read_shared else set()
    return EVERYTHING in tainted or bool(tainted & (_scopes(event) | read))
