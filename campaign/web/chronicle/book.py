"""What the book holds: the cast, a chapter for each game session, and everyone's ending."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Length

from campaign.models import Character, Event
from campaign.text.wiki_links import as_labels
from campaign.visible import scenes
from campaign.visible.campaigns import SeenCampaign, see_campaign
from campaign.visible.characters import SeenCharacter, see_character
from campaign.visible.events import SeenEvent, for_reading, see
from campaign.visible.faces import Face, face_for
from campaign.visible.known import known_to
from campaign.visible.scenes import Scene
from campaign.visible.scores import steps_of_each
from campaign.visible.timeline import all_endings
from campaign.visible.viewer import Viewer, for_passing_on
from campaign.web.chronicle import handouts
from campaign.web.chronicle.entries import Entry, entry_for
from campaign.web.shared.drawing import charts
from campaign.web.shared.drawing.template_filters import local_date

EVENTS_IN_A_PART = 3000
LETTERS_LIKE_AN_EVENT = 150
"""People's words fill a part too, so that it stays near a megabyte at most."""

_DATING = ("start_session", "enter_later", "end_session")
_HAS_A_PLACE = ~Q(text="") | ~Q(title="") | ~Q(mark="") | Q(in_chronicle=Event.InChronicle.STARRED)


class Role(NamedTuple):
    """One of the cast."""

    character: SeenCharacter
    pronouns: str
    biography: str


class Ending(NamedTuple):
    character: SeenCharacter
    chart: charts.Chart | None
    left: str


@dataclass(frozen=True)
class Chapter:
    """A game session, and the downtime after it."""

    number: int
    recap: SeenEvent | None
    label: str
    scenes: list[Entry]
    downtime: list[Entry]

    @property
    def title(self) -> str:
        return (self.recap.title if self.recap else "") or self.label


class Part(NamedTuple):
    """As much of the book as one page can hold."""

    number: int
    sessions: list[int]
    seqs: list[int]
    """The numbers of the events that earn their scenes a place."""


