from django.urls import URLPattern, URLResolver, include, path

from campaign.web.game_editor import parts, playing, views

of_a_part = [
    path("", parts.game_part, name="game_part"),
    path("preview/", parts.preview_game_part, name="preview_game_part"),
    path("odds/", parts.game_part_odds, name="game_part_odds"),
    path("try/", parts.try_game_part, name="try_game_part"),
    path("up/", parts.raise_game_part, name="raise_game_part"),
    path("remove/", parts.remove_game_part, name="remove_game_part"),
]

of_a_draft: list[URLPattern | URLResolver] = [
    path("", views.game_draft, name="game_draft"),
    path("details/", views.game_details, name="game_details"),
    path("download/", views.download_game, name="download_game"),
    path("delete/", views.delete_game, name="delete_game"),
    path("play/", playing.play_game, name="play_game"),
    path("<slug:kind>/new/", parts.new_game_part, name="new_game_part"),
    path("<slug:kind>/<uuid:part_id>/", include(of_a_part)),
]

of_a_campaign = [
    path("", playing.edit_game, name="edit_game"),
    path("again/", playing.retake_game, name="retake_game"),
    path("save/", playing.save_game, name="save_game"),
]

urlpatterns = [
    path("games/", views.own_games, name="own_games"),
    path("games/<uuid:draft_id>/", include(of_a_draft)),
    path("campaigns/<uuid:campaign_id>/game-editor/", include(of_a_campaign)),
]
