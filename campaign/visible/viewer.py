"""Fetching and authorising, as one call.

An outsider gets 404 and learns nothing. A member without the right gets 403.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign import games
from campaign.models import (
    Campaign,
    Character,
    Event,
    Membership,
    Prompt,
    TimedLetter,
    User,
    schedule,
)
from campaign.store.loading import Snapshot
from campaign.store.snapshots import snapshots_of
from campaign.visible.audiences import Audiences
from campaign.visible.namesakes import told_apart
from campaign.visible.portrayal import Portrayal
from campaign.visible.visions import PUBLIC, Visions
from mechanics.ruleset import RuleSet
from mechanics.state import Actor

GM_IDLE_AFTER = timedelta(hours=6)


@dataclass(frozen=True)
class Viewer:
    """One member's place in one campaign."""

    membership: Membership
    read_only: bool = False
    """The GM is looking through this member's eyes."""
    tells_apart: bool = False
    """Characters of one name get longer ones. That is for pages, and not for files or the API."""
    campaign_label: str = ""
    """The campaign's longer name, if this person has another of the same name."""
    may_be_asked: bool = True
    """Whether they may be asked to roll. False spares reading the campaign for a banner."""
    post_is_due: bool = False
    """A timed letter of the campaign's has come to its day, and nothing has sent it yet."""
    eyes_of: int = PUBLIC
    """For an onlooker: the player whose own versions they read."""

    @property
    def campaign(self) -> Campaign:
        return self.membership.campaign

    @property
    def snapshot(self) -> Snapshot:
        """Secrets and all: `KnownState` has this member's part of it."""
        [snapshot] = snapshots_of([self.campaign]).values()
        return snapshot

    @property
    def campaign_name(self) -> str:
        return self.campaign_label or self.campaign.name

    @cached_property
    def portrayal(self) -> Portrayal:
        return Portrayal(self.snapshot, self.is_gm, self.tells_apart)

    def with_stored_names(self) -> "Viewer":
        return replace(self, tells_apart=False, campaign_label="")

    @property
    def rules(self) -> RuleSet:
        return games.rules_of(self.campaign)

    @property
    def user_id(self) -> int:
        return self.membership.user_id

    @property
    def is_gm(self) -> bool:
        return self.membership.is_gm

    @cached_property
    def veiled(self) -> bool:
        """The game's scores are hidden from this member."""
        return not self.is_gm and games.hides_scores(self.campaign)

    @property
    def actor(self) -> Actor:
        return self.actor_in(self.campaign)

    def actor_in(self, campaign: Campaign) -> Actor:
        gm_idle = timezone.now() - campaign.gm_active_at >= GM_IDLE_AFTER
        return Actor(self.is_gm, gm_idle, today=timezone.localdate())

    @cached_property
    def next_date(self) -> schedule.SessionDate | None:
        return schedule.next_date(self.campaign)

    def controls(self, player_id: int | None) -> bool:
        return self.is_gm or player_id == self.user_id

    def require_gm(self) -> None:
        if not self.is_gm:
            raise PermissionDenied("Only the GM can do that.")

    def require_control(self, character: Character) -> None:
        if not self.controls(character.player_id):
            raise PermissionDenied(f"Only the GM and {character.name}'s player can do that.")

    def characters(self) -> QuerySet[Character]:
        standing = Character.objects.filter(campaign=self.campaign, undone=False)
        return standing if self.is_gm else standing.filter(hidden=False)

    def character(self, id: UUID | str) -> Character:
        return get_object_or_404(self.characters(), id=id)

    @cached_property
    def audiences(self) -> Audiences:
        return Audiences(self.user_id, self.is_gm, self.veiled)

    @cached_property
    def visions(self) -> Visions:
        return Visions(self.membership, self.eyes_of or self.user_id)

    def may_read(self, event: Event, player_id: int | None) -> bool:
        """`player_id` is who plays the event's character."""
        return self.audiences.include(event, player_id) and not self.visions.withholds(event)

    def events(self) -> QuerySet[Event]:
        """The events that this member may read."""
        readable = self.audiences.of_events() & self.visions.allowed_events()
        return Event.objects.filter(readable, campaign=self.campaign.id)

    def event(self, id: UUID | str) -> Event:
        return get_object_or_404(self.events(), id=id)

    def place_of(self, event_id: UUID) -> int:
        """The sequence number that a cursor stands for."""
        return get_object_or_404(self.events().only("seq"), id=event_id).seq


def viewer_of(user: User, campaign_id: UUID) -> Viewer:
    membership = Membership.objects.select_related("campaign").filter(
        campaign=campaign_id, user=user
    )
    try:
        found = membership.get()
    except Membership.DoesNotExist:
        raise Http404 from None
    found.user = user
    return Viewer(found)


def viewers_of(user: User) -> list[Viewer]:
    memberships = user.memberships.select_related("campaign")
    return [Viewer(each) for each in sorted(memberships, key=_age)]


def viewers_for_pages(user: User) -> list[Viewer]:
    memberships = sorted(_memberships(user.id), key=_age)
    for each in memberships:
        each.user = user
    labels = told_apart({each.campaign.id: (each.campaign.name, "") for each in memberships})
    return [
        Viewer(
            each,
            tells_apart=True,
            campaign_label=labels.get(each.campaign.id, ""),
            may_be_asked=each.asked,
            post_is_due=each.post_is_due,
        )
        for each in memberships
    ]


def _memberships(user: int) -> QuerySet[Any]:
    requests = Prompt.objects.filter(requested=True, optional=False, character__player=user)
    own = Membership.objects.filter(user=user).select_related("campaign")
    return own.annotate(
        asked=Exists(requests.filter(campaign=OuterRef("campaign"))),
        post_is_due=Exists(TimedLetter.objects.due().filter(campaign=OuterRef("campaign"))),
    )


def _age(member: Membership) -> datetime:
    return member.campaign.created_at


def onlooker(campaign: Campaign) -> Viewer:
    """A player with no character, who sees just what every player may, and all see alike."""
    return Viewer(Membership(campaign=campaign, user_id=PUBLIC), read_only=True)


def for_passing_on(member: Viewer) -> Viewer:
    """An onlooker, but with a player's own versions: a gap in their copy would show one up."""
    return replace(onlooker(member.campaign), eyes_of=PUBLIC if member.is_gm else member.user_id)
