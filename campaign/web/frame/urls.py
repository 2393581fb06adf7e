from django.urls import path

from campaign.web.frame import views

urlpatterns = [
    path("poll/", views.poll, name="poll"),
    path("roll-requests/", views.roll_requests, name="roll_requests"),
    path("stream/", views.stream, name="stream"),
]
