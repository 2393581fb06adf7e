from django.urls import path

from campaign.web.frame import views

urlpatterns = [
    path("poll/", views.poll, name="poll"),
    path("stream/", views.stream, name="stream"),
]
