from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.play import actions, campaigns, deleting
from campaign.visible.campaigns import see_campaign
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.settings.forms import (
    DeleteForm,
    DetailsForm,
    GameForm,
    OptionsForm,
)
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import (
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)


@gm_view
def settings(request: Request, gm: Viewer) -> HttpResponse:
    campaign = gm.campaign
    form = DetailsForm(posted(request), campaign)
    options = OptionsForm(posted(request), gm.rules.actions["set_options"], known_to(gm).view)
    if form.is_valid() and options.is_valid():
        with refusals_on(form, options), transaction.atomic():
            campaigns.describe(gm, form.opened(), **form.values())
            if commands := options.changes():
                actions.perform(gm, commands, key=one_time_key(request))
            return go_to(request, "Saved.", page_of(gm, "settings"))
    return form_page(
        request,
        "settings/settings.html",
        form,
        campaign=see_campaign(gm),
        options=options,
        game_is_fixed=campaign.characters.exists(),
        is_creator=campaign.creator_id == gm.user_id,
    )


@gm_view
def change_game(request: Request, gm: Viewer) -> HttpResponse:
    form = GameForm(posted(request), gm.campaign.ruleset)
    if form.is_valid():
        with refusals_on(form):
            campaigns.change_game(gm, form.cleaned_data["ruleset"], key=one_time_key(request))
            return go_to(request, "The game is changed.", page_of(gm, "settings"))
    lead = "The options go back to the new game's defaults, and any house rules are left behind."
    return form_page(
        request, "form.html", form, title="Change the game", lead=lead, button="Change"
    )


@require_POST
@gm_view
def archive(request: Request, gm: Viewer) -> HttpResponse:
    archived = request.POST.get("archived") == "yes"
    campaigns.describe(gm, archived=archived)
    return go_to(request, "" if archived else "The campaign is back.", page_of(gm, "settings"))


@member_view
def delete(request: Request, viewer: Viewer) -> HttpResponse:
    if viewer.campaign.creator_id != viewer.user_id:
        raise PermissionDenied("Only the campaign's owner can delete it.")
    form = DeleteForm(posted(request), viewer.campaign)
    if form.is_valid():
        deleting.delete(viewer, erase_now=form.cleaned_data["erase_now"])
        return go_to(request, f"“{viewer.campaign.name}” is deleted.", "home")
    return form_page(
        request,
        "form.html",
        form,
        title="Delete the campaign",
        lead=f"Everyone loses “{viewer.campaign.name}” at once. You can recover it from your "
        f"home page for {deleting.DAYS_TO_RECOVER} days, and then it is erased.",
        button="Delete it for everyone",
        danger=True,
    )
