"""Pointing bonds at people. None of it is an event, and undo leaves it alone."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from campaign.models import Bond, Campaign, Character, Event, Membership, Page, PageName, User
from campaign.play import doubles, pages, stamps
from campaign.play.ledger import events_recorded, locked
from campaign.serving import long_work
from campaign.store.loading import load
from campaign.text.wiki_links import key_of
from campaign.visible import pages as visible
from campaign.visible.bonds import ties
from campaign.visible.known import known_from
from campaign.visible.viewer import Viewer, onlooker
from mechanics.errors import Forbidden, Refused

Someone = Page | Character

_AT_ONCE = 30
"""Bonds that are pointed under one lock, since each may need a page."""
_THEIR_OWN = re.compile(r"(?i:her|his|their|my) (?=[a-z])")
"""Two characters' "Her father" are two people."""


@receiver(events_recorded)
def point_new_bonds(campaign: Campaign, events: Sequence[Event], **signal: Any) -> None:
    """However a bond was made. One that an undo's reversal brings back keeps what it had."""
    made = [
        change["id"]
        for event in events
        if event.kind != Event.Kind.UNDO
        for change in event.changes
        if change["kind"] == "bond" and change["before"] is None
    ]
    if made:
        bonds = in_order(Bond.objects.filter(id__in=made))
        _point_new(campaign, bonds[:_AT_ONCE])
        if len(made) > _AT_ONCE:
            transaction.on_commit(lambda: _point_in_batches(campaign, list(bonds[_AT_ONCE:])))


def point_by_name(gm: Viewer, bonds: Sequence[Bond]) -> None:
    """Link bonds to people as if they were made now, so that one name means one person."""
    gm.require_gm()
    with _repointing(gm, []) as campaign:
        for run in _by_keeper(bonds[:_AT_ONCE]):
            _point_by_name(campaign, run)
    _point_in_batches(campaign, bonds[_AT_ONCE:])


def point(viewer: Viewer, bond: Bond, someone: Someone) -> None:
    if someone.id == bond.character_id:
        raise Refused("A character's bond is with someone else.", "person")
    with _repointing(viewer, [bond]):
        _set(Bond.objects.filter(id=bond.id), someone)


def merge(viewer: Viewer, double: Page, someone: Someone) -> None:
    """They were one person. Every bond moves over with its words, and `double` is deleted."""
    if double == someone:
        return
    if not viewer.controls(double.keeper_id):
        raise Forbidden("Only the GM and the page's keeper can merge it.")
    with _repointing(viewer, []) as campaign:
        double.refresh_from_db()
        if double.deleted:  # Another request has merged it.
            return
        doubles.pass_on_words(campaign, viewer, double, someone)
        _set(double.bonds.exclude(character=someone.id), someone)
        pages.delete(viewer, double)
        if isinstance(someone, Page) and _takes_the_name(viewer, someone, double):
            names = f"{someone.other_names}\n{double.name}".strip()
            pages.edit(viewer, someone, {"other_names": names})


def hand_over_pages(character: Character, player: User | None) -> None:
    """Give the bonds' pages to whoever now plays the character. It needs the lock."""
    by_a_gm = Membership.objects.filter(campaign=character.campaign_id, user=player, is_gm=True)
    theirs = Page.objects.filter(bonds__character=character, bonds__made_page=True)
    theirs.filter(audience=Page.Audience.EVERYONE).update(keeper=None if by_a_gm else player)


def name_for_a_page(bond: Bond) -> str:
    if own := _THEIR_OWN.match(bond.name):
        return f"{bond.character.name}'s {bond.name[own.end() :]}"
    return bond.name


def _point_new(campaign: Campaign, bonds: Iterable[Bond]) -> None:
    """A world that is full stops no bond from being made. The pages that fit are made."""
    for run in _by_keeper(bonds):
        try:
            with transaction.atomic():
                _point_by_name(campaign, run)
        except Refused:
            for bond in run:
                with suppress(Refused), transaction.atomic():
                    _point_by_name(campaign, [bond])


