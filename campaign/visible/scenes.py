"""Scenes: one submission told as one thing, with the answers that it led to.

They are a way of reading events. Only those that the viewer may read are ever grouped.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign.models import Event
from campaign.visible import retellings
from campaign.visible.events import SeenEvent, readable_among, see_with_replies, with_players
from campaign.visible.passages import Passage, Told, most_striking, prose_of
from campaign.visible.viewer import Viewer

ACCOUNT = "account"
"""The action of words that were added to a scene afterwards."""
THE_GM = "The GM"
_ADDED = (ACCOUNT, Event.ANSWER, retellings.SCENE, retellings.LINE)
_ASKING = (Event.QUESTION, Event.LETTER)
_ANSWERED_FIRST = (Event.LETTER, Event.SOMETHING_ELSE)
"""What came of these is told after the words that answer them."""
_PLAYED = (Event.Kind.PLAY, Event.Kind.TIME)
_WORTH_TELLING = (Event.Kind.PLAY, Event.Kind.WRITING, Event.Kind.COMMENT)
_MILESTONES = ("create", "end_session")


class Account(NamedTuple):
    """Words that were added afterwards."""

    event: SeenEvent
    signature: str


@dataclass(frozen=True)
class Scene:
    events: tuple[SeenEvent, ...]
    """Oldest first."""
    told: tuple[SeenEvent, ...]
    """The events that stand. All of them, if none does."""
    title: str
    retellings: tuple[SeenEvent, ...]
    """People's own words, in place of some or all of the passages."""
    headings: tuple[str, ...]
    """What everyone in it faced."""
    lines: tuple[Passage, ...]
    aftermath: tuple[Passage, ...]
    """The passages from each character's first key moment or answer on."""
    answers: tuple[Account, ...]
    """Answers to the GM's question or from the GM, with any attached roll's description."""
    accounts: tuple[Account, ...]
    is_bookkeeping: bool
    is_a_free_roll: bool
    signature: str
    """Whose journal it is from."""

    def __hash__(self) -> int:
        """A hash as cheap as its events'. Equality still compares everything."""
        return hash(self.events[-1])

    @property
    def opening(self) -> SeenEvent:
        return self.told[0]

    @property
    def session(self) -> int:
        return self.events[0].session

    @property
    def in_downtime(self) -> bool:
        return self.events[0].in_downtime

    @property
    def name(self) -> str:
        """Something to know it by, in a list."""
        return next(
            filter(None, (self.title, *self.headings, *self.texts, self.opening.summary)), ""
        )

    @property
    def starred(self) -> bool:
        return any(event.in_chronicle == Event.InChronicle.STARRED for event in self.told)

    @property
    def is_left_out(self) -> bool:
        return any(event.in_chronicle == Event.InChronicle.LEFT_OUT for event in self.events)

    @property
    def texts(self) -> list[str]:
        """People's words. A party-wide action repeats them for each character."""
        return list(dict.fromkeys(event.text for event in self._own_words))

    @property
    def with_words(self) -> list[SeenEvent]:
        """An event for each of `texts`, by whose id its links are followed."""
        by_text = {event.text: event for event in reversed(self._own_words)}
        return [by_text[text] for text in self.texts]

    @property
    def _own_words(self) -> list[SeenEvent]:
        """What is signed by someone else is among the `answers`."""
        signed = {each.event.text for each in self.answers} - {self.opening.text}
        return [event for event in self.told if event.text and event.text not in signed]

    @property
    def withdrawn(self) -> bool:
        return not self.texts and any(event.withdrawn for event in self.told)

    @property
    def mark(self) -> str:
        return most_striking(event.mark for event in self.told)

    @property
    def void(self) -> bool:
        return self.opening.undone or self.opening.struck

    @property
    def has_dice(self) -> bool:
        return any(event.rolls for event in self.events)

    @property
    def audience_label(self) -> str:
        """Where all of it is for the same few readers."""
        labels = {event.audience_label for event in self.told}
        return labels.pop() if len(labels) == 1 else ""

    @property
    def warnings(self) -> list[str]:
        applying = {
            "Undone" if self.void else "Partly undone": any(e.undone for e in self.events),
            "Struck" if self.void else "Partly struck": any(e.struck for e in self.events),
            "Flagged": any(event.flagged for event in self.events),
        }
        return [warning for warning, applies in applying.items() if applies]


def with_their_scenes(
    viewers: Sequence[Viewer], events: Sequence[Event], whole: Set[UUID] = frozenset()
) -> list[Event]:
    """These events, and all else that may be read of their scenes, in one query at most.

    `whole` has the submissions whose scenes are known to lack nothing.
    """
    keys = {_key(event) for event in events if _may_have_company(event)} - whole
    if not keys:
        return list(events)
    given = {event.id for event in events if _key(event) in keys}
    # Asked for those that are led from nothing, SQLite would go through every event of the site.
    members = Event.objects.filter(Q(submission__in=keys) | Q(led_from__in=keys))
    more = readable_among(viewers, with_players(members.exclude(id__in=given)))
    company = [event for _, event in more if _key(event) in keys]
    # Answers to one secret share a key, yet each is a scene of its own.
    own = (group for group in grouped([*events, *company]) if any(e.id in given for e in group))
    wanted = {event.id for group in own for event in group}
    return [*events, *(event for event in company if event.id in wanted)]


def grouped(events: Iterable[Event]) -> list[list[Event]]:
    """Each scene's events, oldest first."""
    in_order = sorted(events, key=lambda event: event.seq)
    # That two answers have one cause is a secret if the cause is.
    openings = {event.submission_id for event in in_order if not event.led_from_id}
    groups = defaultdict(list)
    for event in in_order:
        groups[_key(event) if _key(event) in openings else event.submission_id].append(event)
    return list(groups.values())


