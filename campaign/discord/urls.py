from django.urls import path

from campaign.discord import views

_CAMPAIGN = "campaigns/<uuid:campaign_id>/discord"

urlpatterns = [
    path(f"{_CAMPAIGN}/", views.settings, name="discord"),
    path(f"{_CAMPAIGN}/disconnect/", views.disconnect, name="discord_disconnect"),
    path(f"{_CAMPAIGN}/nudge/", views.nudge, name="nudge"),
    path("accounts/discord/", views.mentions, name="discord_mentions"),
]
