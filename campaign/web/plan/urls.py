from django.urls import include, path

from campaign.web.plan import arranging, playing, views

of_a_scene = [
    path("", playing.play, name="play_scene"),
    path("ask/", playing.play, {"ask": True}, name="ask_for_scene"),
    path("read/", playing.read, name="read_scene"),
    path("played/", playing.played, name="played_scene"),
    path("up/", arranging.move, {"step": -1}, name="move_scene"),
    path("down/", arranging.move, {"step": 1}, name="move_scene_down"),
    path("copy/", arranging.copy, name="copy_scene"),
    path("later/", arranging.leave_for_later, name="leave_scene"),
    path("bring-back/", arranging.bring_back, name="bring_back_scene"),
    path("elsewhere/", arranging.transfer, name="transfer_scene"),
    path("only-words/", arranging.keep_only_words, name="keep_scenes_words"),
    path("remove/", arranging.remove, name="remove_scene"),
]

urlpatterns = [
    path("plan/", views.plan, name="plan"),
    path("plan/adventures/<uuid:adventure_id>/", views.adventure, name="adventure"),
    path("plan/words/", views.plan_words, name="plan_words"),
    path("plan/scenes/<slug:key>/", views.plan_scene, name="plan_scene"),
    path("plan/scenes/<slug:key>/odds/", views.scene_odds, name="scene_odds"),
    path("plan/<uuid:scene_id>/", include(of_a_scene)),
]
