from django.urls import include, path

urlpatterns = [
    path("", include("campaign.views.urls")),
]
