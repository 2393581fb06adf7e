"""What the players have yet to do, as far as every one of them may know."""

from collections.abc import Set

from campaign.models import Campaign, Event
from campaign.visible.known import known_to
from campaign.visible.viewer import onlooker
from campaign.visible.waiting.characters import for_the_players
from campaign.visible.waiting.items import CharacterItem


def outstanding(campaign: Campaign) -> list[CharacterItem]:
    return list(for_the_players(known_to(onlooker(campaign))))


def overdue(campaign: Campaign) -> list[CharacterItem]:
    """What a nudge is about. A character with no player has nobody to nudge."""
    return [item for item in outstanding(campaign) if item.player_id]


def prompts_opened(event: Event, *, only_requested: bool = False) -> Set[str]:
    return {
        change["id"]
        for change in event.changes
        if change["kind"] == "prompt"
        and change["before"] is None
        and (change["after"]["requested"] or not only_requested)
    }