class Book:
    def __init__(
        self, member: Viewer, *, own: bool, of: Character | None = None, numbers: bool = False
    ) -> None:
        """Unless it is the member's `own` copy, it holds only what everyone may read."""
        self.reader = member if own else for_passing_on(member)
        self.own, self.of = own, of and self.reader.character(of.id)
        self.numbers = numbers
        self.words = member.rules.book_words

    @cached_property
    def campaign(self) -> SeenCampaign:
        return see_campaign(self.reader)

    @property
    def title(self) -> str:
        return self.of.name if self.of else self.campaign.name

    @property
    def subtitle(self) -> str:
        if self.of:
            return self.words.say("arc_of", campaign=self.campaign.name)
        return self.words.say("chronicle_of", game=self.campaign.game)

    @property
    def last_heading(self) -> str:
        return self.words.ending if self.of else self.words.endings

    @property
    def played(self) -> str:
        first, last = (self._written(each, "F Y", "m/Y") for each in self.span)
        if first == last:
            return self.words.say("played_in", month=first)
        return self.words.say("played_from", first=first, last=last)

    def day(self, moment: datetime) -> str:
        return self._written(moment, "j F Y", "Y-m-d")

    def _written(self, moment: datetime, in_english: str, in_figures: str) -> str:
        """The site knows the names of the months only in English."""
        return local_date(moment, in_english if self.words.is_english else in_figures)

    @cached_property
    def cover(self) -> Face | None:
        """An arc has its character's picture, or else the campaign's."""
        faces = [self.cast[0].character.face] if self.of else []
        return next((face for face in (*faces, self.campaign.face) if face.picture_id), None)

    @cached_property
    def span(self) -> tuple[datetime, datetime]:
        """A game session that was entered afterwards has its own date, wherever it stands."""
        times = self.reader.events().order_by("seq").values_list("happened_at", flat=True)
        sessions = times.filter(action__in=_DATING, undone=False)
        dates = [times[0], times.reverse()[0], *sessions]
        return min(dates), max(dates)

    @cached_property
    def cast(self) -> list[Role]:
        return [
            Role(seen, row.pronouns, as_labels(row.biography)) for row, seen in self._characters
        ]

    def endings(self) -> Iterator[Ending]:
        left = {"Dead": self.words.dead, "Retired": self.words.retired}
        party = [(row, seen) for row, seen in self._characters if self.of or not seen.npc]
        steps = steps_of_each(self.reader, [row for row, _ in party])
        for row, seen in party:
            yield Ending(seen, charts.plot(steps[row.id]), left.get(seen.left, seen.left))

    def shown_pictures(self) -> list[Face]:
        """The pictures of its handouts."""
        showing = self._placed.filter(action__in=(Event.SET_SCENE, Event.SHOW_PAGE))
        shown = self._handouts(list(for_reading(showing))).values()
        faces = (face_for(each.name, picture.id) for each in shown for picture in each.pictures)
        return list(dict.fromkeys(faces))

    @cached_property
    def parts(self) -> list[Part]:
        """A game session is cut only if it fills a part by itself."""
        found: dict[int, list[tuple[int, int]]] = {number: [] for number in self._recaps}
        for session, seq, size in self._sizes():
            found.setdefault(session, []).append((seq, size))
        parts, filled = [Part(1, [], [])], 0
        for session, events in sorted(found.items()):
            recap = self._recaps.get(session)
            heading = len(recap.text) // LETTERS_LIKE_AN_EVENT if recap else 0
            for seqs, size in _pieces(events):
                if filled and filled + heading + size > EVENTS_IN_A_PART:
                    parts.append(Part(len(parts) + 1, [], []))
                    filled = 0
                parts[-1].sessions.append(session)
                parts[-1].seqs.extend(seqs)
                filled += heading + size
        return parts

    def contents(self) -> list[tuple[Part, Chapter]]:
        """Every chapter without its scenes, and the part in which it begins."""
        begins = {number: part for part in self.parts[::-1] for number in part.sessions}
        return [(begins[n], self._chapter(n, [], [])) for n in sorted(begins)]

    def chapters(self, part: Part) -> list[Chapter]:
        groups = self._groups(part)
        shown = self._handouts([event for group in groups for event in group])
        seen = scenes.see_scenes(self.reader, groups, numbers=self.numbers)
        shown = handouts.once_each(shown, (each for each in seen if not each.void))
        told: dict[tuple[int, bool], list[Entry]] = defaultdict(list)
        for group, scene in zip(groups, seen, strict=True):
            if scene.void:  # Words that were added to it do not bring it back.
                continue
            # A handout's bare name would point out one that is being kept out of the book.
            if handouts.announces_one(scene) and scene.opening.id not in shown:
                continue
            about = group[0].about_session
            place = (about, False) if about else (scene.session, scene.in_downtime)
            told[place].append(entry_for(scene, shown, self.words))
        return [
            self._chapter(number, told[number, False], told[number, True])
            for number in part.sessions
        ]

    def _handouts(self, events: Sequence[Event]) -> dict[UUID, handouts.Handout]:
        return handouts.shown_in(self.reader, events)

    def _chapter(self, number: int, played: list[Entry], downtime: list[Entry]) -> Chapter:
        label = self.words.say("session", number=number) if number else self.words.prologue
        return Chapter(number, self._recaps.get(number), label, played, downtime)

    def all_chapters(self) -> Iterator[Chapter]:
        chapters = (chapter for part in self.parts for chapter in self.chapters(part))
        for _, pieces in groupby(chapters, lambda chapter: chapter.number):
            first, *rest = pieces
            for piece in rest:
                first.scenes.extend(piece.scenes)
                first.downtime.extend(piece.downtime)
            yield first

    def left_out(self) -> list[Scene]:
        chosen = self._standing.filter(in_chronicle=Event.InChronicle.LEFT_OUT)
        return scenes.scenes_of(self.reader, list(for_reading(chosen)[:EVENTS_IN_A_PART]))

    @cached_property
    def _characters(self) -> list[tuple[Character, SeenCharacter]]:
        known = known_to(self.reader)
        rows = [self.of] if self.of else self.reader.characters().order_by("npc", "order")
        return [(row, see_character(known, known.view.of(str(row.id)))) for row in rows]

    @cached_property
    def _recaps(self) -> dict[int, SeenEvent]:
        endings = for_reading(all_endings(self.reader))
        return {event.session: see(self.reader, event) for event in endings}

    @property
    def _standing(self) -> QuerySet[Event]:
        events = self.reader.events().filter(undone=False, struck=False).order_by("seq")
        return events.filter(character=self.of) if self.of else events

    @property
    def _placed(self) -> QuerySet[Event]:
        """Comments and the reasons for strikes are talk about the story, and no part of it."""
        events = self._standing.filter(
            _HAS_A_PLACE, Q(about=None) | Q(kind=Event.Kind.WRITING)
        ).exclude(action="end_session")
        return events.exclude(in_chronicle=Event.InChronicle.LEFT_OUT)

    def _sizes(self) -> Iterator[tuple[int, int, int]]:
        """The chapter of each event that has a place, its number, and how much it fills."""
        chapter, previous = Coalesce("about_session", "session"), None
        placed = self._placed.values_list(chapter, "seq", "submission", "id", Length("text"))
        own = self.reader.visions.own
        for session, seq, submission, id, length in placed:
            letters = len(own[id].text) if id in own else length
            # A party-wide action repeats its words for each character, and they are told once.
            yield session, seq, 1 + (submission != previous) * letters // LETTERS_LIKE_AN_EVENT
            previous = submission

    def _groups(self, part: Part) -> list[Sequence[Event]]:
        own = set(part.seqs)
        earlier = {seq for each in self.parts[: part.number - 1] for seq in each.seqs}
        found = list(for_reading(self.reader.events().filter(seq__in=own).order_by()))
        whole = scenes.with_their_scenes([self.reader], found)
        return [
            group
            for group in scenes.grouped(e for e in whole if e.action != "end_session")
            if (seqs := {event.seq for event in group}) & own and not seqs & earlier
            # An answer that came after the GM's choice does not bring the scene back.
            if all(event.in_chronicle != Event.InChronicle.LEFT_OUT for event in group)
        ]


def _pieces(events: Sequence[tuple[int, int]]) -> Iterator[tuple[list[int], int]]:
    """A chapter's events in runs that fit a part, and how much each fills. There is always one."""
    seqs: list[int] = []
    filled = 0
    for seq, size in events:
        if seqs and filled + size > EVENTS_IN_A_PART:
            yield seqs, filled
            seqs, filled = [], 0
        seqs.append(seq)
        filled += size
    yield seqs, filled
