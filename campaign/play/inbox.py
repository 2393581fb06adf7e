"""Whom an event is addressed to, and clearing what they have seen."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Campaign, Character, Event, InboxItem, Membership
from campaign.play import stamps
from campaign.text.mentions import mentioned
from campaign.visible.absences import Absence, missed_anything
from campaign.visible.inbox import thread_of
from campaign.visible.viewer import Viewer
from mechanics.common.presence import mark_back
from mechanics.state import Audience

Reason = InboxItem.Reason

_ASKING = {Event.QUESTION: Reason.QUESTION, Event.LETTER: Reason.LETTER}


def deliver(event: Event, addressees: Sequence[tuple[Viewer, Reason]]) -> None:
    """Every item is made here. Nobody is told of their own words, twice, or of a secret."""
    if addressees:
        player_id = event.character.player_id if event.character else None
        items = [
            InboxItem(member=member.membership, event=event, reason=reason)
            for member, reason in addressees
            if event.author_id != member.user_id and member.may_read(event, player_id)
        ]
        InboxItem.objects.bulk_create(items, ignore_conflicts=True)


def announce(campaign: Campaign, events: Sequence[Event]) -> None:
    """Fill inboxes from events that have just been saved. It needs the campaign's lock."""
    group = _Group(campaign)
    for event in events:
        deliver(event, list(group.addressees(event)))
        if event.action == Event.ANSWER or (event.follows and event.follows.action == Event.LETTER):
            _settle(event)
    group.announce_mentions(events)


def announce_mentions(campaign: Campaign, events: Sequence[Event]) -> None:
    """Tell of mentions in events whose words or readers have changed. It needs the lock."""
    _Group(campaign).announce_mentions(events)


def opened(viewer: Viewer, event: Event) -> None:
    """Its page shows its comments and answers too. What asks for an answer goes on waiting."""
    shown = Q(event=event) | Q(event__about=event) | Q(event__follows=event)
    if event.outcome_of:
        shown |= Q(event__follows=event.outcome_of)
    _clear(viewer, _items(viewer).filter(shown).exclude(reason__in=InboxItem.AWAITING_AN_ANSWER))


def dismiss(viewer: Viewer, event: Event) -> None:
    """Dismiss an event and the thread that led up to it, but not what has been said since."""
    subject = thread_of(event)
    thread = (
        Q(event=subject)
        | Q(event__about=subject)
        | Q(event__follows=subject) & Q(event__by_gm=True)
    )
    _clear(viewer, _items(viewer).filter(thread, event__seq__lte=event.seq))


def caught_up(viewer: Viewer, absence: Absence) -> None:
    _clear(viewer, _items(viewer).filter(event=absence.return_id))


def brief(gm: Membership) -> None:
    """Give a new GM the doings and flags that wait. An imported copy has no inbox to go by."""
    events = gm.campaign.events.filter(undone=False, withdrawn=False)
    outcomes = Event.objects.filter(follows=OuterRef("pk"), action=Event.ANSWER)
    dismissed = InboxItem.objects.filter(event=OuterRef("pk"), reason=Reason.ACTIVITY, cleared=True)
    doings = events.filter(~Exists(outcomes), ~Exists(dismissed), action=Event.SOMETHING_ELSE)
    flags = events.filter(action="flag", about__flagged=True)
    items = [
        InboxItem(member=gm, event_id=id, reason=reason)
        for waiting, reason in ((doings, Reason.ACTIVITY), (flags, Reason.FLAG))
        for id in waiting.order_by("seq").values_list("id", flat=True)
    ]
    InboxItem.objects.bulk_create(items, ignore_conflicts=True)


def relieve(former_gm: Membership) -> None:
    """Take away what only a GM can answer. Clearing it would pass for dismissing it."""
    former_gm.inbox.filter(reason__in=(Reason.ACTIVITY, Reason.FLAG), cleared=False).delete()


def put_open_questions(character: Character) -> None:
    """Put the GM's open questions and letters to the character's new player. It needs the lock."""
    players = Membership.objects.filter(campaign=character.campaign_id, is_gm=False)
    if (member := players.filter(user__characters=character).first()) is None:
        return
    theirs = Q(character=character) | Q(author_character=character) | Q(author=member.user_id)
    answers = Event.objects.filter(theirs, follows=OuterRef("pk"))
    # A question to all is for the members of its day, whom an imported one has lost.
    for_them = Q(character=character) | Q(character=None, author=None)
    viewer = Viewer(member)
    questions = viewer.events().filter(for_them, action__in=_ASKING, undone=False)
    for question in questions.filter(~Exists(answers)).select_related("character").order_by("seq"):
        deliver(question, [(viewer, _ASKING[question.action])])


