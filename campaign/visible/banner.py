"""What a player has to answer now, which shows on whatever page they have open."""

from typing import NamedTuple

from django.db.models import F

from campaign.access import Viewer
from campaign.models import Prompt
from campaign.visible.offers import action_url
from mechanics.actions import Who
from mechanics.registry import RULESETS


class Call(NamedTuple):
    character_id: str
    character: str
    label: str
    note: str
    url: str
    is_roll: bool


def banner(user_id: int, viewer: Viewer | None) -> list[Call]:
    """A GM's requests from any campaign, and whatever else is pressing in the one that is open."""
    prompts = Prompt.objects.filter(due__lte=F("campaign__clock"), campaign__archived=False)
    if viewer and viewer.read_only:
        prompts = prompts.filter(character__player=viewer.user_id, campaign=viewer.campaign)
    else:
        prompts = prompts.filter(character__player=user_id)
    rows = prompts.order_by("character__order", "order").values_list(
        *("id", "action", "note", "requested", "optional", "campaign", "campaign__ruleset"),
        *("character", "character__name", "character__state"),
        named=True,
    )
    calls = []
    for row in rows:
        rules = RULESETS[row.campaign__ruleset]
        action, state = rules.actions[row.action], rules.states.get(row.character__state or "")
        if state and (state.blocks_all or state.blocks_player):
            continue
        is_roll = row.requested and not row.optional
        is_here = viewer is not None and viewer.campaign.id == row.campaign
        pressing = row.requested or (action.urgent and action.who is Who.PLAYER)
        if is_roll or (is_here and pressing):
            url = action_url(row.campaign, row.action, row.character, row.id)
            calls.append(
                Call(str(row.character), row.character__name, action.label, row.note, url, is_roll)
            )
    return calls
