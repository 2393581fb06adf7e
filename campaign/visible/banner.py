"""What a player has to answer now, which shows on whatever page they have open."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import F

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


@lru_cache(maxsize=1024)
def banner(user_id: int, revisions: tuple[tuple[UUID, UUID], ...], here: UUID | None) -> list[Call]:
    """A GM's requests, and whatever else is pressing in the campaign that is open.

    `revisions` pairs each campaign to look in with its revision, which keeps the cache true.
    """
    prompts = Prompt.objects.filter(
        campaign__in=dict(revisions), character__player=user_id, due__lte=F("campaign__clock")
    )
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
        pressing = row.requested or (action.urgent and action.who is Who.PLAYER)
        if is_roll or (row.campaign == here and pressing):
            url = action_url(row.campaign, row.action, row.character, row.id)
            calls.append(
                Call(str(row.character), row.character__name, action.label, row.note, url, is_roll)
            )
    return calls
