from django.urls import include, path

from campaign.serving.views import bad_request, healthz, server_error

handler400 = bad_request
handler500 = server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("campaign.web.urls")),
    path("", include("campaign.accounts.urls")),
    path("", include("campaign.api.urls")),
    path("", include("campaign.discord.urls")),
    path("", include("campaign.exchange.urls")),
]
