"""The write path: lock the campaign, load its state, and save state and events together.

The rows always equal what the events' `changes` add up to, which `manage.py verify` checks.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, time
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.dispatch import Signal
from django.http import Http404
from django.utils import timezone

from campaign.games.sentences import sentences
from campaign.models import Campaign, Event, Submission, bulk
from campaign.play import inbox, keys, stamps
from campaign.play.event_values import event_values
from campaign.store import indexes, rows, scene_links, tones
from campaign.store.loading import load
from campaign.store.private_notes import private_notes_in
from campaign.visible.known import looks_different, standpoint
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.errors import Forbidden, Refused
from mechanics.facts import Fact
from mechanics.log import Dice, Log, Source
from mechanics.state import Audience, Phase, State

events_recorded = Signal()
"""Sent inside the transaction, with `campaign` and its new `events`."""

_INHERITED = (
    *("character_id", "character_name", "audience", "secret"),
    *("confidant_id", "confidant_character_id", "sealed"),
)


class Ledger:
    """A locked campaign, and what is about to be added to it."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.loaded = load(campaign)
        self.state = self.loaded.state
        self.players = dict(self.loaded.players)
        self.now = timezone.now()
        self.submissions: list[Submission] = []
        self.events: list[Event] = []
        self.character_extras: dict[str, dict[str, Any]] = {}
        """Columns of a new character's row that the rules do not know, such as who plays it."""
        self._compared: dict[Hashable, bool] = {}

    def sign(self, author: Viewer, key: str = "", digest: str = "") -> None:
        """Open a submission, to which the following events belong."""
        self.author = author
        submission = Submission(campaign=self.campaign, key=key or uuid4().hex, digest=digest)
        self.submissions.append(submission)

    @contextmanager
    def playing(self, dice: Dice) -> Iterator[Log]:
        """Hand the rules a log, and make events of what they write in it."""
        log = Log(self.state, self.author.actor_in(self.campaign), dice, lambda: str(uuid4()))
        yield log
        dice.finish()
        for entry, after in log.told():
            self.state = after
            event = self.add(entry.before, **event_values(entry, after, dice.source))
            event.entered_later |= event.dice_source == Source.CHOSEN

    def add(self, before: State | None = None, facts: Sequence[Fact] = (), **values: Any) -> Event:
        """Append an event, which took the state from `before` to what it is now."""
        table = self.state.table
        tables = (table, before.table if before else table)
        played_on = next((each.played_on for each in tables if each.played_on), "")
        later = bool(played_on) and self.author.is_gm
        self.campaign.last_seq += 1
        usual = {
            "campaign": self.campaign,
            "seq": self.campaign.last_seq,
            "submission": self.submissions[-1],
            "author_id": self.author.user_id,
            "author_name": self.author.membership.user.username,
            "by_gm": self.author.is_gm,
            "happened_at": _during(played_on) if later else self.now,
            "entered_later": later,
            "minute": table.clock,
            "session": table.session,
            "in_downtime": all(each.phase is Phase.DOWNTIME for each in tables),
            "audience": Audience.EVERYONE,
            "rules_version": table.rules_version,
            "facts": [{"key": telling.key, "data": dict(data)} for telling, data in facts],
        }
        event = Event(**usual | values)
        if about := values.get("about"):
            # It has the same readers, and the name that they knew: the NPC may be hidden by now.
            for name in _INHERITED:
                setattr(event, name, getattr(about, name))
        elif character := self.state.characters.get(str(event.character_id)):
            event.character_name = character.name
            if character.hidden:
                event.audience = Audience.GM
        rules = self.state.ruleset
        if rules.secrecy and event.facts and not (event.rolls or event.text):
            event.secret |= not sentences(rules, event.facts, "", veiled=True)
        self.events.append(event)
        return event

    def save(self) -> None:
        if not self.events:
            return
        campaign = self.campaign
        Submission.objects.bulk_create(self.submissions)
        scene_links.link(campaign, self.events)
        tones.choose(campaign, self.events)
        bulk.Insert(Event, self.events).run()
        if replied_to := [
            e.about_id for e in self.events if e.about_id and e.kind != Event.Kind.UNDO
        ]:
            Event.objects.filter(id__in=replied_to).update(has_replies=True)
        rows.save_state(campaign, self.loaded.state, self.state, self.events, self.character_extras)
        # What the GM does in secret must not show in whether players count as on their own.
        # Nor is a letter a sign of the GM, since it may have been written days ago.
        in_person = (each for each in self.events if each.action != Event.LETTER)
        if any(e.by_gm and e.audience != Audience.GM and not e.secret for e in in_person):
            campaign.gm_active_at = timezone.now()
        campaign.save(update_fields=["last_seq", "gm_active_at", *rows.TABLE_FIELDS])
        self._name_characters()
        indexes.add(campaign, self.events)
        inbox.announce(campaign, self.events)
        events_recorded.send(Campaign, campaign=campaign, events=self.events)

    def player_of(self, character_id: object) -> int | None:
        played_by = self.players.get(str(character_id))
        return played_by.user_id if played_by else None

    def is_seen_by(self, member: Viewer) -> bool:
        return bool(self.events_for(member)) or self._looks_different(member)

    def news_for(self, member: Viewer) -> list[Event]:
        return [each for each in self.events_for(member) if each.author_id != member.user_id]

    def events_for(self, member: Viewer) -> list[Event]:
        return [e for e in self.events if member.may_read(e, self.player_of(e.character_id))]

    def _name_characters(self) -> None:
        before = self.loaded.state.characters
        names = {
            id: character.name
            for id, character in self.state.characters.items()
            if id not in before or before[id].name != character.name
        }
        were_hidden = [id for id in names if id in before and before[id].hidden]
        for npc in self.campaign.characters.filter(id__in=were_hidden):
            link_index.forget_guesses(npc)
        link_index.name_characters(self.campaign, names, by_gm=all(e.by_gm for e in self.events))

    def _looks_different(self, member: Viewer) -> bool:
        before = self.loaded
        notes = {**before.private_notes, **private_notes_in(self.events)}
        after = replace(before, state=self.state, players=self.players, private_notes=notes)
        sort = (standpoint(member, before), standpoint(member, after))
        if sort not in self._compared:
            self._compared[sort] = before != after and looks_different(member, before, after)
        return self._compared[sort]


