"""Whom else a bond may be with, to be linked or merged."""

from typing import NamedTuple

from campaign.models import Page
from campaign.text.wiki_links import key_of
from campaign.visible import pages
from campaign.visible.bonds import Suggestion, Tie, suggestions
from campaign.visible.known import KnownState

_MOST = 4


class Matches(NamedTuple):
    people: list[Suggestion]
    merges: bool


def may_link(known: KnownState, tie: Tie) -> bool:
    """What a player sees as only a name may be the GM's link to someone hidden."""
    return known.viewer.is_gm or not tie.person.is_only_a_name


def matches(known: KnownState, tie: Tie) -> Matches | None:
    """Those whose name holds all of this one's words, or the other way round."""
    if not may_link(known, tie):
        return None
    words = _words(tie.person.name)
    alike = [
        each
        for each in others(known, tie)
        if (theirs := _words(each.name)) <= words or words <= theirs
    ]
    return Matches(alike[:_MOST], mergeable(known, tie) is not None)


def others(known: KnownState, tie: Tie) -> list[Suggestion]:
    return [each for each in suggestions(known) if each.id not in (tie.owner.id, tie.person.id)]


def mergeable(known: KnownState, tie: Tie) -> Page | None:
    page = pages.page(known.viewer, tie.person.id) if tie.person.is_page else None
    return page if page and known.viewer.controls(page.keeper_id) else None


def _words(name: str) -> set[str]:
    return set(key_of(name).split())
