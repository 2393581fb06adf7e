"""A campaign's front page, its rules, and making a new one."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Viewer
from campaign.forms.campaigns import NewCampaignForm
from campaign.play import campaigns, people
from campaign.views.guards import Request, member_view
from campaign.views.responses import form_page, go_to, one_time_key, page_of, posted, refusals_on
from campaign.visible import home, timeline
from campaign.visible.characters import see_character
from campaign.visible.rulebook import rulebook
from campaign.visible.sight import figures, look
from campaign.visible.table import see_campaign

_RECENT = 6


def new_campaign(request: Request) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            gm = campaigns.begin(
                request.user,
                given["name"],
                given["ruleset"],
                form.options(),
                pitch=given["pitch"],
                key=one_time_key(request),
                **form.present(),
            )
            return go_to(request, "", page_of(gm, "campaign"))
    lead = "You will be its GM. The options can be changed later."
    return form_page(
        request, "form.html", form, title="New campaign", lead=lead, button="Create the campaign"
    )


@member_view
def campaign(request: Request, viewer: Viewer) -> HttpResponse:
    sight = look(viewer)
    characters = [see_character(sight, view) for view in sight.characters]
    to_do = home.to_do(sight)
    context = {
        "campaign": see_campaign(viewer),
        "party": [each for each in characters if not each.left],
        "gone": [each for each in characters if each.left],
        "shared": figures(sight.table),
        "to_do": to_do,
        "answered_here": {each.character_id for each in to_do},
        "needs_a_character": home.needs_a_character(sight),
        "played": {each.id for each in characters if each.mine},
        "recent": timeline.page(viewer, timeline.Filters(), size=_RECENT),
    }
    people.mark_read(viewer)
    return render(request, "campaigns/party.html", context)


@member_view
def rules(request: Request, viewer: Viewer) -> HttpResponse:
    return render(request, "campaigns/rules.html", {"book": rulebook(look(viewer))})
