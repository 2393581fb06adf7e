"""What should have happened while a mistake stood, and happens as soon as it is put right."""

from collections.abc import Sequence
from secrets import SystemRandom

from campaign.models import Event
from campaign.play import actions
from campaign.play.ledger import Ledger
from mechanics.actions import Command
from mechanics.common import clock, facts
from mechanics.engine.dice import RolledDice
from mechanics.engine.performing import drop_stale_prompts
from mechanics.state import Audience, Phase


def fire_timers(ledger: Ledger) -> None:
    """Those that were restored to a time already past."""
    with ledger.playing(RolledDice(SystemRandom())) as log:
        clock.fire_timers(log, log.state.table.clock)
        if log.entries:
            drop_stale_prompts(log)


def grant_missed_activities(ledger: Ledger, undone: Sequence[Event]) -> None:
    """Give activities to whoever this downtime passed over, and who was there after all."""
    state = ledger.state
    if state.table.phase is not Phase.DOWNTIME:
        return
    endings = ledger.campaign.events.filter(action="end_session", undone=False)
    ending = endings.order_by("-seq").first()
    if ending is None or not (count := _activities_given(ending)):
        return
    # Had the ending given them any, it would have been undone along with their earlier events.
    passed_over = {
        str(event.character_id): Audience(event.audience)
        for event in undone
        if event.seq < ending.seq or _was_such_a_grant(event)
    }
    for id, audience in passed_over.items():
        character = state.characters.get(id)
        if character and not character.left and not character.away:
            grant = Command("grant_activities", id, {"count": count}, audience=audience)
            actions.run(ledger, [grant])


def follows_an_undo(event: Event) -> bool:
    reversals = Event.objects.filter(submission=event.submission_id, kind=Event.Kind.UNDO)
    return event.kind != Event.Kind.UNDO and reversals.exists()


def _was_such_a_grant(event: Event) -> bool:
    return event.action == "grant_activities" and follows_an_undo(event)


def _activities_given(ending: Event) -> int:
    """The number is stored only in words, as "2 activities"."""
    told = (fact["data"] for fact in ending.facts if fact["key"] == facts.DOWNTIME_OPENED.key)
    count = next((str(data["activities"]).partition(" ")[0] for data in told), "")
    return int(count) if count.isdecimal() else 0
