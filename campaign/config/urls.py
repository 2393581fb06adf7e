from django.urls import include, path

urlpatterns = [
    path("", include("campaign.views.urls")),
    path("", include("campaign.api.urls")),
    path("", include("campaign.discord.urls")),
]
