"""A file has no accounts, so a character stands in for the player who wrote or may read an event.

`play.earlier_players` links the event to an account again, when the GM says who that player is.
"""

from collections import defaultdict
from typing import TypeVar

from django.db.models import F

from campaign.exchange.campaign_file.values import Values
from campaign.models import Campaign, Event
from mechanics.state import Audience

T = TypeVar("T")
COLUMNS = ("author", "confidant")
_WORDS = (Event.Kind.WRITING, Event.Kind.COMMENT)


def is_for_an_earlier_player(event: Values) -> bool:
    """Private words, as against rolls and changes, which belong to the character."""
    is_a_reply = bool(event["follows"] and event["text"] and not event["by_gm"])
    is_words = event["kind"] in _WORDS or event["action"] == Event.SOMETHING_ELSE or is_a_reply
    return is_words and event["audience"] == Audience.PLAYER and bool(event["character"])


class StandIns:
    def __init__(self, campaign: Campaign) -> None:
        played = campaign.characters.filter(undone=False).exclude(player=None).order_by("order")
        in_play: dict[int, list[str]] = defaultdict(list)
        gone: dict[int, list[str]] = defaultdict(list)
        for id, player, left in played.values_list("id", "player", "left"):
            (gone if left else in_play)[player].append(str(id))
        # Nobody is offered a character who has left play, so such a one is the last resort.
        self.characters: dict[int, list[str]] = {**gone, **in_play}
        self.identified = {
            str(id) for id in played.filter(identified=F("player")).values_list("id", flat=True)
        }

    def replace_accounts(self, event: Values) -> None:
        author, confidant = (event.pop(name) for name in COLUMNS)
        for name, account in zip(COLUMNS, (author, confidant), strict=True):
            if not account:
                event[f"{name}_character"] = self.still_standing_in(event[f"{name}_character"])
        if author and not event["by_gm"] and (event["title"] or event["text"]):
            event["author_character"] = self._character_of(author, event)
        if confidant:
            event["confidant_character"] = self._character_of(confidant, event)

    def still_standing_in(self, character: T) -> T | None:
        """The character who stands for an author with no account, unless another now plays them."""
        return None if str(character) in self.identified else character

    def _character_of(self, player: int, event: Values) -> str | None:
        """The event's own character if it is theirs, and otherwise their first."""
        theirs = self.characters.get(player, [])
        return event["character"] if event["character"] in theirs else next(iter(theirs), None)
