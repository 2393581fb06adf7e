from django.urls import path

from campaign.web.sheet import views

urlpatterns = [
    path("characters/<uuid:character_id>/", views.character, name="character"),
    path("characters/<uuid:character_id>/chart/", views.chart, name="chart"),
    path("characters/<uuid:character_id>/waiting/", views.waiting, name="waiting"),
    path("characters/<uuid:character_id>/bonds/<uuid:bond_id>/", views.bond, name="bond"),
    path("characters/<uuid:character_id>/words/", views.words, name="character_words"),
    path("characters/<uuid:character_id>/gear/", views.gear, name="character_gear"),
    path("characters/<uuid:character_id>/skills/", views.skills, name="character_skills"),
    path("characters/<uuid:character_id>/counters/", views.counters, name="character_counters"),
    path("characters/<uuid:character_id>/hand-over/", views.hand_over, name="hand_over"),
    path("characters/<uuid:character_id>/claim/", views.claim, name="claim"),
]