def _by_keeper(bonds: Iterable[Bond]) -> Iterator[list[Bond]]:
    """Runs of bonds whose new pages would have the same keeper and readers."""
    for _, run in groupby(bonds, lambda bond: (bond.character.player_id, bond.character.hidden)):
        yield list(run)


def _point_in_batches(campaign: Campaign, bonds: Sequence[Bond]) -> None:
    """If it is cut short, the rest stay only names, which the map offers to point."""
    for start in range(0, len(bonds), _AT_ONCE):
        batch = bonds[start : start + _AT_ONCE]
        seen_by = stamps.gms if all(bond.character.hidden for bond in batch) else stamps.everyone
        anyone = Viewer(Membership(campaign=campaign))
        with long_work.batch(), locked(anyone, seen_by, even_if_archived=True):
            _point_new(campaign, batch)


def _point_by_name(campaign: Campaign, run: Sequence[Bond]) -> None:
    """By what their own player sees, whoever acts. A page not made would betray a hidden one."""
    character = run[0].character
    members = campaign.memberships.select_related("user", "campaign")
    gm = Viewer(members.filter(is_gm=True).order_by("user")[0])
    player = members.filter(user=character.player_id, is_gm=False).first()
    eyes = gm if character.hidden else Viewer(player) if player else onlooker(campaign)
    audience = Page.Audience.GM if character.hidden else Page.Audience.EVERYONE
    keeper = eyes if player and not character.hidden else gm
    called = _bearers(eyes, {key_of(name_for_a_page(bond)) for bond in run})
    made: list[Page] = []
    pointed: list[tuple[Bond, Someone, bool]] = []
    for bond in run:
        name = name_for_a_page(bond)
        bearers = called[key_of(name)]
        if someone := next((each for each in bearers if each.id != bond.character_id), None):
            pointed.append((bond, someone, False))
        else:
            page = pages.unsaved(campaign, keeper, pages.NewPage(name, audience=audience))
            bearers.append(page)
            made.append(page)
            pointed.append((bond, page, True))
    if made:
        pages.save(campaign, keeper, made)
    for bond, someone, is_new in pointed:
        _set(Bond.objects.filter(id=bond.id), someone, made=is_new)


def _bearers(eyes: Viewer, keys: Collection[str]) -> defaultdict[str, list[Someone]]:
    """Who has each of these names: characters, then pages, then pages that are also called so."""
    bearers: defaultdict[str, list[Someone]] = defaultdict(list)
    for character in eyes.characters().only("name", "campaign").order_by("order"):
        bearers[key_of(character.name)].append(character)
    names = PageName.objects.filter(
        visible.readable(eyes, "page__"), campaign=eyes.campaign.id, key__in=keys
    ).exclude(page__kind=Page.Kind.HANDOUT)
    for name in names.select_related("page").order_by("-is_main", "page__audience", "page__name"):
        bearers[name.key].append(name.page)
    return bearers


def _set(bonds: QuerySet[Bond], someone: Someone, *, made: bool = False) -> None:
    page, character = (someone, None) if isinstance(someone, Page) else (None, someone)
    moved = bonds if made else bonds.exclude(to_page=someone.id)
    moved.update(to_page=page, to_character=character, made_page=made)


def in_order(bonds: QuerySet[Bond]) -> QuerySet[Bond]:
    """Hidden characters' last, so that they share a page that everyone can read."""
    bonds = bonds.select_related("character")
    return bonds.order_by("character__hidden", "character__order", "order")


def _takes_the_name(viewer: Viewer, page: Page, double: Page) -> bool:
    known_as = {key_of(name) for name in (page.name, *page.other_names.splitlines())}
    is_open = double.audience == Page.Audience.EVERYONE
    return is_open and visible.may_edit(viewer, page) and key_of(double.name) not in known_as


@contextmanager
def _repointing(viewer: Viewer, bonds: Sequence[Bond]) -> Iterator[Campaign]:
    """The lock. Only those to whom some bond then looks different are told."""
    for bond in bonds:
        viewer.require_control(bond.character)

    def sees_a_change(member: Viewer) -> bool:
        return ties(known_from(member, before)) != ties(known_from(member, after))

    with locked(viewer, sees_a_change) as campaign:
        before = load(campaign)
        yield campaign
        after = load(campaign)
