"""Events as one viewer reads them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaign import games
from campaign.games.sentences import dated, sentences, tellings
from campaign.models import Event
from campaign.models.history import handout_line_in
from campaign.text.paths import path_to
from campaign.text.wiki_links import as_labels
from campaign.visible.bonds import find_tie
from campaign.visible.faces import Face, face_for
from campaign.visible.known import known_to
from campaign.visible.threads import ends_of_threads
from campaign.visible.viewer import Viewer
from campaign.visible.visions import SeenVision
from mechanics.log import Source
from mechanics.rolls import FATE, Modifier, die_name
from mechanics.state import Audience

FEW_COMMENTS = 5
PAGE_OF_COMMENTS = 50
EVERY_COMMENT = 10**9
AUDIENCES = {
    Audience.EVERYONE: "Everyone",
    Audience.PLAYER: "Its player and the GM",
    Audience.GM: "The GM alone",
}
UNREAD_COLUMNS = (
    *("changes", "scores", "read_shared"),
    *("author_character", "confidant_character"),
)
_SOURCES = {
    Source.ROLLED: "rolled by the site",
    Source.TYPED: "dice typed in",
    Source.CHOSEN: "outcome chosen, no dice kept",
}


class Die(NamedTuple):
    sides: int
    face: int
    kept: bool
    subtracted: bool

    @property
    def name(self) -> str:
        return die_name(self.sides)

    @property
    def shown(self) -> str:
        if self.sides == FATE:
            return ("0", "+", "−")[self.face]
        return f"−{self.face}" if self.subtracted else str(self.face)


class SeenRoll(NamedTuple):
    label: str
    dice: tuple[Die, ...]
    modifiers: tuple[str, ...]
    total: int | None
    target: str
    outcome: str
    notes: tuple[str, ...]
    """The modifiers that add nothing to the total, such as advantage."""

    @property
    def addends(self) -> list[str]:
        return [each for each in self.modifiers if each not in self.notes]

    @property
    def is_a_sum(self) -> bool:
        """Otherwise the total would only repeat the one die that counts."""
        kept = [die.face for die in self.dice if die.kept]
        multiplied = len(kept) == 1 and (self.total or 0) > kept[0]
        return self.total is not None and (len(self.addends) + len(kept) > 1 or multiplied)

    @property
    def verdict(self) -> str:
        """The outcome, unless it only names the total."""
        return "" if self.outcome.split()[-1:] == [str(self.total)] else self.outcome


class SeenEvent(NamedTuple):
    id: UUID
    campaign_id: UUID
    kind: str
    action: str
    mark: str
    character_id: UUID | None
    character_name: str
    face: Face | None
    author_name: str
    happened_at: datetime
    entered_later: bool
    game_time: str
    session: int
    in_downtime: bool
    audience: str
    audience_label: str
    """Empty if it is for everyone."""
    sentences: tuple[str, ...]
    rolls: tuple[SeenRoll, ...]
    dice_source: str
    title: str
    text: str
    """The text with each link as its label."""
    written: str
    """The text as typed, for the `markdown` filter alone: a link can name a hidden page."""
    edited: bool
    withdrawn: bool
    undone: bool
    struck: bool
    flagged: bool
    in_chronicle: str
    invites_a_line: bool
    about_id: UUID | None
    replies: tuple["SeenEvent", ...]
    answering: "SeenEvent | None" = None
    """What a comment or an answer is to, where it is told apart from that."""
    earlier_comments_url: str = ""
    is_a_letter: bool = False
    """Then its face is that of the bond who wrote it."""
    visions: tuple[SeenVision, ...] = ()

    def __hash__(self) -> int:
        """A cheap hash for `fragments.drawn`: hashing every field costs more than the lookup."""
        return self.id.int

    @property
    def url(self) -> str:
        return path_to("event", self.campaign_id, self.id)

    @property
    def handout_line(self) -> str:
        return as_labels(handout_line_in(self.action, self.written))

    @property
    def period(self) -> str:
        return period(self.session, self.in_downtime)

    @property
    def dice_label(self) -> str:
        return _SOURCES[Source(self.dice_source)] if self.dice_source else ""

    @property
    def summary(self) -> str:
        return " ".join(self.sentences) or self.title or self.text


def period(session: int, in_downtime: bool) -> str:
    if not session:
        return "Before the first game session"
    return f"{'Downtime after game' if in_downtime else 'Game'} session {session}"


def for_reading(events: QuerySet[Event]) -> QuerySet[Event]:
    """Leaves behind the columns that no reader gets."""
    return events.defer(*UNREAD_COLUMNS)


def with_players(few: QuerySet[Event]) -> QuerySet[Any]:
    """A few events with their characters' players, as `readable_among` needs them.

    Given the campaign or an order as well, SQLite would walk its whole history to find them.
    """
    return for_reading(few).annotate(player_id=F("character__player"))


def with_ids(ids: Collection[UUID]) -> QuerySet[Any]:
    return with_players(Event.objects.filter(id__in=ids))


def readable_among(viewers: Sequence[Viewer], found: Iterable[Any]) -> list[tuple[Viewer, Event]]:
    """Those of the events `with_players` that their campaign's viewer may read, oldest first."""
    by_campaign = {viewer.campaign.id: viewer for viewer in viewers}
    return [
        (viewer, event)
        for event in sorted(found, key=lambda event: event.seq)
        if (viewer := by_campaign.get(event.campaign_id))
        and viewer.may_read(event, event.player_id)
    ]


