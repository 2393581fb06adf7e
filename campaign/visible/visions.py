"""Visions: the words that one player reads in place of a narration's, a scene's or a handout's.

Whatever reads an event's or a page's text asks `Visions.as_read` for the row first. Links and
search compare texts in the database, so they ask for the reader's `own` visions.
"""

from collections import defaultdict
from copy import copy
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaign.models import Event, Membership, Page, Vision
from campaign.models.visions import Subject
from campaign.text.wiki_links import as_labels

Row = TypeVar("Row", Event, Page)

PUBLIC = 0
"""The user id of an onlooker, whose reading is passed on to everyone."""


class SeenVision(NamedTuple):
    id: UUID
    character_name: str
    written: str
    """As it was typed, for the `markdown` filter alone."""
    in_force: bool
    revealed: bool

    @property
    def text(self) -> str:
        return as_labels(self.written)


class _Known(NamedTuple):
    own: dict[UUID, Vision]
    beside: dict[UUID, list[SeenVision]]
    withheld: set[UUID]


_NOTHING = _Known({}, {}, set())


class Visions:
    """A campaign's visions, as they bear on one reader. They are fetched when first needed."""

    def __init__(self, member: Membership, reader_id: int) -> None:
        self._member, self._reader_id = member, reader_id
        self._fetched = _NOTHING
        self._revision: UUID | None = None
        self._last_seq = 0

    @property
    def own(self) -> dict[UUID, Vision]:
        """Those that this reader takes for the truth, by the id of their event or page."""
        return self._known().own

    @property
    def any_unrevealed(self) -> bool:
        """Only a GM is ever told so."""
        beside = self._known().beside.values()
        return any(each.in_force and not each.revealed for seen in beside for each in seen)

    def as_read(self, row: Row) -> Row:
        """The row, or a copy with the reader's own version in it, which is never to be saved."""
        if (vision := self._known(row).own.get(row.id)) is None:
            return row
        read = copy(row)
        read.text = vision.text
        if isinstance(read, Event):
            read.edited = vision.edited
        return read

    def beside(self, subject: Subject) -> tuple[SeenVision, ...]:
        """A GM gets them all, and anyone else those that were read and have been revealed."""
        return tuple(self._known(subject).beside.get(subject.id, ()))

    def withholds(self, event: Event) -> bool:
        return self._is_public and event.id in self._known(event).withheld

    def allowed_events(self) -> Q:
        return ~Q(id__in=self._withheld_events()) if self._is_public else Q()

    def allowed_pages(self, through: str = "") -> Q:
        if not self._is_public:
            return Q()
        return ~Q(**{f"{through}id__in": self._standing().exclude(page=None).values("page")})

    @property
    def _is_public(self) -> bool:
        return self._reader_id == PUBLIC and bool(self._member.campaign.visions_are)

    def _standing(self) -> QuerySet[Vision]:
        return self._member.campaign.visions.standing()

    def _withheld_events(self) -> QuerySet[Event, UUID]:
        """Each scene that has a vision, with the comments and answers that could quote it."""
        openings = self._standing().exclude(event=None).values("event__submission")
        scenes = Event.objects.filter(Q(submission__in=openings) | Q(led_from__in=openings))
        around = Q(id__in=scenes) | Q(about__in=scenes) | Q(follows__in=scenes)
        return Event.objects.filter(around).values_list("id", flat=True)

    def _known(self, subject: Subject | None = None) -> _Known:
        campaign = self._member.campaign
        if not campaign.visions_are:
            return _NOTHING
        # A page that is being drawn can meet an event that was written after they were fetched.
        seq = subject.seq if isinstance(subject, Event) else 0
        if campaign.revision != self._revision or seq > self._last_seq:
            self._revision, self._last_seq = campaign.revision, max(campaign.last_seq, seq)
            self._fetched = self._fetch()
        return self._fetched

    def _fetch(self) -> _Known:
        is_gm = self._member.is_gm
        rows: QuerySet[Any] = self._member.campaign.visions.annotate(name=F("character__name"))
        if not is_gm:
            rows = rows.filter(Q(revealed=True) | Q(reader=self._reader_id), in_force=True)
        withheld = set(self._withheld_events()) if self._is_public else set()
        known = _Known({}, defaultdict(list), withheld)
        for each in rows:
            if is_gm or each.revealed:
                seen = SeenVision(each.id, each.name, each.text, each.in_force, each.revealed)
                known.beside[each.subject_id].append(seen)
            else:
                known.own.setdefault(each.subject_id, each)
        return known
