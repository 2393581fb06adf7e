from django.urls import path

from campaign.discord import endpoint, setup_views, views

_CAMPAIGN = "campaigns/<uuid:campaign_id>/discord"

urlpatterns = [
    path(f"{_CAMPAIGN}/", views.settings, name="discord"),
    path(f"{_CAMPAIGN}/disconnect/", views.disconnect, name="discord_disconnect"),
    path(f"{_CAMPAIGN}/nudge/", views.nudge, name="nudge"),
    path("accounts/discord/", views.mentions, name="discord_mentions"),
    path("discord/interactions", endpoint.interactions, name="discord_interactions"),
    path("site/discord/", setup_views.application, name="site_discord"),
    path("site/discord/register/", setup_views.register, name="site_discord_register"),
    path(f"{_CAMPAIGN}/code/", setup_views.code, name="discord_code"),
    path(f"{_CAMPAIGN}/unbind/", setup_views.unbind, name="discord_unbind"),
    path("accounts/discord/link/<token>/", setup_views.link, name="discord_link"),
    path("accounts/discord/unlink/", setup_views.unlink, name="discord_unlink"),
]
