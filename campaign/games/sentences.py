"""Putting an event's facts into words, for a reader from whom scores are hidden or not."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from campaign.models import Campaign
from mechanics import gametime
from mechanics.facts import Telling
from mechanics.game import Game
from mechanics.sayings import Saying
from mechanics.tones import Occasion, suiting

StoredFacts = Sequence[Mapping[str, Any]]


def sentences(
    rules: Game, facts: StoredFacts, name: str, *, veiled: bool, pronouns: str = ""
) -> tuple[str, ...]:
    narrator = rules.narrator(name, pronouns)
    return tuple(
        narrator.say(_for_the_record(saying, data), saying.known(data))
        for telling, data in tellings(rules, facts)
        if (saying := rules.sayings.sentence(telling, veiled=veiled))
    )


def _for_the_record(saying: Saying, data: Mapping[str, Any]) -> str:
    """The plain sentence, or the campaign's own in its place. Only scenes vary theirs."""
    own = saying.own and saying.own_wordings(suiting(saying.tones, Occasion(saying.known(data))))
    return saying.with_arithmetic(own[0]) if own else saying.plain


def dated(campaign: Campaign, facts: StoredFacts) -> StoredFacts:
    """A fact keeps its `moment` in weeks and days, so that any later calendar can name it."""
    return [
        fact
        if "moment" not in fact["data"]
        or (minute := gametime.minute_of(str(fact["data"]["moment"]))) is None
        else {**fact, "data": {**fact["data"], "moment": campaign.moment(minute)}}
        for fact in facts
    ]


def tellings(rules: Game, facts: StoredFacts) -> Iterator[tuple[Telling, Mapping[str, Any]]]:
    """Facts of a game that the campaign has since left behind are passed over."""
    for fact in facts:
        if telling := rules.tellings.get(fact["key"]):
            yield telling, fact["data"]
