from django.urls import path

from campaign.web.history import views

urlpatterns = [
    path("timeline/", views.timeline, name="timeline"),
    path("characters/<uuid:character_id>/timeline/", views.timeline, name="character_timeline"),
    path("sessions/<int:number>/", views.recap, name="recap"),
    path("sessions/<int:number>/previously/", views.previously, name="previously"),
    path("sessions/<int:number>/card.svg", views.card, name="cost_card"),
]
