"""What waits for a member, worked out once. Every page and every notice shows this list."""

from collections.abc import Sequence

from campaign.models import BookLink
from campaign.text.paths import path_to
from campaign.visible.book_links import unanswered
from campaign.visible.dates import SeenDate, next_dates
from campaign.visible.earlier_players import IdentityQuestion, identity_questions
from campaign.visible.inbox import Addressed, inbox_of
from campaign.visible.known import KnownState, known_to_each
from campaign.visible.viewer import Viewer
from campaign.visible.waiting import characters, dates
from campaign.visible.waiting.items import Item, Kind

__all__ = ["Item", "Kind", "in_campaigns", "waiting_for"]


def waiting_for(viewers: Sequence[Viewer]) -> list[Item]:
    """What waits for one person, the most pressing first. More campaigns cost no more queries."""
    in_play = [each for each in viewers if not each.campaign.archived]
    found = in_campaigns(known_to_each(in_play), next_dates(in_play))
    return [*found, *map(_words, inbox_of(viewers))]


def in_campaigns(known: Sequence[KnownState], coming: Sequence[SeenDate | None]) -> list[Item]:
    """All of the list but the inbox, for a caller that has each campaign's state and next date."""
    items = [
        item
        for state, date in zip(known, coming, strict=True)
        for item in (*characters.for_the_viewer(state), *dates.about_the_date(state, date))
    ]
    items += map(_identity, identity_questions([each.viewer for each in known]))
    items += (_book(*each) for each in unanswered([each.viewer for each in known]))
    return sorted(items, key=lambda item: item.kind)


def _identity(question: IdentityQuestion) -> Item:
    key = f"identity {question.character_id} {question.player_id}"
    return Item(key, Kind.IDENTITY, question.gm, question.headline, question.url)


def _book(viewer: Viewer, link: BookLink) -> Item:
    path = f"{path_to('book_links', viewer.campaign.id)}#link-{link.id}"
    headline = f"{link} now has a public link. May your words be in it?"
    return Item(f"book {link.id}", Kind.BOOK, viewer, headline, path)


def _words(said: Addressed) -> Item:
    return Item(
        f"inbox {said.event.id}",
        Kind.WORDS,
        said.viewer,
        said.headline,
        said.url,
        quote="" if said.is_private else said.words,
        is_private=said.is_private,
        addressed=said,
    )
