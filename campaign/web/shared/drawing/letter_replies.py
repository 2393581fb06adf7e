"""What a reply to a letter can become: one of the game's home scenes, or a downtime activity."""

from typing import NamedTuple

from campaign.models import Event
from campaign.play.downtime import costs_an_activity
from campaign.visible.known import KnownState
from mechanics.actions import Command
from mechanics.common.something_else import why_not_something_else
from mechanics.engine.performing import prose_in, refusal_of
from mechanics.errors import Refused
from mechanics.people import Treatment
from mechanics.state import Bond

EITHER_SHARES = "The GM and me, until either of us shares the letter"


class Way(NamedTuple):
    """A button, with the name and value that it sends."""

    name: str
    value: str
    label: str
    detail: str


def ways_to_reply(known: KnownState, letter: Event) -> list[Way]:
    """Those that are open now, besides words alone."""
    bond, viewer = _bond_of(known, letter), known.viewer
    if bond is None or not known.view.in_downtime:
        return []
    ways = []
    for action in (viewer.rules.actions[key] for key in _tending_actions(known)):
        trial = home_scene(known, letter, action.key, "A reply")
        if not refusal_of(known.state, known.view.actor, trial):
            dice = " The site rolls." if action.rolls else ""
            ways.append(Way("home_scene", action.key, action.label, action.summary + dice))
    costs = costs_an_activity(viewer)
    if not why_not_something_else(known.view.of(str(letter.character_id)), costs=costs):
        detail = "The GM answers, and may add a roll or a change."
        detail += " It takes one activity." if costs else ""
        ways.append(Way("activity", "on", f"Spend time on {bond.name}", detail))
    return ways


def home_scene(known: KnownState, letter: Event, key: str, text: str) -> Command:
    bond = _bond_of(known, letter)
    if bond is None or key not in _tending_actions(known) or not known.view.in_downtime:
        raise Refused("That can no longer be done for this bond. You can still reply.")
    character, scene = str(letter.character_id), prose_in(known.viewer.rules.actions[key])
    if scene:
        return Command(key, character, {"bond": bond.name, scene[0]: text})
    return Command(key, character, {"bond": bond.name}, text=text)


def _tending_actions(known: KnownState) -> list[str]:
    rules = known.viewer.rules
    tending = (use.action for use in rules.bond_uses if use.treatment is Treatment.TENDED)
    return [key for key in tending if key in rules.actions]


def _bond_of(known: KnownState, letter: Event) -> Bond | None:
    character = known.state.characters.get(str(letter.character_id))
    bonds = character.bonds if character else ()
    return next((each for each in bonds if each.id == str(letter.bond_id) and each.active), None)
