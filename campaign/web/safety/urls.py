from django.urls import path

from campaign.web.safety import views

urlpatterns = [
    path("safety/", views.safety, name="safety"),
    path("safety/rule-out/", views.rule_out, name="rule_out"),
    path("safety/allow/", views.allow_again, name="allow_again"),
    path("safety/<uuid:note_id>/remove/", views.remove_note, name="remove_note"),
    path("safety/visions/use/", views.switch_visions, {"in_use": True}, "use_visions"),
    path("safety/visions/stop/", views.switch_visions, {"in_use": False}, "stop_visions"),
    path("safety/visions/decline/", views.decline_visions, {"declines": True}, "decline_visions"),
    path("safety/visions/accept/", views.decline_visions, {"declines": False}, "accept_visions"),
    path("x-card/", views.raise_x_card, name="raise_x_card"),
    path("x-card/clear/", views.clear_x_card, name="clear_x_card"),
]
