"""What the players have yet to do, as far as every one of them may know."""

from collections.abc import Set
from typing import NamedTuple

from campaign.models import Campaign, Event
from campaign.text.wiki_links import as_labels
from campaign.visible.action_links import ActionLinks
from campaign.visible.characters import see_character
from campaign.visible.known import KnownState, known_to
from campaign.visible.viewer import onlooker
from mechanics.engine.availability import is_for_actor
from mechanics.view import AnyView
from mechanics.wording import counted


class Outstanding(NamedTuple):
    user_id: int | None
    character: str
    label: str
    path: str
    prompt_id: str = ""
    """Empty for unspent activities."""
    note: str = ""


def outstanding(campaign: Campaign) -> list[Outstanding]:
    known = known_to(onlooker(campaign))
    return [item for view in known.characters for item in _of_character(known, view)]


def overdue(campaign: Campaign) -> list[Outstanding]:
    """What a nudge is about. A character with no player has nobody to nudge."""
    return [item for item in outstanding(campaign) if item.user_id]


def prompts_opened(event: Event, *, only_requested: bool = False) -> Set[str]:
    return {
        change["id"]
        for change in event.changes
        if change["kind"] == "prompt"
        and change["before"] is None
        and (change["after"]["requested"] or not only_requested)
    }


def _of_character(known: KnownState, view: AnyView) -> list[Outstanding]:
    seen, user_id = see_character(known, view), known.played_by(view).user_id
    held_up = seen.state and (seen.state.blocks_all or seen.state.blocks_player)
    if seen.npc or seen.away or held_up:
        return []
    found = []
    for prompt in view.due:
        action = view.ruleset.actions[prompt.action]
        needs_the_gm = view.alone and action.alone is False
        if is_for_actor(action, view.answering(prompt)) and not needs_the_gm:
            path = ActionLinks(known.viewer.campaign.id, action.key, seen.id, prompt.id).form
            found.append(
                Outstanding(
                    user_id, seen.name, action.label, path, prompt.id, as_labels(prompt.note)
                )
            )
    if seen.activities and view.in_downtime:
        label = f"{counted(seen.activities, 'activity', 'activities')} to spend"
        found.append(Outstanding(user_id, seen.name, label, seen.url))
    return found