def in_the_newest(events: Sequence[Event], count: int) -> list[Event]:
    """All of these events, newest first, that can be in the `latest` scenes."""
    keys = list(dict.fromkeys(map(_key, events)))[:count]
    return [event for event in events if _key(event) in keys]


def latest(groups: Iterable[list[Event]], count: int) -> list[list[Event]]:
    """Those in which something happened last, newest first by when they began."""
    touched = sorted(groups, key=lambda group: -group[-1].seq)[:count]
    return sorted(touched, key=lambda group: -group[0].seq)


def see_scenes(
    viewer: Viewer,
    groups: Sequence[Sequence[Event]],
    related: Sequence[Event] | None = None,
    *,
    numbers: bool = True,
) -> list[Scene]:
    """The scenes as the viewer sees them. Without `numbers`, the arithmetic is left out."""
    seen = see_with_replies(viewer, [event for group in groups for event in group], related)
    by_id = {each.id: each for each in seen}
    return [
        _scene(viewer, [Told(event, by_id[event.id]) for event in group], numbers)
        for group in groups
    ]


def scenes_of(viewer: Viewer, events: Sequence[Event]) -> list[Scene]:
    """The whole scenes that these readable events are in, oldest first."""
    return see_scenes(viewer, grouped(with_their_scenes([viewer], events)))


def _may_have_company(event: Event) -> bool:
    return event.kind in _PLAYED or event.action in _ASKING or bool(event.led_from_id)


def _key(event: Event) -> UUID:
    return event.led_from_id or event.submission_id


def _scene(viewer: Viewer, events: Sequence[Told], numbers: bool) -> Scene:
    standing = [each for each in events if not (each.row.undone or each.row.struck)]
    accounts = [each for each in standing if each.row.action == ACCOUNT]
    played = [each for each in events if each.row.action not in _ADDED] or events
    told = [each for each in standing if each.row.action not in _ADDED] or played
    answers = [e for e in standing if e.row.action == Event.ANSWER and e not in told]
    retold = retellings.retellings_in(events)
    prose = prose_of(viewer, told, retold=retold.covered, numbers=numbers)
    if told[0].row.action in _ANSWERED_FIRST:
        prose = prose._replace(lines=(), aftermath=prose.lines + prose.aftermath)
    has_story = _has_story(viewer, standing) or any(map(_has_comments, events))
    return Scene(
        events=tuple(each.seen for each in events),
        told=tuple(each.seen for each in told),
        title=retold.title or next((each.row.title for each in told if each.row.title), ""),
        retellings=tuple(each.seen for each in retold.standing),
        headings=prose.headings,
        lines=prose.lines,
        aftermath=prose.aftermath,
        answers=tuple(_answers(viewer, told, answers)),
        accounts=tuple(
            Account(each.seen, _signature(viewer, each.row)) for each in accounts if each.row.text
        ),
        is_bookkeeping=not has_story,
        is_a_free_roll=told[0].row.action == Event.FREE_ROLL,
        signature=_signature(viewer, told[0].row),
    )


def _answers(viewer: Viewer, told: Sequence[Told], written: Sequence[Told]) -> Iterator[Account]:
    """A reply to a letter may have become a doing or a home scene, and is still its character's."""
    opening = told[0].row
    replies = [e for e in told if opening.action == Event.LETTER and e.row.follows_id == opening.id]
    yield from (Account(e.seen, e.row.character_name) for e in replies if e.row.text)
    for each in (*written, *_descriptions_attached(told)):
        if each.row.text and each not in replies:
            yield Account(each.seen, _signature(viewer, each.row) or THE_GM)


def _descriptions_attached(told: Sequence[Told]) -> Iterable[Told]:
    """What the GM wrote for the rolls that follow a doing, whoever then rolled them."""
    if told[0].row.action not in (Event.SOMETHING_ELSE, Event.LETTER):
        return ()
    asked = any(each.row.action == Event.REQUEST for each in told)
    the_gms = (e for e in told[1:] if e.row.by_gm or (asked and e.row.rolls))
    return {each.row.text: each for each in the_gms}.values()


def _signature(viewer: Viewer, event: Event) -> str:
    """An entry can be attached to someone else's character, who did not write it."""
    if event.kind != Event.Kind.WRITING or event.by_gm:
        return ""
    player = viewer.snapshot.played_by(event.character_id).user_id
    own = event.character_id and (player in (event.author_id, None) or event.author_id is None)
    return event.character_name if own else event.author_name


def _has_story(viewer: Viewer, standing: Sequence[Told]) -> bool:
    """Skill rolls and counts, with the requests for them, are none unless they stand out."""
    everyday = {key for key, action in viewer.rules.actions.items() if action.everyday}
    if any(each.row.action in everyday for each in standing):
        everyday.add(Event.REQUEST)
    return any(
        bool(each.row.mark or each.row.text) or each.row.in_chronicle == Event.InChronicle.STARRED
        if each.row.action in everyday
        else _is_story(each)
        for each in standing
    )


def _is_story(told: Told) -> bool:
    event = told.row
    if event.kind in _WORTH_TELLING or event.action in _MILESTONES:
        return event.action != "lapse"
    # A strike's reason and corrections are told with the event that they are about.
    return bool(event.mark or event.text) and not event.about_id


def _has_comments(told: Told) -> bool:
    return any(reply.kind == Event.Kind.COMMENT for reply in told.seen.replies)
