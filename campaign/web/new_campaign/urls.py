from django.urls import path

from campaign.web.new_campaign import views

urlpatterns = [
    path("campaigns/new/", views.new_campaign, name="new_campaign"),
]
