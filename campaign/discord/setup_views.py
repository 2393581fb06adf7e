"""The site's pages for playing in Discord: the owner's, the GM's, and each member's."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaign.discord import people, registration
from campaign.discord.forms import ApplicationForm
from campaign.models import DiscordLink
from campaign.notices.discord.bot import invitation_url
from campaign.play import discord_access
from campaign.serving import site_settings
from campaign.serving.public_url import absolute_url, reach_warning
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view, owner_view
from campaign.web.shared.http.responses import form_page, go_to, page_of
from mechanics.errors import Refused


@sensitive_post_parameters()
@owner_view
def application(request: Request) -> HttpResponse:
    is_fixed, stored = bool(settings.DISCORD_APPLICATION_ID), site_settings.stored()
    if is_fixed and request.method == "POST":
        raise PermissionDenied("It is set by DISCORD_APPLICATION_ID, where the site is started.")
    form = ApplicationForm(request, model_to_dict(stored))
    if form.is_valid():
        site_settings.change(**form.values())
        registration.register_if_due()
        return go_to(request, "Saved.", request.path)
    present, endpoint = site_settings.discord_application(), reverse("discord_interactions")
    endpoint = absolute_url(request, endpoint)
    return form_page(
        request,
        "discord/application.html",
        form,
        is_fixed=is_fixed,
        has_token=bool(present.bot_token),
        invitation_url=present.id and invitation_url(present.id),
        endpoint=endpoint,
        is_reachable=endpoint.startswith("https://") and not reach_warning(endpoint),
        is_registered=registration.is_settled() and not stored.discord_problem,
        problem=stored.discord_problem,
    )


@owner_view
@require_POST
def register(request: Request) -> HttpResponse:
    registration.register()
    return go_to(request, "", "site_discord")


@gm_view
@require_POST
def code(request: Request, gm: Viewer) -> HttpResponse:
    application_id = site_settings.discord_application().id
    if not application_id:
        raise Refused("The site's owner has to set up Discord first, on the page “Your site”.")
    context = {
        "code": discord_access.issue_code(gm),
        "minutes": discord_access.CODE_MINUTES,
        "invitation_url": invitation_url(application_id),
    }
    return render(request, "discord/code.html", context)


@gm_view
@require_POST
def unbind(request: Request, gm: Viewer) -> HttpResponse:
    discord_access.unbind(gm)
    return go_to(request, "The channel is unbound.", page_of(gm, "discord"))


def link(request: Request, token: str) -> HttpResponse:
    linking = people.linking(token)
    present = DiscordLink.objects.filter(user=request.user).first()
    if request.method == "POST":
        if linking:
            discord_access.link(request.user, linking.discord_user)
        # The second click of a double click finds the link used.
        if linking or present:
            return go_to(
                request,
                "Linked. You can go back to Discord." if linking else "",
                "discord_mentions",
            )
    return render(request, "discord/link.html", {"linking": linking, "present": present})


@require_POST
def unlink(request: Request) -> HttpResponse:
    discord_access.unlink(request.user)
    return go_to(request, "Your Discord account is unlinked.", "discord_mentions")
