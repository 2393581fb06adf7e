"""One character's panel: the buttons for what waits for them, and for what else they can do."""

from typing import NamedTuple

from campaign.text.paths import path_to
from campaign.visible import absences
from campaign.visible.events import SeenEvent
from campaign.visible.faces import Face
from campaign.visible.known import KnownState
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.offers import Offer
from mechanics.common.something_else import why_not_something_else
from mechanics.view import AnyView


class Missed(NamedTuple):
    recaps: list[SeenEvent]
    url: str
    dismiss_url: str


class ToDo(NamedTuple):
    character_id: str
    name: str
    face: Face
    prompts: list[Offer]
    activities_left: int | None
    """None where there is nothing to count."""
    activities: list[Offer]
    missed: Missed | None = None
    something_else_url: str = ""

    @property
    def offers_anything(self) -> bool:
        return bool(self.prompts or self.activities or self.missed or self.something_else_url)

    @property
    def spent(self) -> bool:
        """No activity is left, and nothing else can be done or read."""
        waiting = self.prompts or self.missed or self.activities_left
        only_words = self.something_else_url and self.activities_left is None
        return not (waiting or only_words) and all(each.reason for each in self.activities)


def to_do(known: KnownState) -> list[ToDo]:
    """What the viewer's own characters owe; for a GM, also whatever no player will answer."""
    found = (to_do_for(known, view) for view in known.characters if known.controls(view))
    return [each for each in found if each.offers_anything]


def to_do_for(known: KnownState, view: AnyView) -> ToDo:
    character, mine = view.character, known.plays(view)
    prompts = (offers.ways_to_answer if mine else offers.waiting_for_the_gm)(known, view)
    free = mine and not character.left and (view.alone or not view.in_session)
    counts = free and view.in_downtime and view.ruleset.has_activities
    return ToDo(
        character.id,
        character.name,
        known.viewer.portrayal.face_of(character.id, character.name),
        prompts,
        character.activities if counts else None,
        offers.activities(known, view) if free else [],
        _missed(known, view) if mine else None,
        _something_else_url(known, view) if mine else "",
    )


def next_for(known: KnownState, view: AnyView) -> list[Offer]:
    """What the viewer is asked straight after acting. A GM leaves a player's answers to them."""
    if not known.plays(view):
        return offers.waiting_for_the_gm(known, view)
    return [*offers.ways_to_answer(known, view), *filter(None, [offers.second_try(known, view)])]


def _something_else_url(known: KnownState, view: AnyView) -> str:
    campaign = known.viewer.campaign
    if campaign.archived or why_not_something_else(view, costs=campaign.something_else_costs):
        return ""
    return path_to("something_else", campaign.id, view.character.id)


def _missed(known: KnownState, view: AnyView) -> Missed | None:
    """The recaps of an absence, until they are read, dismissed, or a game session old."""
    viewer, character = known.viewer, view.character
    if not character.missed or view.table.session > character.missed[1] + 1:
        return None
    absence = absences.unread_absence(viewer, character.id)
    if not (absence and (recaps := absences.recaps(viewer, absence))):
        return None
    url = absences.missed_url(viewer.campaign.id, character.id, absence.return_id)
    return Missed(recaps, url, path_to("dismiss", viewer.campaign.id, absence.return_id))
