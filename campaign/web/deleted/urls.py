from django.urls import path

from campaign.web.deleted import views

urlpatterns = [
    path("deleted/", views.deleted, name="deleted_campaigns"),
    path("deleted/<uuid:id>/recover/", views.recover, name="recover_campaign"),
    path("deleted/<uuid:id>/erase/", views.erase, name="erase_campaign"),
]
