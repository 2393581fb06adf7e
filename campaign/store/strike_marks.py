"""Which events a strike takes: the one that it names, and the answers that this one led to.

It follows from the events' changes, so a strike that marked only its own event is completed when
its campaign is indexed again or imported.
"""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby
from uuid import UUID

from django.db.models import QuerySet

from campaign import games
from campaign.models import Campaign, Event


def with_answers(
    campaign: Campaign, event: Event, *, before: int, struck: set[UUID]
) -> list[Event]:
    """This event and its answers, up to the seq `before`. `struck` is what was struck by then."""
    chain = [event]
    for cause in chain:
        actions = games.rules_telling(campaign, cause).actions
        for change in cause.changes:
            if change["kind"] == "prompt" and change["before"] is None:
                action = actions.get(change["after"]["action"])
                # What a timer does is the clock's doing.
                if action and not action.is_timer:
                    answers = Event.objects.filter(
                        character=UUID(change["character"]),
                        seq__range=(cause.seq + 1, before - 1),
                        action=action.key,
                        undone=False,
                        changes__icontains=change["id"],
                    )
                    chain += [e for e in _through_the_standing(answers, struck) if e not in chain]
    return chain


def _through_the_standing(answers: QuerySet[Event], struck: Container[UUID]) -> Iterator[Event]:
    """Striking an answer can put its prompt back, to be answered again."""
    for answer in answers.order_by("seq"):
        yield answer
        if answer.id not in struck:
            return


def standing(campaign: Campaign) -> QuerySet[Event]:
    return campaign.events.filter(action=Event.STRIKE, undone=False)


def taken_by(campaign: Campaign, strikes: Iterable[Event]) -> set[Event]:
    taken: set[Event] = set()
    in_order = sorted(strikes, key=lambda strike: strike.seq)
    for _, together in groupby(in_order, lambda strike: strike.submission_id):
        struck = {event.id for event in taken}
        for strike in together:
            if strike.about:
                taken.update(with_answers(campaign, strike.about, before=strike.seq, struck=struck))
    return taken


def corrections(campaign: Campaign) -> QuerySet[Event]:
    """The edits that came with standing strikes, without any timers that they let fall due."""
    return Event.objects.filter(
        submission__in=standing(campaign).values("submission"), about__isnull=False
    )


def set_aside(campaign: Campaign) -> set[int]:
    """The seqs of what was struck and of its corrections, neither of which is part of the story."""
    struck = campaign.events.filter(struck=True).values_list("seq", flat=True)
    return set(struck.union(corrections(campaign).values_list("seq", flat=True)))
