from django.urls import path

from campaign.web.calendar import views

urlpatterns = [
    path("settings/calendar/", views.calendar, name="calendar"),
    path("settings/calendar/preview/", views.preview, name="calendar_preview"),
    path("settings/calendar/remove/", views.remove, name="remove_calendar"),
]
