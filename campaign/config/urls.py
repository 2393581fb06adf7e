from django.urls import include, path

from campaign.serving.views import healthz, server_error

handler500 = server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("campaign.web.urls")),
    path("", include("campaign.accounts.urls")),
    path("", include("campaign.api.urls")),
    path("", include("campaign.discord.urls")),
    path("", include("campaign.exchange.urls")),
]
