from django.urls import path

from campaign.web.chronicle import published

urlpatterns = [
    path("", published.read, name="published_book"),
    path("pictures/<uuid:picture_id>/", published.picture, {"size": "whole"}, name="book_picture"),
    path(
        "faces/<uuid:picture_id>/", published.picture, {"size": "thumbnail"}, name="book_thumbnail"
    ),
]
