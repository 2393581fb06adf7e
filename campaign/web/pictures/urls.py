from django.urls import include, path

from campaign.web.pictures import changing, views

of_a_campaign = [
    path("cover/", changing.cover, name="cover"),
    path("characters/<uuid:character_id>/picture/", changing.portrait, name="portrait"),
    path("pages/<uuid:page_id>/picture/", changing.page_picture, name="page_picture"),
]

urlpatterns = [
    path("pictures/<uuid:picture_id>.webp", views.picture, name="picture"),
    path("pictures/<uuid:picture_id>-small.webp", views.thumbnail, name="thumbnail"),
    path("campaigns/<uuid:campaign_id>/", include(of_a_campaign)),
]
