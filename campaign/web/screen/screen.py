"""The GM screen: the whole party, and the start of every GM action."""

from dataclasses import dataclass
from typing import NamedTuple

from campaign.visible.action_links import ActionLinks
from campaign.visible.characters import SeenCharacter, see_character
from campaign.visible.known import KnownState, figures
from campaign.visible.pages import ListedPage, listed
from campaign.visible.pins import pinned
from campaign.visible.planned_scenes import AtTheTable, at_the_table, scratch_pad_of
from campaign.visible.progress_clocks import SeenClock, see_clocks
from campaign.web.screen.steps import Steps, steps_for
from campaign.web.screen.trends import Trend, trends
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.agenda import Due, coming
from campaign.web.shared.drawing.counters import Counters, counters_for
from campaign.web.shared.drawing.offers import Offer
from mechanics.actions import Kind
from mechanics.drawing import Figure
from mechanics.skills import Skill, skills_of
from mechanics.view import AnyView

_NEXT_SCENES = 3
_BEST_SKILLS = 6

Menu = tuple[tuple[str, str], ...]
"""The key and the label of each action."""


class Tile(NamedTuple):
    character: SeenCharacter
    prompts: tuple[Offer, ...]
    actions: Menu
    trends: tuple[Trend, ...]
    best_skills: tuple[Skill, ...]


class PartyAction(NamedTuple):
    label: str
    links: ActionLinks
    quick: bool


@dataclass(frozen=True)
class Screen:
    tiles: list[Tile]
    counters: dict[str, Counters]
    example_line: str
    shared_in_brief: list[Figure]
    shared_in_full: list[Figure]
    party_actions: list[PartyAction]
    campaign_actions: list[Offer]
    everyday: Menu
    """Skill rolls and counts need no button, since a line or a card does them sooner."""
    housekeeping: Menu
    steps: Steps
    coming: list[Due]
    clocks: list[SeenClock]
    scenes: AtTheTable
    pins: list[ListedPage]
    scratch_pad: str


def screen(known: KnownState) -> Screen:
    gm, whole = known.viewer, known.view
    views = sorted(
        (view for view in known.characters if not view.character.left or view.due),
        key=lambda view: (view.character.npc, view.character.away),
    )
    moved = trends(known)
    agenda, shared = coming(known), figures(whole)
    for_the_party = offers.party_actions(known)
    return Screen(
        tiles=[
            Tile(
                see_character(known, view),
                tuple(offers.waiting(known, view)),
                _menu(known, view, Kind.PLAY),
                moved[view.character.id],
                _best_skills(view),
            )
            for view in views
        ],
        counters={view.character.id: counters_for(known, view) for view in views},
        example_line=_example_line(known),
        shared_in_brief=[each for each in shared if each.brief],
        shared_in_full=[each for each in shared if not each.brief],
        party_actions=[
            PartyAction(action.label, ActionLinks(gm.campaign.id, action.key), action.quick)
            for action in for_the_party
            if not action.everyday
        ],
        campaign_actions=[
            each for each in offers.startable(known, whole, Kind.PLAY) if not each.reason
        ],
        everyday=tuple((each.key, each.label) for each in for_the_party if each.everyday),
        housekeeping=_menu(known, whole, Kind.EDIT),
        steps=steps_for(known, agenda),
        coming=agenda,
        clocks=see_clocks(known),
        scenes=at_the_table(known, _NEXT_SCENES),
        pins=listed(pinned(gm)),
        scratch_pad=scratch_pad_of(gm),
    )


def _menu(known: KnownState, view: AnyView, kind: Kind) -> Menu:
    return tuple((action.key, action.label) for action in offers.available(known, view, kind))


def _best_skills(view: AnyView) -> tuple[Skill, ...]:
    own = (
        [each for each in skills_of(view) if each.origin == "sheet"]
        if view.character.skills
        else []
    )
    return tuple(sorted(own, key=lambda skill: -skill.value)[:_BEST_SKILLS])


def _example_line(known: KnownState) -> str:
    actions = known.state.ruleset.actions.values()
    return next((action.example for action in actions if action.example), "")
