from django.urls import path

from campaign.web.dice import views

urlpatterns = [
    path("dice/", views.roll_dice, name="roll_dice"),
]
