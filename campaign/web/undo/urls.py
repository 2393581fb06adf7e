from django.urls import path

from campaign.web.undo import views

urlpatterns = [
    path("undo/", views.undo_latest, name="undo_latest"),
    path("characters/<uuid:character_id>/undo/", views.undo_latest, name="character_undo"),
    path("events/<uuid:event_id>/undo/", views.undo, name="undo"),
    path("events/<uuid:event_id>/take-back/", views.take_back, name="take_back"),
    path("events/<uuid:event_id>/strike/", views.strike, name="strike"),
]
