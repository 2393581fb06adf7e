from django.urls import path

from campaign.web.party import views

urlpatterns = [
    path("", views.campaign, name="campaign"),
]
