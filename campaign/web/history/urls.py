from django.urls import path

from campaign.web.history import views

urlpatterns = [
    path("timeline/", views.timeline, name="timeline"),
    path("characters/<uuid:character_id>/timeline/", views.timeline, name="character_timeline"),
    path("sessions/<int:number>/", views.recap, name="recap"),
]
