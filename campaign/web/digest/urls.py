from django.urls import path

from campaign.web.digest import views

urlpatterns = [
    path("digest/", views.digest, name="digest"),
]
