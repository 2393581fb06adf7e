from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaign.discord.forms import MentionForm, WebhookForm
from campaign.models import DiscordAccount, DiscordChannel, DiscordLink, DiscordWebhook
from campaign.notices.discord import outbox
from campaign.serving import site_settings
from campaign.serving.public_url import absolute_url, reach_warning
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import done, form_page, go_to, posted
from mechanics.wording import listed


@sensitive_post_parameters("address")
@gm_view
def settings(request: Request, gm: Viewer) -> HttpResponse:
    webhook = DiscordWebhook.objects.filter(campaign=gm.campaign).first()
    form = WebhookForm(posted(request), webhook)
    if form.is_valid():
        outbox.configure(gm, form.cleaned_data["address"], form.topics, form.opened())
        return go_to(request, "The Discord settings are saved.", request.path)
    site = absolute_url(None, "/")
    local_site = site if reach_warning(site) else ""
    return form_page(
        request,
        "discord/settings.html",
        form,
        webhook=webhook,
        local_site=local_site,
        channel=DiscordChannel.objects.filter(campaign=gm.campaign).first(),
        has_application=bool(site_settings.discord_application().id),
    )


@gm_view
@require_POST
def disconnect(request: Request, gm: Viewer) -> HttpResponse:
    outbox.disconnect(gm)
    return go_to(request, "The webhook is disconnected.", reverse("discord", args=[gm.campaign.id]))


@gm_view
@require_POST
def nudge(request: Request, gm: Viewer) -> HttpResponse:
    names = outbox.nudge(gm)
    return done(request, f"A reminder is on its way for {listed(names)}.", gm.campaign)


def mentions(request: Request) -> HttpResponse:
    accounts = DiscordAccount.objects.filter(user=request.user)
    present = accounts.values_list("number", flat=True).first()
    form = MentionForm(posted(request), initial={"number": present})
    if form.is_valid():
        if number := form.cleaned_data["number"]:
            accounts.update_or_create(user=request.user, defaults={"number": number})
            return go_to(request, "You will be mentioned on Discord.", request.path)
        accounts.delete()
        return go_to(request, "You will not be mentioned on Discord.", request.path)
    link = DiscordLink.objects.filter(user=request.user).first()
    return form_page(request, "discord/mentions.html", form, button="Save", link=link)
