from django.http import HttpResponse
from django.shortcuts import render

from campaign.play import stamps
from campaign.visible import timeline
from campaign.visible.attendance import away_questions, ways_back
from campaign.visible.campaigns import see_campaign
from campaign.visible.characters import see_character
from campaign.visible.dates import next_dates
from campaign.visible.known import figures, known_to
from campaign.visible.progress_clocks import see_clocks
from campaign.visible.viewer import Viewer
from campaign.visible.waiting.characters import needs_a_character
from campaign.web.shared.drawing import agenda, to_do
from campaign.web.shared.http.guards import Request, member_view

_RECENT = 5


@member_view
def campaign(request: Request, viewer: Viewer) -> HttpResponse:
    known = known_to(viewer)
    characters = [see_character(known, view) for view in known.characters]
    waiting = to_do.to_do(known)
    [date] = next_dates([viewer])
    context = {
        "campaign": see_campaign(viewer),
        "date": date,
        "away_questions": away_questions(known, date),
        "ways_back": ways_back(known, date),
        "party": [each for each in characters if not each.left],
        "gone": [each for each in characters if each.left],
        "has_bonds": any(view.bonds for view in known.characters),
        "shared": figures(known.view),
        "clocks": see_clocks(known),
        "reminders": agenda.reminders(known),
        "to_do": waiting,
        "answered_here": {each.character_id for each in waiting},
        "needs_a_character": needs_a_character(known),
        "played": {each.id for each in characters if each.mine},
        "recent": timeline.lately(viewer, _RECENT),
    }
    stamps.mark_read(viewer)
    return render(request, "party/party.html", context)
