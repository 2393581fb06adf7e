"""Which scene an answer belongs to: that of the event which left its prompt.

Writing about an event joins that event's scene in the same way, as does whatever `follows` it.
It follows from the events' changes alone, so old campaigns gain it when they are indexed again.
"""

from collections.abc import Iterator, Sequence

from campaign.models import Campaign, Event

FURTHEST_BACK = 1000
"""How many events back an answer's scene can be. A later answer stands alone."""


def link(campaign: Campaign, events: Sequence[Event]) -> None:
    """Set `led_from` on these, which are in order. Those before them are stored."""
    origins = _stored_origins(campaign, events)
    given = {str(event.id): event for event in events}
    for event in events:
        written_about = event.about_id if event.kind == Event.Kind.WRITING else None
        if event.action == Event.LEARN_CLUE:
            continue  # It has a title and readers of its own.
        if subject_id := event.follows_id or written_about:
            subject = given.get(str(subject_id)) or Event.objects.get(id=subject_id)
            event.led_from_id = subject.led_from_id or subject.submission_id
        elif prompt_id := _answered(event):
            origin = origins.get(prompt_id)
            if origin and _leads_on(origin, event):
                event.led_from_id = origin.led_from_id or origin.submission_id
        if event.kind != Event.Kind.UNDO:
            origins |= dict.fromkeys(_left(event), event)


def _answered(event: Event) -> str | None:
    for change in event.changes:
        gone = change["kind"] == "prompt" and change["after"] is None
        if gone and change["before"]["action"] == event.action:
            return str(change["id"])
    return None


def _left(event: Event) -> Iterator[str]:
    return (c["id"] for c in event.changes if c["kind"] == "prompt" and c["before"] is None)


def _stored_origins(campaign: Campaign, events: Sequence[Event]) -> dict[str, Event]:
    """Each prompt's event, in one query, since a move of the clock can answer hundreds."""
    wanted = set(filter(None, map(_answered, events)))
    wanted = wanted.difference(*(_left(each) for each in events if each.kind != Event.Kind.UNDO))
    if not wanted:
        return {}
    first = events[0].seq
    earlier = campaign.events.filter(seq__range=(first - FURTHEST_BACK, first - 1))
    clue = wanted.pop() if len(wanted) == 1 else '"prompt"'
    found = earlier.filter(kind=Event.Kind.PLAY, changes__icontains=clue)
    return {id: event for event in found for id in _left(event)}


def _leads_on(origin: Event, answer: Event) -> bool:
    """What the clock or the end of a game session asks of everyone is no scene."""
    routine = origin.action == "cycle" or origin.action.startswith("after_")
    # A roll that was asked for repeats its request's words, which are to be told once.
    in_time = origin.session == answer.session or origin.action == Event.REQUEST
    near = in_time and answer.seq - origin.seq <= FURTHEST_BACK
    return origin.kind == Event.Kind.PLAY and near and not routine
