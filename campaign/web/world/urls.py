from django.urls import include, path

from campaign.web.world import showing, versions, views, writing

of_a_page = [
    path("", views.page, name="page"),
    path("edit/", writing.edit, name="edit_page"),
    path("delete/", writing.delete, name="delete_page"),
    path("bring-back/", writing.bring_back, name="bring_back_page"),
    path("erase/", writing.erase, name="erase_page"),
    path("show/", showing.show, name="show_page"),
    path("share/", showing.share, name="share_page"),
    path("handout/", showing.handout, name="handout"),
    path("versions/", versions.versions, name="page_versions"),
    path("versions/<uuid:version_id>/", versions.version, name="page_version"),
]

urlpatterns = [
    path("world/", views.world, name="world"),
    path("world/new/", writing.new, name="new_page"),
    path("world/deleted/", views.deleted, name="deleted_pages"),
    path("world/names/", views.names, name="suggest_names"),
    path("world/put-away/", showing.put_away, name="put_away_handout"),
    path("pages/<uuid:page_id>/", include(of_a_page)),
]
