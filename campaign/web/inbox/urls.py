from django.urls import path

from campaign.web.inbox import views

_CAMPAIGN = "campaigns/<uuid:campaign_id>"

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path(f"{_CAMPAIGN}/events/<uuid:event_id>/reply/", views.reply, name="reply"),
    path(f"{_CAMPAIGN}/events/<uuid:event_id>/dismiss/", views.dismiss, name="dismiss"),
    path(f"{_CAMPAIGN}/characters/<uuid:character_id>/missed/", views.missed, name="missed"),
]