def _settle(answer: Event) -> None:
    """A player's answer does for that player, and one GM's for all of them."""
    answered = Q(reason=Reason.ACTIVITY) | Q(member__user=answer.author_id)
    InboxItem.objects.filter(answered, event=answer.follows_id).update(cleared=True)


def _items(viewer: Viewer) -> QuerySet[InboxItem]:
    return InboxItem.objects.filter(member=viewer.membership, cleared=False)


def _clear(viewer: Viewer, items: QuerySet[InboxItem]) -> None:
    if not viewer.read_only and (ids := list(items.values_list("id", flat=True))):
        InboxItem.objects.filter(id__in=ids).update(cleared=True)
        # The count in their other tabs follows.
        stamps.move_for([viewer])


class _Group:
    """A campaign's people, who are fetched only once an event is addressed to someone."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._named: dict[str, set[int | None]] = {}

    @cached_property
    def members(self) -> list[Viewer]:
        return [Viewer(each) for each in self.campaign.memberships.select_related("user")]

    @cached_property
    def names(self) -> list[tuple[str, int | None]]:
        """What can follow an `@`, and the user whom it reaches."""
        known = self.campaign.characters.filter(hidden=False, undone=False)
        characters = list(known.values_list("name", "player"))
        first_names = [(name.partition(" ")[0], player) for name, player in characters]
        usernames = [(each.membership.user.username, each.user_id) for each in self.members]
        return [*usernames, *characters, *first_names]

    def addressees(self, event: Event) -> Iterator[tuple[Viewer, Reason]]:
        """Someone who is named twice keeps the first reason."""
        for members, reason in self._addressed(event):
            yield from ((member, reason) for member in members)

    def announce_mentions(self, events: Sequence[Event]) -> None:
        # A party-wide action repeats its words for each character.
        told = set()
        for event in filter(self._may_mention, events):
            player_id = event.character.player_id if event.character else None
            for member in self.members:
                words = f"{event.title}\n{member.visions.as_read(event).text}"
                telling = (member.user_id, event.submission_id, words)
                is_new = telling not in told and member.may_read(event, player_id)
                if is_new and member.user_id in self._named_in(words):
                    told.add(telling)
                    deliver(event, [(member, Reason.MENTION)])

    def _may_mention(self, event: Event) -> bool:
        if "@" in event.title + event.text:
            return True
        may_vary = self.campaign.visions_are and event.by_gm and event.text
        return bool(may_vary) and event.visions.filter(text__contains="@").exists()

    def _named_in(self, words: str) -> set[int | None]:
        if words not in self._named:
            found = mentioned(words, (name for name, _ in self.names))
            self._named[words] = {user for name, user in self.names if name in found}
        return self._named[words]

    def _addressed(self, event: Event) -> Iterator[tuple[list[Viewer], Reason]]:
        in_private = event.audience != Audience.EVERYONE
        if event.action == "flag":
            yield self._gms(), Reason.FLAG
        elif event.action == Event.SOMETHING_ELSE:
            yield self._gms(), Reason.ACTIVITY
        elif event.action == Event.FREE_ROLL and in_private and not event.by_gm:
            yield self._gms(), Reason.ROLL
        elif event.action == Event.QUESTION:
            players = [each for each in self.members if not each.is_gm]
            yield self._player(event) if event.character_id else players, Reason.QUESTION
        elif event.action == Event.LETTER:
            yield self._player(event), Reason.LETTER
        elif event.action == Event.LEARN_CLUE:
            yield self._player(event), Reason.CONFIDENCE
        elif event.follows:
            yield self._users(event.follows.author_id) + self._player(event), Reason.ANSWER
        elif event.action == mark_back.key:
            behind = [each for each in self._player(event) if missed_anything(each, event)]
            yield behind, Reason.RETURN
        elif event.kind == Event.Kind.COMMENT and event.about:
            thread = event.about.replies.filter(kind=Event.Kind.COMMENT)
            authors = (event.about.author_id, *thread.values_list("author", flat=True).distinct())
            yield self._users(*authors) + self._player(event), Reason.REPLY
            if in_private and not event.by_gm:
                yield self._gms(), Reason.CONFIDENCE
        elif event.kind == Event.Kind.WRITING and in_private:
            yield self._player(event) if event.by_gm else self._gms(), Reason.CONFIDENCE

    def _gms(self) -> list[Viewer]:
        return [each for each in self.members if each.is_gm]

    def _player(self, event: Event) -> list[Viewer]:
        return self._users(event.character.player_id) if event.character else []

    def _users(self, *ids: int | None) -> list[Viewer]:
        return [each for each in self.members if each.user_id in ids]