def see(viewer: Viewer, event: Event, replies: Iterable[Event] = ()) -> SeenEvent:
    """An event as the viewer sees it. They must be allowed to read it."""
    campaign, veiled = viewer.campaign, viewer.veiled
    event = viewer.visions.as_read(event)
    rules = games.rules_wording(campaign, event)
    told = [telling for telling, _ in tellings(rules, event.facts)]
    name = viewer.portrayal.name_of(event.character_id, event.character_name)
    return SeenEvent(
        id=event.id,
        campaign_id=campaign.id,
        kind=event.kind,
        action=event.action,
        mark=event.mark,
        character_id=event.character_id,
        character_name=name,
        face=_face(viewer, event) if name else None,
        author_name=event.author_name,
        happened_at=event.happened_at,
        entered_later=event.entered_later,
        game_time=campaign.moment(event.minute),
        session=event.session,
        in_downtime=event.in_downtime,
        audience=event.audience,
        audience_label=_audience_label(viewer, event),
        sentences=sentences(
            rules,
            dated(campaign, event.facts),
            name,
            veiled=veiled,
            pronouns=viewer.portrayal.pronouns_of(event.character_id),
        ),
        rolls=tuple(seen_roll(roll, veiled) for roll in event.rolls_for(veiled=veiled)),
        dice_source=event.dice_source,
        title=event.title,
        text=as_labels(event.text),
        written=event.text,
        edited=event.edited,
        withdrawn=event.withdrawn,
        undone=event.undone,
        struck=event.struck,
        flagged=event.flagged and viewer.is_gm,
        in_chronicle=event.in_chronicle,
        invites_a_line=any(each.invites and (each.open or not veiled) for each in told),
        about_id=event.about_id,
        is_a_letter=event.action == Event.LETTER,
        visions=viewer.visions.beside(event),
        replies=tuple(see(viewer, reply) for reply in replies),
    )


def _face(viewer: Viewer, event: Event) -> Face:
    if event.action == Event.LETTER:
        tie = find_tie(known_to(viewer), event.bond_id)
        return tie.person.face if tie else face_for(event.title)
    return viewer.portrayal.face_of(event.character_id, event.character_name)


def _audience_label(viewer: Viewer, event: Event) -> str:
    if event.audience == Audience.EVERYONE:
        return ""
    if event.audience != Audience.GM or event.confidant_id is None:
        return AUDIENCES[Audience(event.audience)]
    if event.confidant_id == viewer.user_id:
        return "The GM and me"
    return (
        f"The GM and {event.author_name if event.confidant_id == event.author_id else 'one player'}"
    )


def related_to(
    viewers: Sequence[Viewer],
    events: Sequence[Event],
    comments: int = FEW_COMMENTS,
    before: int | None = None,
) -> list[Event]:
    """What these events answer, and enough replies to show their newest `comments`. One query."""
    replied_to = {event.id for event in events if event.has_replies}
    subjects = set(filter(None, map(subject_of, events)))
    if not (replied_to or subjects):
        return []
    replies = Event.objects.filter(about__in=replied_to, undone=False)
    newest = ends_of_threads(replies.filter(seq__lt=before) if before else replies, comments + 1)
    related = with_players(Event.objects.filter(Q(id__in=newest) | Q(id__in=subjects)))
    return [event for _, event in readable_among(viewers, related)]


def see_with_replies(
    viewer: Viewer,
    events: Sequence[Event],
    related: Sequence[Event] | None = None,
    comments: int = FEW_COMMENTS,
) -> list[SeenEvent]:
    """Each event with its newest `comments`, the reason it was struck and what it answers."""
    subjects = {event.id: id for event in events if (id := subject_of(event))}
    related = related_to([viewer], events, comments) if related is None else related
    found = {each.id: each for each in related}
    replies = defaultdict(list)
    for reply in found.values():
        if reply.kind not in (Event.Kind.UNDO, Event.Kind.WRITING) and not reply.undone:
            replies[reply.about_id].append(reply)
    seen = {event.id: _see_end(viewer, event, replies[event.id], comments) for event in events}
    for id, subject_id in subjects.items():
        if subject_id in found:
            seen[id] = seen[id]._replace(answering=see(viewer, found[subject_id]))
    return [seen[event.id] for event in events]


def see_thread(viewer: Viewer, event: Event, before: UUID | None) -> SeenEvent:
    """An event for its own page, which has more of its comments and goes back through the rest."""
    place = viewer.place_of(before) if before else None
    related = related_to([viewer], [event], PAGE_OF_COMMENTS, place)
    [seen] = see_with_replies(viewer, [event], related, PAGE_OF_COMMENTS)
    if not seen.earlier_comments_url:
        return seen
    oldest = next(each for each in seen.replies if each.kind == Event.Kind.COMMENT)
    return seen._replace(earlier_comments_url=f"{seen.url}?before={oldest.id}")


def _see_end(viewer: Viewer, event: Event, replies: Sequence[Event], comments: int) -> SeenEvent:
    earlier = {*[each.id for each in replies if each.kind == Event.Kind.COMMENT][:-comments]}
    seen = see(viewer, event, (each for each in replies if each.id not in earlier))
    return seen._replace(earlier_comments_url=seen.url) if earlier else seen


def subject_of(event: Event) -> UUID | None:
    if event.kind == Event.Kind.COMMENT:
        return event.about_id
    return event.follows_id if event.action == Event.ANSWER else None


def seen_roll(roll: Mapping[str, Any], veiled: bool) -> SeenRoll:
    graded = roll["open"] or not veiled
    return SeenRoll(
        label=roll["label"],
        dice=tuple(Die(*die) for die in roll["dice"]),
        modifiers=tuple(str(Modifier(*modifier)) for modifier in roll["modifiers"]),
        total=roll["total"],
        target=roll["target"] if graded else "",
        outcome=roll["outcome"] if graded else "",
        notes=tuple(name for name, amount in roll["modifiers"] if amount is None),
    )
