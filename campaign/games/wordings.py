"""The wording in which a scene tells each fact of an event: the campaign's, a tone's, or plain."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from campaign.games.sentences import StoredFacts, tellings
from campaign.models import Event
from mechanics.facts import Telling
from mechanics.game import Game
from mechanics.sayings import Saying, data_in, without_arithmetic
from mechanics.tones import Manner, Occasion, Tone, suiting


class Wording(NamedTuple):
    saying: Saying
    tone: Tone | None
    number: int
    data: Mapping[str, Any]

    @property
    def manner(self) -> Manner:
        return self.tone.manner if self.tone else Manner.USUAL

    def text(self, *, numbers: bool) -> str:
        """The chosen template, not yet filled in. With `numbers`, a heading is the plain one."""
        saying, tone = self.saying, self.tone
        usual = tone.wordings if tone and not (saying.is_a_heading and numbers) else ()
        choices = saying.own_wordings(tone) or usual or [saying.plain]
        chosen = choices[self.number % len(choices)]
        return saying.with_arithmetic(chosen, tone) if numbers else without_arithmetic(chosen)

    def gist(self, *, numbers: bool) -> object | None:
        """The same for facts that can be told together. Only a tone's wordings take a plural."""
        tone = self.tone
        if not (tone and tone.wordings) or self.saying.own_wordings(tone):
            return None
        told = self.saying.blanks if numbers else data_in(without_arithmetic(tone.lines))
        return self.saying.name, tone.name, *(self.data[name] for name in told)


class WordedFact(NamedTuple):
    telling: Telling
    sentence: Wording
    heading: Wording | None
    """The heading's wording, only for a reader who gets the whole sentence."""


def worded(rules: Game, event: Event, facts: StoredFacts, *, veiled: bool) -> Iterator[WordedFact]:
    """Those of the event's `facts` that this reader is told."""
    sayings = rules.sayings
    chosen = {(place, name): (tone, number) for place, name, tone, number in event.tones}

    def wording(place: int, saying: Saying, data: Mapping[str, Any]) -> Wording:
        name, number = chosen.get((place, saying.name)) or ("", by_the_dice(event))
        stored = next((each for each in saying.tones if each.name == name), None)
        tone = stored or suiting(saying.tones, Occasion(saying.known(data)))
        return Wording(saying, tone, number, data)

    for place, (telling, data) in enumerate(tellings(rules, facts)):
        if sentence := sayings.sentence(telling, veiled=veiled):
            heading = sayings.heading(telling) if sentence.plain == telling.sentence else None
            titled = wording(place, heading, data) if heading else None
            yield WordedFact(telling, wording(place, sentence, data), titled)


def by_the_dice(event: Event) -> int:
    """A number that varies from event to event, made of what all its readers can see."""
    faces = (die[1] for roll in event.rolls_for(veiled=True) for die in roll["dice"])
    return int(event.minute + event.session + sum(faces))