@contextmanager
def locked(
    viewer: Viewer,
    seen_by: stamps.Witnesses,
    *,
    news: stamps.News = stamps.no_news,
    even_if_archived: bool = False,
) -> Iterator[Campaign]:
    """A transaction in which nobody else writes to the campaign. `seen_by` is asked at its end."""
    if viewer.read_only:
        raise Forbidden("You are viewing as a player, which changes nothing.")
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().filter(id=viewer.campaign.id).first()
        if campaign is None or campaign.deleted:
            raise Http404
        if campaign.archived and not even_if_archived:
            raise Refused("This campaign is archived. The GM can bring it back in its settings.")
        yield campaign
        campaign.revision = uuid4()
        if Campaign.objects.filter(id=viewer.campaign.id).update(revision=campaign.revision):
            stamps.move(campaign, seen_by, news)
    viewer.membership.campaign = campaign


@contextmanager
def writing(viewer: Viewer, *, even_if_archived: bool = False) -> Iterator[Ledger]:
    ledger: Ledger
    with locked(
        viewer,
        lambda member: ledger.is_seen_by(member),
        news=lambda member: ledger.news_for(member),
        even_if_archived=even_if_archived,
    ) as campaign:
        ledger = Ledger(campaign)
        yield ledger
        ledger.save()


def once(
    viewer: Viewer, key: str, content: object, write: Callable[[Ledger], object]
) -> list[Event]:
    """Do `write` as one submission, unless this key has done so: then give the same events again.

    `content` is what was sent, so that a key which comes back with something else is refused.
    """
    with writing(viewer) as ledger:
        if earlier := keys.submitted(viewer, key):
            keys.require_same(earlier, content)
            return sorted(earlier.events.all(), key=lambda event: event.seq)
        ledger.sign(viewer, key and keys.stored_form(viewer, key), keys.digest(content))
        write(ledger)
    return ledger.events


def _during(day: str) -> datetime:
    """At 10:00 UTC it is the same date from Hawaii to New Zealand, as it is not at noon."""
    return datetime.combine(date.fromisoformat(day), time(10), UTC)
