from django.urls import path

from campaign.web.new_character import views

urlpatterns = [
    path("characters/new/", views.new_character, name="new_character"),
    path("characters/new/sketch/", views.sketch, name="sketch"),
]
