"""What an action came to, and the questions that it leads on to."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.models import Event
from campaign.visible.events import Die, see
from campaign.visible.known import known_to
from campaign.visible.scenes import see_scenes
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.bound import bound_to
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import done, page_of
from mechanics.actions import Action, Kind
from mechanics.common.counters import count
from mechanics.skills import SKILL_ROLL

_MOST_SHOWN = 60


class Verdict(NamedTuple):
    """What a player wants of a skill roll at a glance."""

    dice: tuple[Die, ...]
    words: str


def outcome(
    request: Request,
    viewer: Viewer,
    action: Action | None,
    events: Sequence[Event],
    *,
    again: bool = False,
) -> HttpResponse:
    """Dice and consequences get the dialog. Anything else gets a line, and is out of the way."""
    asked = events[0].action == Event.REQUEST
    only_counted = events[0].action == count.key and not any(event.rolls for event in events)
    is_brief = action and (action.kind is not Kind.PLAY or action.quick)
    if again or not (is_brief or asked or only_counted):
        if request.htmx:
            return result_page(request, viewer, events, again=again)
        return redirect(page_of(viewer, "result", events[0].submission_id))
    # A request can lapse for someone else's character in the same submission.
    players = {events[0].character_id: viewer.user_id}
    mine = (each for each in events if viewer.may_read(each, players.get(each.character_id)))
    notice = " ".join(see(viewer, each).summary for each in mine)
    return done(request, notice, _way_back(viewer, events[0]))


def result_page(
    request: Request,
    viewer: Viewer,
    events: Sequence[Event],
    *,
    template: str = "shared/result.html",
    **more: object,
) -> HttpResponse:
    known = known_to(viewer)
    involved = {str(event.character_id) for event in events}
    views = [view for view in known.characters if view.character_id in involved]
    gone = [view.character_id for view in views if view.character.left]
    shown = known.readable(events)[:_MOST_SHOWN]
    context = {
        "scenes": see_scenes(viewer, [shown] if shown else []),
        "is_long": len(shown) > 1,
        "played": {view.character_id for view in views if known.plays(view)},
        "answered_here": involved,
        "mourned": [bound for id in gone if (bound := bound_to(known, id)).griefs],
        "next_questions": [
            o for view in views for o in offers.ways_to_answer(known, view) if not o.reason
        ],
        "way_back": _way_back(viewer, events[0]),
    }
    if len(shown) == len(views) == 1 and shown[0].action == SKILL_ROLL:
        context["verdict"] = _verdict(viewer, shown[0])
        context["second_try"] = offers.second_try(known, views[0])
    return render(request, template, context | more)


def _verdict(viewer: Viewer, skill_roll: Event) -> Verdict:
    rolls, told = see(viewer, skill_roll).rolls, (fact["data"] for fact in skill_roll.facts)
    words = next((data["verdict"] for data in told if "verdict" in data), "")
    return Verdict(rolls[0].dice if len(rolls) == 1 else (), words)


def _way_back(viewer: Viewer, event: Event) -> str:
    if event.character_id and (event.kind == Kind.EDIT or not viewer.is_gm):
        return page_of(viewer, "character", event.character_id)
    return page_of(viewer, "screen" if viewer.is_gm else "campaign")
