from django.urls import URLPattern, URLResolver, include, path

from campaign.web.pictures import changing, on_pages, views

of_a_page = [
    path("", on_pages.page_pictures, name="page_pictures"),
    path("<uuid:picture_id>/", on_pages.edit, name="edit_picture"),
    path("<uuid:picture_id>/first/", on_pages.put_first, name="put_picture_first"),
    path("<uuid:picture_id>/remove/", on_pages.remove, name="remove_picture"),
]

of_a_campaign: list[URLPattern | URLResolver] = [
    path("cover/", changing.cover, name="cover"),
    path("characters/<uuid:character_id>/picture/", changing.portrait, name="portrait"),
    path("pages/<uuid:page_id>/pictures/", include(of_a_page)),
]

urlpatterns = [
    path("pictures/<uuid:picture_id>.webp", views.picture, name="picture"),
    path("pictures/<uuid:picture_id>-small.webp", views.thumbnail, name="thumbnail"),
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
]
