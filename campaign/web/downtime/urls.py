from django.urls import path

from campaign.web.downtime import views

urlpatterns = [
    path(
        "characters/<uuid:character_id>/something-else/",
        views.something_else,
        name="something_else",
    ),
    path("question/", views.question, name="question"),
    path("events/<uuid:event_id>/answer/", views.answer, name="answer"),
    path("events/<uuid:event_id>/attach/", views.attach, name="attach"),
]
