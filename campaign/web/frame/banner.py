"""X-cards, and what a player has to answer now, which show on whatever page they have open."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from campaign.text.wiki_links import as_labels
from campaign.visible.action_links import ActionLinks
from campaign.visible.campaigns import SeenCampaign, see_campaign
from campaign.visible.known import KnownState, known_to_each
from campaign.visible.viewer import Viewer
from campaign.visible.waiting.characters import is_a_roll, label_of, open_prompts
from campaign.web.shared.drawing.offers import Backlog, Button, foremost, pushes
from mechanics.view import AnyView


class PressingPrompt(NamedTuple):
    character_id: str
    character: str
    label: str
    note: str
    links: ActionLinks
    is_roll: bool
    pushes: tuple[Button, ...]
    types_dice: bool
    elsewhere: str
    """The campaign's name, unless it is the open one."""
    backlog: Backlog | None


class Notices(NamedTuple):
    x_cards: list[SeenCampaign]
    prompts: list[PressingPrompt]
    """GMs' requests, and whatever else is pressing in the campaign that is open."""


def notices(viewers: Sequence[Viewer], here: UUID | None) -> Notices:
    concerned = [each for each in viewers if each.may_be_asked or each.campaign.id == here]
    prompts = [
        prompt
        for known in known_to_each([each for each in concerned if not each.campaign.archived])
        for view in known.characters
        if view.character.prompts and known.plays(view)
        for prompt in _pressing(known, view, is_open=known.viewer.campaign.id == here)
    ]
    return Notices([see_campaign(each) for each in viewers if each.campaign.x_card], prompts)


def _pressing(known: KnownState, view: AnyView, *, is_open: bool) -> Iterator[PressingPrompt]:
    campaign, character = known.viewer.campaign, view.character
    waiting = [] if character.hidden else open_prompts(known, view)
    for prompt, backlog in foremost(known, view):
        action, is_roll = view.ruleset.actions[prompt.action], is_a_roll(prompt)
        pressing = prompt.requested or (action.urgent and action.player_answers)
        if prompt in waiting and (is_roll or (is_open and pressing)):
            yield PressingPrompt(
                character_id=character.id,
                character=character.name,
                label=label_of(view, prompt),
                note=as_labels(prompt.note),
                links=ActionLinks(campaign.id, action.key, character.id, prompt.id),
                is_roll=is_roll,
                pushes=pushes(view, prompt) if is_roll else (),
                types_dice=is_roll and view.may_type_dice,
                elsewhere="" if is_open else known.viewer.campaign_name,
                backlog=backlog,
            )
