"""Choosing, once and for all, the tone and wording in which scenes will tell an event's facts.

The choice follows from the event and from earlier ones that every player could read, so it gives
nothing away. It is stored, so a later reveal or strike does not change what has been read.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from campaign import games
from campaign.games.sentences import tellings
from campaign.games.wordings import by_the_dice
from campaign.models import Campaign, Event
from mechanics.game import Game
from mechanics.sayings import Saying
from mechanics.state import Audience
from mechanics.tones import Occasion, Time, Tone, suiting

REMEMBERED = 400
"""How many earlier events count."""
_TOLD = (Event.Kind.PLAY, Event.Kind.EDIT, Event.Kind.TIME)
_JUST_NOW = frozenset({Time.AGAIN, Time.SAME_SESSION})
_READ = (
    *("character_id", "session", "submission_id", "led_from_id"),
    *("result", "tones", "undone", "struck"),
)


def choose(campaign: Campaign, events: Sequence[Event]) -> list[Event]:
    """Set `tones` on those that lack them, and give those. The events before them are stored."""
    lacking = [each for each in events if not each.tones and any(_sayings(campaign, each))]
    if not lacking:
        return []
    public = campaign.events.filter(audience=Audience.EVERYONE, secret=False, kind__in=_TOLD)
    earlier = public.filter(seq__lt=events[0].seq).order_by("-seq").values_list(*_READ, named=True)
    rows = list(earlier[:REMEMBERED])
    names = {saying.name for each in lacking for _, saying, *_ in _sayings(campaign, each)}
    past, ids = _Past(names, is_whole=len(rows) < REMEMBERED), {each.id for each in lacking}
    for row in reversed(rows):
        past.add(row)
    for event in events:
        if event.id in ids:
            event.tones = list(past.choices_for(campaign, event))
        if _is_public(event) and not event.secret and event.kind in _TOLD:
            past.add(event)
    return lacking


def _is_public(event: Event) -> bool:
    return event.audience == Audience.EVERYONE


def _sayings(campaign: Campaign, event: Event) -> Iterator[tuple[int, Saying, Any, bool]]:
    """Each fact's place, a saying of it with tones, its data, and whether the roll may sway it."""
    rules = games.rules_telling(campaign, event)
    for place, (telling, data) in enumerate(tellings(rules, event.facts)):
        plain = rules.sayings.sentence(telling, veiled=False)
        veiled = rules.sayings.sentence(telling, veiled=True) if rules.secrecy else None
        for saying in (plain, veiled if veiled is not plain else None):
            if saying and saying.tones:
                yield place, saying, saying.known(data), saying is not veiled
        if (heading := rules.sayings.heading(telling)) and heading.tones:
            yield place, heading, heading.known(data), False


class _Past:
    """What everyone has read so far. It takes events, or rows with the columns in `_READ`."""

    def __init__(self, names: set[str], *, is_whole: bool) -> None:
        """`names` are those of the sayings that it will be asked about."""
        self.names, self.is_whole = names, is_whole
        self.uses: Counter[tuple[object, ...]] = Counter()
        self.led: dict[tuple[object, ...], int] = {}
        """When each wording was last a scene's first of its tone, which is surely read.

        Later characters' are not, if they are told together with that one.
        """
        self.sessions: dict[tuple[UUID | None, str], set[int]] = defaultdict(set)
        self.results: dict[tuple[UUID | None, UUID], object] = {}
        self.firsts: dict[tuple[UUID, str, str], int] = {}

    def add(self, event: Any) -> None:
        if event.undone or event.struck:
            return
        scene, character = _scene_of(event), event.character_id
        if event.result is not None:
            self.results[character, scene] = event.result
        for _, name, tone, number in event.tones:
            if name not in self.names:
                continue
            wording = name, tone, number
            self.uses.update([wording, (*wording, character), (*wording, scene)])
            if (scene, name, tone) not in self.firsts:
                self.firsts[scene, name, tone] = number
                self.led[wording] = len(self.firsts)
            self.sessions[character, name].add(event.session)

    def choices_for(self, campaign: Campaign, event: Event) -> Iterator[list[Any]]:
        rules, taken = games.rules_telling(campaign, event), Counter[tuple[object, ...]]()
        for place, saying, data, may_follow_the_roll in _sayings(campaign, event):
            passed = self._passed(rules, event) if may_follow_the_roll else None
            is_repeated = any(name == saying.name for name, *_ in taken)
            times = _JUST_NOW if is_repeated else self._times(event, saying)
            if tone := suiting(saying.tones, Occasion(data, passed, times)):
                number = self._freshest(event, saying, tone, taken)
                taken[saying.name, tone.name, number] += 1
                yield [place, saying.name, tone.name, number]

    def _passed(self, rules: Game, event: Event) -> bool | None:
        """Whether the event's roll succeeded, or else the roll that it answers."""
        result = event.result
        if result is None:
            result = self.results.get((event.character_id, _scene_of(event)))
        return True if result in rules.successes else False if result in rules.failures else None

    def _times(self, event: Event, saying: Saying) -> frozenset[Time]:
        sessions = self.sessions[event.character_id, saying.name]
        applying = {
            Time.FIRST: not sessions and self.is_whole and _is_public(event),
            Time.AGAIN: bool(sessions),
            Time.SAME_SESSION: event.session in sessions,
        }
        return frozenset(time for time, applies in applying.items() if applies)

    def _freshest(
        self, event: Event, saying: Saying, tone: Tone, taken: Counter[tuple[object, ...]]
    ) -> int:
        """The wording used least in this scene and of this character, and then read longest ago."""
        pool, count = (saying.name, tone.name), len(tone.wordings) or 1
        scene = _scene_of(event)
        if saying.is_a_heading and (scene, *pool) in self.firsts:
            return self.firsts[scene, *pool]
        # Private events are not remembered, so each begins somewhere else.
        start = 0 if _is_public(event) else by_the_dice(event)
        return min(
            ((start + step) % count for step in range(count)),
            key=lambda number: (
                taken[*pool, number],
                self.uses[*pool, number, scene],
                0 if saying.is_a_heading else self.uses[*pool, number, event.character_id],
                self.led.get((*pool, number), 0),
                self.uses[*pool, number],
            ),
        )


def _scene_of(event: Any) -> UUID:
    scene: UUID = event.led_from_id or event.submission_id
    return scene
