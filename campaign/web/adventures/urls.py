from django.urls import include, path

from campaign.web.adventures import pasting, views

of_an_adventure = [
    path("edit/", views.edit, name="edit_adventure"),
    path("run/", views.run, name="run_adventure"),
    path("copy/", views.copy, name="copy_adventure"),
    path("remove/", views.remove, name="remove_adventure"),
]

urlpatterns = [
    path("plan/adventures/new/", views.new, name="new_adventure"),
    path("plan/adventures/paste/", pasting.paste, name="paste_scenario"),
    path("plan/adventures/paste/accept/", pasting.accept, name="accept_scenario"),
    path("plan/adventures/<uuid:adventure_id>/", include(of_an_adventure)),
]
