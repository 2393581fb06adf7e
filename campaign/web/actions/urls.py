from django.urls import URLPattern, include, path

from campaign.web.actions import views


def _of_an_action(name: str) -> list[URLPattern]:
    return [
        path("", views.act, name=name),
        path("quick/", views.quick, name=f"{name}_quick"),
        path("ask/", views.ask, name=f"{name}_ask"),
        path("type/", views.type_dice, name=f"{name}_type"),
        path("choose/", views.choose_outcomes, name=f"{name}_choose"),
        path("odds/", views.odds, name=f"{name}_odds"),
    ]


urlpatterns = [
    path("actions/<slug:key>/", include(_of_an_action("action"))),
    path(
        "characters/<uuid:character_id>/actions/<slug:key>/",
        include(_of_an_action("character_action")),
    ),
    path("results/<uuid:submission_id>/", views.result, name="result"),
]
