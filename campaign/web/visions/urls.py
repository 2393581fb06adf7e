from django.urls import path

from campaign.web.visions import views

urlpatterns = [
    path("visions/", views.visions, name="visions"),
    path("visions/reveal/", views.reveal_all, name="reveal_all_visions"),
    path("visions/<uuid:subject_id>/", views.edit, name="edit_visions"),
    path("visions/<uuid:subject_id>/reveal/", views.reveal, name="reveal_visions"),
]
