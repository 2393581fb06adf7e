from django.urls import include, path

from campaign.models import Event
from campaign.web.chronicle import links, views

choices = [
    path("star/", views.place, {"how": Event.InChronicle.STARRED}, name="star"),
    path("leave-out/", views.place, {"how": Event.InChronicle.LEFT_OUT}, name="leave_out"),
    path("as-usual/", views.place, {"how": Event.InChronicle.USUAL}, name="place_as_usual"),
]

of_a_link = [
    path("revoke/", links.revoke, name="revoke_book"),
    path("yes/", links.answer, {"given": True}, name="allow_words"),
    path("no/", links.answer, {"given": False}, name="withhold_words"),
]

urlpatterns = [
    path("chronicle/", views.chronicle, name="chronicle"),
    path("characters/<uuid:character_id>/chronicle/", views.chronicle, name="arc"),
    path("events/<uuid:event_id>/chronicle/", include(choices)),
    path("chronicle/links/", links.links, name="book_links"),
    path("chronicle/publish/", links.publish, name="publish_chronicle"),
    path("characters/<uuid:character_id>/chronicle/publish/", links.publish, name="publish_arc"),
    path("chronicle/links/<uuid:link_id>/", include(of_a_link)),
]
