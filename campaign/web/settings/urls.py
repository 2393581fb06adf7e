from django.urls import path

from campaign.web.settings import views

urlpatterns = [
    path("settings/", views.settings, name="settings"),
    path("settings/game/", views.change_game, name="change_game"),
    path("settings/archive/", views.archive, name="archive"),
    path("settings/delete/", views.delete, name="delete"),
]
