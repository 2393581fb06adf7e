"""Scenes: one submission told as one thing, with the answers that it led to.

They are a way of reading events. Only those that the viewer may read are ever grouped.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import games
from campaign.games.sentences import dated, tellings, wording_of
from campaign.models import Event
from campaign.visible.events import SeenEvent, readable_among, see_with_replies, with_players
from campaign.visible.viewer import Viewer
from mechanics.facts import Mark
from mechanics.prose import Narrator

ACCOUNT = "account"
"""The action of words that were added to a scene afterwards."""
_ADDED = (ACCOUNT, Event.ANSWER)
_PLAYED = (Event.Kind.PLAY, Event.Kind.TIME)
_WORTH_TELLING = (Event.Kind.PLAY, Event.Kind.WRITING, Event.Kind.COMMENT)
_MARKS: tuple[str, ...] = tuple(Mark)
_MILESTONES = ("create", "end_session")


class Passage(NamedTuple):
    """What happened to one character, or to the campaign."""

    text: str
    mark: str
    event: SeenEvent
    """The one that it begins in."""


class Account(NamedTuple):
    """Words that were added afterwards."""

    event: SeenEvent
    signature: str


@dataclass(frozen=True)
class Scene:
    events: tuple[SeenEvent, ...]
    """Oldest first."""
    told: tuple[SeenEvent, ...]
    """Of those, the ones that stand. All of them, if none does."""
    headings: tuple[str, ...]
    """What everyone in it faced."""
    lines: tuple[Passage, ...]
    aftermath: tuple[Passage, ...]
    """From each character's first key moment or answer on."""
    answers: tuple[Account, ...]
    """To the GM's question, or from the GM, with the description of any roll that was attached."""
    accounts: tuple[Account, ...]
    is_bookkeeping: bool
    is_a_free_roll: bool
    signature: str
    """Whose journal it is from."""

    def __hash__(self) -> int:
        """As cheap as its events' is. Equality still compares everything."""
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
    def title(self) -> str:
        return next((event.title for event in self.told if event.title), "")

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
        return _most_striking(event.mark for event in self.told)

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
    """Of events that are newest first, all that can be in the `latest` scenes."""
    keys = list(dict.fromkeys(map(_key, events)))[:count]
    return [event for event in events if _key(event) in keys]


def latest(groups: Iterable[list[Event]], count: int) -> list[list[Event]]:
    """Those in which something happened last, newest first by when they began."""
    touched = sorted(groups, key=lambda group: -group[-1].seq)[:count]
    return sorted(touched, key=lambda group: -group[0].seq)


def see_scenes(
    viewer: Viewer, groups: Sequence[Sequence[Event]], related: Sequence[Event] | None = None
) -> list[Scene]:
    seen = see_with_replies(viewer, [event for group in groups for event in group], related)
    by_id = {each.id: each for each in seen}
    return [_scene(viewer, [_Told(event, by_id[event.id]) for event in group]) for group in groups]


def scenes_of(viewer: Viewer, events: Sequence[Event]) -> list[Scene]:
    """The whole scenes that these readable events are in, oldest first."""
    return see_scenes(viewer, grouped(with_their_scenes([viewer], events)))


class _Told(NamedTuple):
    row: Event
    seen: SeenEvent


def _may_have_company(event: Event) -> bool:
    return event.kind in _PLAYED or event.action == Event.QUESTION or bool(event.led_from_id)


def _key(event: Event) -> UUID:
    return event.led_from_id or event.submission_id


def _scene(viewer: Viewer, events: Sequence[_Told]) -> Scene:
    standing = [each for each in events if not (each.row.undone or each.row.struck)]
    accounts = [each for each in standing if each.row.action == ACCOUNT]
    played = [each for each in events if each.row.action not in _ADDED] or events
    told = [each for each in standing if each.row.action not in _ADDED] or played
    answers = [e for e in standing if e.row.action == Event.ANSWER and e not in told]
    by_character = defaultdict(list)
    for each in told:
        by_character[each.row.character_id].append(each)
    headings: dict[str, None] = {}
    lines, aftermath = [], []
    for own in by_character.values():
        line, after = _passages(viewer, _without_answered_requests(own), headings)
        lines += line
        aftermath += after
    has_story = _has_story(viewer, standing) or any(map(_has_comments, events))
    return Scene(
        events=tuple(each.seen for each in events),
        told=tuple(each.seen for each in told),
        headings=tuple(headings),
        lines=tuple(lines),
        aftermath=tuple(aftermath),
        answers=tuple(
            Account(each.seen, _signature(viewer, each.row) or "The GM")
            for each in (*answers, *_descriptions_attached(told))
            if each.row.text
        ),
        accounts=tuple(
            Account(each.seen, _signature(viewer, each.row)) for each in accounts if each.row.text
        ),
        is_bookkeeping=not has_story,
        is_a_free_roll=told[0].row.action == Event.FREE_ROLL,
        signature=_signature(viewer, told[0].row),
    )


