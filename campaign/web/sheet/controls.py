"""The skills and counters of a sheet, as the buttons that roll and move them."""

import json
from collections import Counter as Tally
from typing import NamedTuple

from campaign.visible.action_links import ActionLinks
from campaign.visible.known import KnownState
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.counters import Counters, counters_for
from campaign.web.shared.drawing.offers import Offer
from mechanics.actions import Kind
from mechanics.common.counters import count
from mechanics.skills import SKILL_ROLL, Skill, skills_of
from mechanics.view import AnyView

_AT_HAND = 8
_ROLLS_COUNTED = 300
"""The whole party's, since an index finds those without reading a long history."""


class SkillButton(NamedTuple):
    skill: Skill
    inputs: str
    """The inputs as JSON, which the button posts."""
    form_url: str
    """The form for modifiers and typed dice."""


class Controls(NamedTuple):
    roll: Offer | None
    """None for someone else's character, and in a game that rolls no skills."""
    at_hand: list[SkillButton]
    other_skills: list[SkillButton]
    second_try: Offer | None
    counters: Counters
    frequent: list[Offer]
    """What else a player does many times an evening."""

    @property
    def keys(self) -> set[str]:
        return {SKILL_ROLL, count.key, *(offer.key for offer in self.frequent)}


def controls(known: KnownState, view: AnyView) -> Controls:
    startable = [] if view.character.left else offers.startable(known, view, Kind.PLAY)
    by_key = {offer.key: offer for offer in startable}
    roll = by_key.pop(SKILL_ROLL, None)
    by_key.pop(count.key, None)
    skills = [skill for skill in skills_of(view) if roll or skill.origin == "sheet"]
    at_hand = _most_used(known, view, skills)
    buttons = [_skill_button(known, view, skill) for skill in skills]
    actions = view.ruleset.actions
    return Controls(
        roll=roll,
        at_hand=[each for each in buttons if each.skill in at_hand],
        other_skills=[each for each in buttons if each.skill not in at_hand],
        second_try=offers.second_try(known, view),
        counters=counters_for(known, view),
        frequent=[
            offer
            for key, offer in by_key.items()
            if not offer.reason and (actions[key].everyday or actions[key].called_aloud)
        ],
    )


def _most_used(known: KnownState, view: AnyView, skills: list[Skill]) -> set[Skill]:
    """Those rolled most lately, and then the sheet's best. A secret roll counts only for a GM."""
    rolls = known.viewer.events().filter(action=SKILL_ROLL, undone=False).order_by("-seq")
    uses = Tally(
        facts[0]["data"].get("skill")
        for roller, facts in rolls.values_list("character", "facts")[:_ROLLS_COUNTED]
        if facts and str(roller) == view.character_id
    )
    candidates = [skill for skill in skills if uses[skill.name] or skill.origin == "sheet"]
    candidates.sort(key=lambda skill: (uses[skill.name], skill.value), reverse=True)
    return set(candidates[:_AT_HAND])


def _form_url(known: KnownState, view: AnyView, key: str, subject: str) -> str:
    return ActionLinks(known.viewer.campaign.id, key, view.character_id, subject=subject).form


def _skill_button(known: KnownState, view: AnyView, skill: Skill) -> SkillButton:
    inputs = json.dumps({"skill": skill.name})
    return SkillButton(skill, inputs, _form_url(known, view, SKILL_ROLL, skill.name))
