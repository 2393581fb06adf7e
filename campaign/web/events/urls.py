from django.urls import path

from campaign.web.events import retelling, views

urlpatterns = [
    path("write/", views.write, name="write"),
    path("events/<uuid:event_id>/", views.event, name="event"),
    path("events/<uuid:event_id>/details/", views.scene_details, name="scene_details"),
    path("events/<uuid:event_id>/words/", views.reword, name="reword"),
    path("events/<uuid:event_id>/withdraw/", views.withdraw, name="withdraw"),
    path("events/<uuid:event_id>/reveal/", views.reveal, name="reveal"),
    path("events/<uuid:event_id>/private/", views.make_private, name="make_private"),
    path("events/<uuid:event_id>/flag/", views.flag, name="flag"),
    path("events/<uuid:event_id>/flag/dismiss/", views.dismiss_flag, name="dismiss_flag"),
    path("events/<uuid:event_id>/account/", views.give_account, name="give_account"),
    path("events/<uuid:event_id>/retell/", retelling.scene, name="retell_scene"),
    path("events/<uuid:event_id>/retell/line/", retelling.line, name="retell_line"),
]
