"""For the GM: who can be given a vision, and what has one."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Q
from django.http import Http404

from campaign.models import Campaign, Event, Page, PlannedScene
from campaign.models.visions import Subject
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from mechanics.facts import Mark
from mechanics.view import AnyView

_NEAR_TO_BREAKING = 0.75


class Seer(NamedTuple):
    """A character who is played by a player."""

    id: str
    name: str
    failing: str
    """How their mind is failing, if it is."""
    declines: bool


def in_use(campaign: Campaign) -> bool:
    return campaign.visions_are == Campaign.Visions.IN_USE


def declining(gm: Viewer) -> list[str]:
    gm.require_gm()
    players = gm.campaign.memberships.filter(is_gm=False, declines_visions=True)
    return sorted(players.values_list("user__username", flat=True))


def seers(gm: Viewer) -> list[Seer]:
    """Those whose minds are failing come first."""
    gm.require_gm()
    known = known_to(gm)
    players = gm.campaign.memberships.filter(is_gm=False)
    declines = dict(players.values_list("user", "declines_visions"))
    breaks = gm.events().filter(mark=Mark.BREAK, undone=False, struck=False)
    lately = breaks.filter(session__gte=gm.campaign.session - 1)
    broken = {str(id) for id in lately.values_list("character", flat=True)}
    found = [
        Seer(view.character.id, view.character.name, _failing(view, broken), declines[player])
        for view in known.characters
        if (player := known.played_by(view).user_id) in declines and not view.character.left
    ]
    return sorted(found, key=lambda seer: not seer.failing)


def _failing(view: AnyView, broken: set[str]) -> str:
    nearness = view.ruleset.nearness(view)
    signs = [
        "Broke lately" if view.character.id in broken else "",
        nearness.words if nearness and nearness.share >= _NEAR_TO_BREAKING else "",
        "Has a disorder" if view.disorders else "",
    ]
    return " ".join(f"{sign}." for sign in signs if sign)


def can_have_visions(subject: Subject) -> bool:
    """Only the GM's own words can, and only where the others have something to read."""
    match subject:
        case Event():
            return subject.action in ("narration", Event.SET_SCENE) and bool(subject.text)
        case Page():
            return subject.kind == Page.Kind.HANDOUT and not (subject.keeper_id or subject.deleted)
        case PlannedScene():
            return bool(subject.text)


def is_offered(viewer: Viewer, subject: Subject) -> bool:
    """Whether its page leads to the form for its visions."""
    if not viewer.is_gm:
        return False
    is_open = in_use(viewer.campaign) and can_have_visions(subject)
    return is_open or bool(viewer.visions.beside(subject))


def subject(gm: Viewer, id: UUID) -> Subject:
    gm.require_gm()
    for rows in (gm.events(), gm.campaign.pages, gm.campaign.planned_scenes):
        if found := rows.filter(id=id).first():
            return found
    raise Http404


def subjects(gm: Viewer) -> list[Subject]:
    """The events and handouts that have visions, newest first."""
    gm.require_gm()
    rows = gm.campaign.visions.filter(Q(event__isnull=False) | Q(page__deleted=False))
    newest_first = rows.select_related("event", "page").reverse()
    return list(dict.fromkeys(each.subject for each in newest_first))
