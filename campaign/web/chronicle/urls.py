from django.urls import include, path

from campaign.models import Event
from campaign.web.chronicle import views

choices = [
    path("star/", views.place, {"how": Event.InChronicle.STARRED}, name="star"),
    path("leave-out/", views.place, {"how": Event.InChronicle.LEFT_OUT}, name="leave_out"),
    path("as-usual/", views.place, {"how": Event.InChronicle.USUAL}, name="place_as_usual"),
]

urlpatterns = [
    path("chronicle/", views.chronicle, name="chronicle"),
    path("characters/<uuid:character_id>/chronicle/", views.chronicle, name="arc"),
    path("events/<uuid:event_id>/chronicle/", include(choices)),
]
