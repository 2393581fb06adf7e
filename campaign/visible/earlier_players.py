"""An imported copy's characters whose new player may be the one who had them before."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from campaign.models import Character, Event, Page, Submission
from campaign.text.paths import path_to
from campaign.visible.viewer import Viewer

BY_ITS_PLAYER = Q(by_gm=False, about=None) & ~Q(action="lapse")
"""The events that show who has played a character. Anyone's action can make a request lapse."""


class IdentityQuestion(NamedTuple):
    gm: Viewer
    character_id: UUID
    character: str
    player_id: int
    player: str
    earlier_player: str | None
    """Their name in the original, if they wrote anything."""
    denied: bool
    """A GM has said that this is someone else."""

    @property
    def headline(self) -> str:
        earlier = f" as {self.earlier_player}" if self.earlier_player else ""
        return f"Is {self.player} the person who played {self.character}{earlier} before?"

    @property
    def url(self) -> str:
        return path_to("identify", self.gm.campaign.id, self.character_id)


def identity_questions(
    viewers: Sequence[Viewer], *, with_denied: bool = False
) -> list[IdentityQuestion]:
    """The questions for the GMs among these. Only an imported copy can have any."""
    gms = {each.campaign.id: each for each in viewers if each.is_gm and not each.campaign.archived}
    first = Submission.objects.filter(campaign__in=gms, key=Submission.imported_key(1))
    if not (copies := list(first.values_list("campaign", flat=True))):
        return []
    characters = _with_words_withheld().filter(campaign__in=copies)
    if not with_denied:
        characters = characters.exclude(identified=F("player"))
    written = Event.objects.filter(author_character=OuterRef("pk")).order_by("-seq")
    characters = characters.annotate(earlier=Subquery(written.values("author_name")[:1]))
    columns = ("campaign", "identified", "id", "name", "player", "player__username", "earlier")
    rows = characters.order_by("order").values_list(*columns)
    return [
        IdentityQuestion(gms[campaign], id, name, player, username, earlier, identified == player)
        for campaign, identified, id, name, player, username, earlier in rows
    ]


def _with_words_withheld() -> QuerySet[Any]:
    it, player = OuterRef("pk"), OuterRef("player")
    withheld = (
        Event.objects.filter(Q(author=None) | ~Q(author=player), author_character=it),
        Event.objects.filter(Q(confidant=None) | ~Q(confidant=player), confidant_character=it),
        Event.objects.filter(character=it, sealed=True),
        Page.objects.filter(Q(keeper=None) | ~Q(keeper=player), keeper_character=it),
        Page.objects.filter(reader_characters=it),
        # A published book leaves out the words on the sheet until the GM has answered.
        Event.objects.filter(
            BY_ITS_PLAYER, character=it, author=None, campaign__book_links__isnull=False
        ),
    )
    played = Character.objects.filter(undone=False, player__isnull=False)
    return played.filter(reduce(or_, (Q(Exists(each)) for each in withheld)))