def _descriptions_attached(told: Sequence[_Told]) -> Iterable[_Told]:
    """What the GM wrote for the rolls that follow a doing, whoever then rolled them."""
    if told[0].row.action != Event.SOMETHING_ELSE:
        return ()
    asked = any(each.row.action == "request" for each in told)
    the_gms = (e for e in told[1:] if e.row.by_gm or (asked and e.row.rolls))
    return {each.row.text: each for each in the_gms}.values()


def _signature(viewer: Viewer, event: Event) -> str:
    """An entry can be attached to someone else's character, who did not write it."""
    if event.kind != Event.Kind.WRITING or event.by_gm:
        return ""
    player = viewer.snapshot.played_by(event.character_id).user_id
    own = event.character_id and (player in (event.author_id, None) or event.author_id is None)
    return event.character_name if own else event.author_name


def _without_answered_requests(own: Sequence[_Told]) -> Sequence[_Told]:
    return [each for each in own if each.row.action != "request"] or own


def _passages(
    viewer: Viewer, own: Sequence[_Told], headings: dict[str, None]
) -> tuple[list[Passage], list[Passage]]:
    """One character's line, and what it led to. What they faced is added to `headings`."""
    first = own[0]
    name = viewer.portrayal.name_of(first.row.character_id, first.row.character_name)
    pronouns = viewer.portrayal.pronouns_of(first.row.character_id)
    narrators = (Narrator(name, pronouns), Narrator(name, pronouns))
    parts: tuple[list[Passage], list[Passage]] = ([], [])
    for each in own:
        rules = games.rules_telling(viewer.campaign, each.row)
        facts = list(tellings(rules, dated(viewer.campaign, each.row.facts)))
        for telling, data in facts:
            if not (wording := wording_of(telling, veiled=viewer.veiled)):
                continue
            if telling.heading and wording == telling.sentence and each is first and facts[1:]:
                headings[telling.heading.format_map(data)] = None
                continue
            is_answer = each.row.submission_id != first.row.submission_id
            follows_undo = first.row.kind == Event.Kind.UNDO != each.row.kind
            later = bool(parts[1] or telling.mark or is_answer or follows_undo)
            text = narrators[later].say(wording, data)
            parts[later].append(Passage(text, telling.mark or "", each.seen))
    return list(_joined(parts[0])), list(_joined(parts[1]))


def _joined(sentences: Sequence[Passage]) -> Iterator[Passage]:
    if sentences:
        text = " ".join(each.text for each in sentences)
        yield Passage(text, _most_striking(each.mark for each in sentences), sentences[0].event)


def _most_striking(marks: Iterable[str]) -> str:
    return min(filter(None, marks), key=_MARKS.index, default="")


def _has_story(viewer: Viewer, standing: Sequence[_Told]) -> bool:
    """Skill rolls and counts, with the requests for them, are none unless they stand out."""
    everyday = {key for key, action in viewer.rules.actions.items() if action.everyday}
    if any(each.row.action in everyday for each in standing):
        everyday.add("request")
    return any(
        bool(each.row.mark or each.row.text) or each.row.in_chronicle == Event.InChronicle.STARRED
        if each.row.action in everyday
        else _is_story(each)
        for each in standing
    )


def _is_story(told: _Told) -> bool:
    event = told.row
    if event.kind in _WORTH_TELLING or event.action in _MILESTONES:
        return event.action != "lapse"
    # A strike's reason and corrections are told with the event that they are about.
    return bool(event.mark or event.text) and not event.about_id


def _has_comments(told: _Told) -> bool:
    return any(reply.kind == Event.Kind.COMMENT for reply in told.seen.replies)
