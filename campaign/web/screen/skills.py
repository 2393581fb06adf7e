"""The party's skills side by side."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render

from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing import offers
from campaign.web.shared.http.guards import Request, gm_view
from mechanics.skills import Skill, skills_of, untrained_skill


class Row(NamedTuple):
    name: str
    skills: list[Skill | None]
    """One for each of the party."""
    best: int


@gm_view
def compare(request: Request, gm: Viewer) -> HttpResponse:
    party = offers.everyone(known_to(gm).view.party)
    held = [{skill.name.casefold(): skill for skill in skills_of(view)} for view in party]
    names = {key: skill.name for own in held for key, skill in own.items()}
    rows = []
    for key, name in sorted(names.items()):
        skills = [
            own.get(key) or untrained_skill(view, name)
            for view, own in zip(party, held, strict=True)
        ]
        rows.append(Row(name, skills, max(each.value for each in skills if each)))
    context = {"names": [view.character.name for view in party], "rows": rows}
    return render(request, "screen/skills.html", context)
