from django.urls import path

from campaign.web.clues import views

urlpatterns = [
    path("what-we-know/", views.what_we_know, name="what_we_know"),
    path("plan/adventures/<uuid:adventure_id>/clues/", views.listed, name="clues"),
    path("plan/adventures/<uuid:adventure_id>/clues/new/", views.new, name="new_clue"),
    path("plan/clues/<uuid:clue_id>/", views.edit, name="edit_clue"),
    path("plan/clues/<uuid:clue_id>/remove/", views.remove, name="remove_clue"),
    path("plan/clues/<uuid:clue_id>/hand-out/", views.hand_out, name="hand_out_clue"),
]
